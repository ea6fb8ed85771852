namespace Learning

theorem ofRat_nonneg {r : Rat} (h : 0 ≤ r) : (0 : K) ≤ ofRat r :=
  ofRat_zero (K := K) ▸ ofRat_le.mpr h
theorem count_nonneg (k : Nat) : (0 : K) ≤ ofRat k := ofRat_nonneg Rat.natCast_nonneg

namespace Player
variable {P : Player K} {seen : List Nat} {q : Vec K} {a j : Nat}

def score (P : Player K) (seen : List Nat) (q : Vec K) (a : Nat) : K :=
  dot P.n (P.U a) (P.updated seen q)
def Best (P : Player K) (seen : List Nat) (q : Vec K) (a : Nat) : Prop :=
  ∀ b < P.m, P.score seen q b ≤ P.score seen q a
def Allowed (P : Player K) (a : Nat) : Prop :=
  a < P.m ∧ (P.admissible → IsAdmissible P.m P.n P.U (only a))

/-- Every credal set is convex. -/
theorem convex_of {M : CredalSet} (prior : P.prior = M.Has) : P.Convex := by
  intro q r x hq hr low high
  rw [prior] at hq hr ⊢
  obtain ⟨⟨v, hv, cv, rfl⟩, w, hw, cw, rfl⟩ := And.intro hq hr
  have between {y z : K} (hy : 0 ≤ y) (hz : 0 ≤ z) : 0 ≤ (1 - x) * y + x * z := by
    have := mul_nonneg (show 0 ≤ 1 - x by grind only) hy
    have := mul_nonneg low hz
    grind only
  have linear (n) {f g h : Vec K} (same : ∀ i, h i = (1 - x) * f i + x * g i) :
      sum n h = (1 - x) * sum n f + x * sum n g := by
    induction n with
    | zero => simp only [sum]; grobner
    | succ n ih => simp only [sum, ih, same]; grobner
  refine ⟨fun i => (1 - x) * v i + x * w i, ⟨fun i hi => between (hv.1 i hi) (hw.1 i hi), ?_⟩,
    fun c hc => ?_, funext fun j => (linear _ fun i => by grobner).symm⟩
  · rw [linear _ fun _ => rfl, hv.2, hw.2]; grobner
  · exact Std.le_trans (between (cv c hc) (cw c hc)) (Std.le_of_eq (linear _ fun i => by grobner).symm)

theorem Free.after (free : P.Free seen.length) (more : List Nat) : P.Free (seen ++ more).length :=
  fun t h => free t (by simp at h; omega)

/-- Only pure strategies need be considered. -/
theorem playable_iff (free : P.Free seen.length) :
    P.Playable seen a ↔ P.Allowed a ∧ ∃ q, P.prior q ∧ P.Best seen q a := by
  simp only [Playable, free _ (Nat.le_refl _), Optimal, isBestReply_iff]
  constructor
  · intro ⟨ha, p, ⟨⟨q, hq, hp, best⟩, admissible⟩, used⟩
    exact ⟨⟨ha, fun asked ⟨t, h⟩ =>
      h.not_admissible (.only ha) hp (by grind [only]) (admissible asked)⟩, q, hq, best a ha used⟩
  · intro ⟨⟨ha, admissible⟩, q, hq, best⟩
    refine ⟨ha, only a, ⟨⟨q, hq, .only ha, fun c _ used => ?_⟩, admissible⟩, by grind [only]⟩
    rwa [show c = a by grind [only]]

theorem score_repeat (hj : j < P.n) (k : Nat) (q : Vec K) (a : Nat) :
    P.score (seen ++ .replicate k j) q a = P.score seen q a + ofRat k * P.U a j := by
  rw [← dot_only hj (P.U a), score, score, dot, dot, dot, ← sum_mul_left, ← sum_add]
  refine sum_congr fun i _ => ?_
  simp only [updated, only, List.count_append, List.count_replicate, Rat.natCast_add, ofRat_add]
  have : (ofRat ((0 : Nat) : Rat) : K) = 0 := ofRat_zero
  by_cases same : i = j
  · simp only [same, beq_self_eq_true, if_true]; grind
  · simp only [beq_iff_eq, same, Ne.symm same, if_false, this]; grind

theorem score_between (q r : Vec K) (x : K) (a : Nat) :
    P.score seen (fun j => (1 - x) * q j + x * r j) a
      = (1 - x) * P.score seen q a + x * P.score seen r a := by
  simp only [score, dot, ← sum_mul_left, ← sum_add]
  exact sum_congr (by grind [updated])

/-- **The ends of a run cover it.** A move that is playable now, and after k more rounds against j,
is playable in every round between. -/
theorem ends_cover_run {i k : Nat} (convex : P.Convex) (free : P.Free seen.length) (hj : j < P.n)
    (first : P.Playable seen a) (last : P.Playable (seen ++ .replicate k j) a) (hi : i ≤ k) :
    P.Playable (seen ++ .replicate i j) a := by
  by_cases same : i = k
  · rwa [same]
  obtain ⟨allowed, q, hq, early⟩ := (playable_iff free).mp first
  obtain ⟨_, r, hr, late⟩ := (playable_iff (free.after _)).mp last
  obtain ⟨x, low, high, share⟩ : ∃ x : K, 0 ≤ x ∧ x ≤ 1 ∧ ofRat i = x * ofRat k := by
    have less : (ofRat i : K) < ofRat k := ofRat_lt.mpr (Rat.natCast_lt_natCast.mpr (by omega))
    have nonneg := count_nonneg (K := K) i
    have inverse : (0 : K) < (ofRat k)⁻¹ := Lean.Grind.Field.IsOrdered.inv_pos_iff.mpr (by grind)
    have one : (ofRat k : K)⁻¹ * ofRat k = 1 := by grind
    exact ⟨(ofRat k)⁻¹ * ofRat i, mul_nonneg (Std.le_of_lt inverse) nonneg,
      one ▸ Std.le_of_lt (mul_lt_mul_left inverse less), by grind⟩
  refine (playable_iff (free.after _)).mpr ⟨allowed, _, convex q r x hq hr low high, fun b hb => ?_⟩
  have early := mul_le_mul_left (c := 1 - x) (by grind) (early b hb)
  have late := mul_le_mul_left low (late b hb)
  simp only [score_repeat hj] at late ⊢
  rw [score_between, score_between, share]
  grind

end Player

theorem has_between (M : CredalSet) (q r : Vec K) (x : K) (hq : M.Has q) (hr : M.Has r)
    (low : 0 ≤ x) (high : x ≤ 1) : M.Has fun j => (1 - x) * q j + x * r j := by
  obtain ⟨v, hv, cv, rfl⟩ := hq
  obtain ⟨w, hw, cw, rfl⟩ := hr
  have nonneg {y z : K} (hy : 0 ≤ y) (hz : 0 ≤ z) : 0 ≤ (1 - x) * y + x * z := by
    have := mul_nonneg (a := 1 - x) (by grind) hy; have := mul_nonneg low hz; grind
  have linear (g : Vec K) : dot M.points (fun i => (1 - x) * v i + x * w i) g
      = (1 - x) * dot M.points v g + x * dot M.points w g := by
    simp only [dot, ← sum_mul_left, ← sum_add]
    exact sum_congr (by grind)
  refine ⟨fun i => (1 - x) * v i + x * w i, ⟨fun i hi => nonneg (hv.1 i hi) (hw.1 i hi), ?_⟩,
    fun c hc => ?_, funext fun j => (linear _).symm⟩
  · rw [sum_add, sum_mul_left, sum_mul_left]; have := hv.2; have := hw.2; grind
  · rw [dot_comm, linear, dot_comm _ v, dot_comm _ w]; exact nonneg (cv c hc) (cw c hc)

section
variable {α : Type}

theorem rounds_cons (run : α × Nat) (rest : Runs α) :
    rounds (run :: rest) = .replicate run.2 run.1 ++ rounds rest := List.flatMap_cons

def total (runs : Runs α) : Nat := (runs.map (·.2)).sum
theorem length_rounds (runs : Runs α) : (rounds runs).length = total runs := by
  simp [rounds, total]

/-- Item t of the rounds, and what is left of its run. -/
def locate : Runs α → Nat → Option (α × Nat)
  | [], _ => none
  | (x, k) :: rest, t => if t < k then some (x, k - t) else locate rest (t - k)

theorem locate_spec {runs : Runs α} {t i : Nat} {run : α × Nat}
    (h : locate runs t = some run) (hi : i < run.2) : (rounds runs)[t + i]? = some run.1 := by
  fun_induction locate runs t <;> grind [rounds_cons]

end

/-! ## Evidence about one player, in numbers that Lean can compute with -/

/-- All that a player uses of the opposing moves. -/
structure Tally where
  rounds : Nat
  counts : List Nat
  deriving DecidableEq

def tally (n : Nat) (seen : List Nat) : Tally := ⟨seen.length, (List.range n).map (seen.count ·)⟩
def Tally.add (T : Tally) (n j k : Nat) : Tally :=
  ⟨T.rounds + k, (List.range n).map fun i => T.counts.getD i 0 + if j = i then k else 0⟩

theorem tally_count {n j : Nat} (seen : List Nat) (hj : j < n) :
    (tally n seen).counts.getD j 0 = seen.count j := by simp [tally, hj]
theorem tally_add (n j k : Nat) (seen : List Nat) :
    (tally n seen).add n j k = tally n (seen ++ .replicate k j) := by
  simp +contextual [tally, Tally.add, List.count_replicate]

/-- A player with rational numbers. `admitted` pairs moves with positive weights that they are best
against, which shows them admissible. -/
structure Data where
  (m n : Nat)
  U : Mat Rat
  strength : Rat
  prior : CredalSet
  admissible : Bool
  script : Runs Nat
  again : Bool
  admitted : List (Nat × Vec Rat)

/-- Why a move is playable, or is not. Beliefs are given by their weights in the prior set. -/
inductive Reason
  | best (belief : Vec Rat)
  | beaten (rival multipliers : Vec Rat)
  | dominated (rival : Vec Rat)

/-- Rounds against one opposing move, with a belief for the first and one for the last. -/
structure Segment where
  rounds : Nat
  (first last : Vec Rat)

namespace Data
variable {D : Data} {seen : List Nat} {a j : Nat}

def over (D : Data) (K : Type) [OrderedField K] : Player K :=
  ⟨(dirichlet D.strength D.prior D.admissible).following D.script D.again, D.m, D.n, D.U.over K⟩

abbrev BestAt (D : Data) (x : Vec Rat) (a : Nat) : Prop :=
  ∀ b < D.m, quickDot D.n x (D.U b) ≤ quickDot D.n x (D.U a)
abbrev Valid (D : Data) : Prop :=
  ∀ shown ∈ D.admitted, (∀ j < D.n, 0 < shown.2 j) ∧ D.BestAt shown.2 shown.1
abbrev Free (D : Data) (T : Tally) : Prop := D.again = false ∧ total D.script ≤ T.rounds

theorem Free.sound (h : D.Free (tally D.n seen)) : (D.over K).Free seen.length := by
  intro t ht
  have := h.2
  simp [over, Learner.following, h.1, length_rounds, tally] at *
  omega

def updated (D : Data) (T : Tally) (w : Vec Rat) : Vec Rat :=
  fun j => D.strength * D.prior.belief w j + (T.counts.getD j 0 : Nat)

noncomputable def Shows (D : Data) (T : Tally) (a : Nat) (w : Vec Rat) : Bool :=
  D.Free T ∧ a < D.m ∧ (D.admissible → ∃ shown ∈ D.admitted, shown.1 = a) ∧
    D.prior.Allows w ∧ D.BestAt (D.updated T w) a

theorem Shows.sound {w : Vec Rat} (valid : D.Valid) (h : D.Shows (tally D.n seen) a w) :
    (D.over K).Free seen.length ∧ (D.over K).Playable seen a := by
  obtain ⟨free, ha, admitted, allows, best⟩ := of_decide_eq_true h
  refine ⟨free.sound, (Player.playable_iff free.sound).mpr
    ⟨⟨ha, fun asked => ?_⟩, _, allows.has, fun b hb => ?_⟩⟩
  · obtain ⟨⟨_, x⟩, listed, rfl⟩ := admitted asked
    obtain ⟨positive, best⟩ := valid _ listed
    refine IsBestReply.admissible (q := x.over K) (isBestReply_iff.mpr ⟨.only ha, ?_⟩)
      fun j hj => ofRat_pos (positive j hj)
    intro c _ used b hb
    have := (ofRat_le (K := K)).mpr (best b hb)
    rw [ofRat_quickDot, ofRat_quickDot, dot_comm, dot_comm _ (x.over K)] at this
    unfold only at used
    split at used
    · subst c; exact this
    · grind
  · have same (c) : (D.over K).score seen ((D.prior.belief w).over K) c
        = ofRat (quickDot D.n (D.updated (tally D.n seen) w) (D.U c)) := by
      rw [ofRat_quickDot, dot_comm]
      refine sum_congr fun j (hj : j < D.n) => ?_
      simp only [Vec.over, updated, tally_count seen hj, ofRat_add, ofRat_mul]; rfl
    rw [same, same]; exact ofRat_le.mpr (best b hb)

/-- The script gives the move a for the next k rounds. -/
def Prescribes (D : Data) (t a k : Nat) : Bool :=
  a < D.m ∧ ((∃ run ∈ locate D.script (if D.again then t % total D.script else t),
    run.1 = a ∧ k ≤ run.2) ∨ D.again ∧ 0 < total D.script ∧ ∀ run ∈ D.script, run.1 = a)

theorem Prescribes.sound {t k i : Nat} (h : D.Prescribes t a k) (hi : i < k)
    (length : seen.length = t + i) (b : Nat) : (D.over K).Playable seen b ↔ b = a := by
  obtain ⟨ha, h⟩ := of_decide_eq_true h
  suffices due : (D.over K).prescribed (t + i) = some a by
    simp only [Player.Playable, length, due]; exact ⟨(·.2), fun e => ⟨e ▸ ha, e⟩⟩
  simp only [over, Learner.following, length_rounds]
  obtain ⟨run, found, rfl, long⟩ | ⟨again, some, constant⟩ := h
  · have due := locate_spec (i := i) found (by omega)
    split <;> rename_i again <;> simp only [again, if_true] at due
    · have := (List.getElem?_eq_some_iff.mp due).1
      rwa [← Nat.mod_add_mod, Nat.mod_eq_of_lt (length_rounds _ ▸ this)]
    · exact due
  · have inside := length_rounds D.script ▸ Nat.mod_lt (t + i) (length_rounds D.script ▸ some)
    have all : ∀ x ∈ rounds D.script, x = a := by grind [rounds]
    rw [if_pos again, List.getElem?_eq_getElem (length_rounds D.script ▸ inside)]
    exact congrArg _ (all _ (List.getElem_mem _))

/-- The segments, end to end, show the move a playable in k rounds against j. -/
noncomputable def Covers (D : Data) (a j : Nat) : List Segment → Tally → Nat → Bool
  | [], _, k => k == 0
  | s :: rest, T, k =>
    (D.Prescribes T.rounds a s.rounds || j < D.n && D.Shows T a s.first &&
      (s.rounds ≤ 1 || D.Shows (T.add D.n j (s.rounds - 1)) a s.last)) &&
    D.Covers a j rest (T.add D.n j s.rounds) (k - s.rounds)

theorem Covers.sound {segments : List Segment} {k i : Nat} (valid : D.Valid)
    (h : D.Covers a j segments (tally D.n seen) k) (hi : i < k) :
    (D.over K).Playable (seen ++ .replicate i j) a := by
  induction segments generalizing seen k i with
  | nil => simp [Covers] at h; omega
  | cons s rest ih =>
    simp only [Covers, tally_add, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
    by_cases within : i < s.rounds
    · obtain due | ⟨⟨hj, first⟩, last⟩ := h.1
      · exact (Prescribes.sound due within (by simp [tally]) a).mpr rfl
      have ⟨free, first⟩ := Shows.sound (K := K) valid first
      obtain single | last := last
      · simpa [show i = 0 by omega] using first
      · exact Player.ends_cover_run (has_between D.prior) free hj first
          (Shows.sound valid last).2 (by omega)
    · have := ih (i := i - s.rounds) h.2 (by omega)
      rwa [List.append_assoc, List.replicate_append_replicate, Nat.add_sub_cancel' (by omega)] at this

/-- The reason shows that the move a is playable, or that it is not, as `playable` says. -/
noncomputable def Decides (D : Data) (T : Tally) (a : Nat) (playable : Bool) : Reason → Bool
  | .best w => playable && D.Shows T a w
  | .dominated p => !playable && D.admissible && Dominates D.m D.n D.U p (only a)
  | .beaten p y =>
    let gain : Vec Rat := fun j => mix D.m p D.U j - D.U a j
    !playable && IsMixture D.m p && decide (∀ c < D.prior.constraints, 0 ≤ D.strength * y c) &&
    decide (∀ k < D.prior.points, -dot D.n gain (fun j => (T.counts.getD j 0 : Nat))
      < D.prior.bound D.n (fun j => D.strength * gain j) (fun c => D.strength * y c) k)

theorem Decides.sound {playable : Bool} {reason : Reason} (valid : D.Valid)
    (free : D.Free (tally D.n seen)) (h : D.Decides (tally D.n seen) a playable reason) :
    (D.over K).Playable seen a ↔ playable := by
  cases reason <;> simp only [Decides, Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true'] at h
  case best w => simp [h.1, (Shows.sound (K := K) valid h.2).2]
  case dominated p =>
    simp only [h.1.1, Player.playable_iff free.sound, Bool.false_eq_true, iff_false]
    have same : (only a : Vec Rat).over K = only a :=
      funext fun i => by simp only [Vec.over, only]; split <;> simp only [ofRat_one, ofRat_zero]
    exact fun ⟨⟨_, admissible⟩, _⟩ => admissible h.1.2 ⟨_, same ▸ h.2.over⟩
  case beaten p y =>
    obtain ⟨⟨⟨no, hp⟩, hy⟩, bound⟩ := h
    simp only [no, Player.playable_iff free.sound, Bool.false_eq_true, iff_false]
    intro ⟨_, q, (hq : D.prior.Has q), best⟩
    have more := hq.more_than hy bound
    have less : payoff D.m D.n (D.U.over K) (p.over K) ((D.over K).updated seen q)
      ≤ dot D.n (D.U.over K a) ((D.over K).updated seen q) := hp.over.dot_le best
    rw [ofRat_neg, ofRat_dot] at more
    rw [payoff_by_columns] at less
    suffices same : ∀ {x y u v : K}, -x < y → u ≤ v → x + y = u - v → False by
      refine same more less ?_
      rw [dot, dot, dot, dot, ← sum_add, ← sum_sub]
      refine sum_congr fun j hj => ?_
      simp only [Vec.over, ofRat_mul, ofRat_sub, ofRat_mix, tally_count seen hj, Player.updated, over,
        Learner.following, dirichlet, show D.U.over K a j = ofRat (D.U a j) from rfl]
      clear more less bound best hy; grind
    intros; grind

/-- Exactly these moves are playable: the script says so, or there is a reason for each move. -/
noncomputable def Settles (D : Data) (T : Tally) (moves : List Nat) (reasons : List Reason) : Bool :=
  (∃ a ∈ moves, moves = [a] ∧ D.Prescribes T.rounds a 1) ∨ D.Free T ∧ (∀ a ∈ moves, a < D.m) ∧
    ∀ a < D.m, ∃ reason ∈ reasons[a]?, D.Decides T a (a ∈ moves) reason

theorem Settles.sound {moves : List Nat} {reasons : List Reason} (valid : D.Valid)
    (h : D.Settles (tally D.n seen) moves reasons) (b : Nat) :
    (D.over K).Playable seen b ↔ b ∈ moves := by
  obtain ⟨a, _, rfl, due⟩ | ⟨free, inside, each⟩ := of_decide_eq_true h
  · simpa using Prescribes.sound (K := K) (seen := seen) due Nat.zero_lt_one rfl b
  by_cases hb : b < D.m
  · obtain ⟨_, _, h⟩ := each b hb
    simpa using Decides.sound (K := K) valid free h
  · exact ⟨fun h => absurd h.1 hb, fun h => absurd (inside b h) hb⟩

end Data
end Learning
