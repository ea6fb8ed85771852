namespace Learning

theorem exists_greatest (m : Nat) (S : Nat → Prop) (f : Vec K) (h : ∃ i < m, S i) :
    ∃ b < m, S b ∧ ∀ i < m, S i → f i ≤ f b := by
  induction m with
  | zero => omega
  | succ m ih =>
    by_cases earlier : ∃ i < m, S i
    · obtain ⟨b, hb, _, _⟩ := ih earlier
      by_cases S m ∧ f b ≤ f m
      · exact ⟨m, by grind⟩
      · exact ⟨b, by grind⟩
    · exact ⟨m, by grind⟩

/-- Every belief has an admissible best reply: of its best rows, one with the greatest sum. -/
theorem exists_admissible_best {m n : Nat} (U : Mat K) {x : Vec K} (hm : 0 < m)
    (hx : ∀ j < n, 0 ≤ x j) :
    ∃ b < m, (∀ i < m, dot n (U i) x ≤ dot n (U b) x) ∧ IsAdmissible m n U (only b) := by
  obtain ⟨c, hc, _, top⟩ := exists_greatest m (fun _ => True) (fun i => dot n (U i) x) ⟨0, hm, trivial⟩
  obtain ⟨b, hb, best, greatest⟩ := exists_greatest m (fun b => ∀ i < m, dot n (U i) x ≤ dot n (U b) x)
    (fun i => dot n (U i) fun _ => 1) ⟨c, hc, fun i hi => top i hi trivial⟩
  refine ⟨b, hb, best, fun ⟨t, ht, weak, k, hk, strict⟩ => ?_⟩
  have pure (y : Vec K) : dot n (U b) y = dot n y (mix m (only b) U) := by
    rw [← payoff_by_columns, payoff_by_rows, dot_only hb]
  have earns : dot n (U b) x ≤ payoff m n U t x := by
    rw [pure, payoff_by_columns]; exact dot_le hx weak
  have uses := (ht.greatest_iff (x := fun i => dot n (U i) x)).mp
    fun i hi => Std.le_trans (best i hi) earns
  have more : dot n (U b) (fun _ => 1) < payoff m n U t fun _ => 1 := by
    rw [pure, payoff_by_columns]; exact sum_lt (by grind) hk (by grind)
  refine Std.not_le.mpr more ?_
  rw [← ht.dot_const (dot n (U b) fun _ => 1)]
  refine sum_le fun i hi => ?_
  by_cases used : 0 < t i
  · exact mul_le_mul_left (ht.1 i hi) (greatest i hi (uses i hi used))
  · rw [show t i = 0 by have := ht.1 i hi; grind]; grind

namespace Player
variable {P : Player K} {seen : List Nat} {a j : Nat}

def Nonnegative (P : Player K) : Prop := 0 ≤ P.strength ∧ ∀ q, P.prior q → ∀ j < P.n, 0 ≤ q j

/-- A learner made by `dirichlet` is one, if its strength is positive and its points are beliefs. -/
theorem isDirichlet_of {strength : Rat} {M : CredalSet} {admissible m n} {U : Mat K}
    (positive : 0 < strength) (points : ∀ k < M.points, IsMixture n (M.V k)) :
    IsDirichlet ⟨dirichlet strength M admissible, m, n, U⟩ := by
  refine ⟨ofRat_zero (K := K) ▸ ofRat_lt.mpr positive, ?_, fun _ _ => rfl⟩
  rintro _ ⟨w, hw, _, rfl⟩
  have beliefs (k hk) : IsMixture n ((M.V k).over K) := (points k hk).over
  refine ⟨fun j hj => sum_nonneg fun k hk => mul_nonneg (hw.1 k hk) ((beliefs k hk).1 j hj), ?_⟩
  refine (sum_comm ..).trans ((sum_congr fun k hk => ?_).trans hw.2)
  exact (sum_mul_left ..).trans ((congrArg _ (beliefs k hk).2).trans (Lean.Grind.Semiring.mul_one _))

theorem IsDirichlet.nonnegative (h : P.IsDirichlet) : P.Nonnegative :=
  ⟨Std.le_of_lt h.1, fun q hq => (h.2.1 q hq).1⟩
theorem IsDirichlet.free (h : P.IsDirichlet) (t : Nat) : P.Free t := fun _ _ => h.2.2 _ (by omega)

theorem stays_playable (free : P.Free seen.length) (hj : j < P.n)
    (reply : ∀ b < P.m, P.U b j ≤ P.U a j) (now : P.Playable seen a) (k : Nat) :
    P.Playable (seen ++ .replicate k j) a := by
  obtain ⟨allowed, q, hq, best⟩ := (playable_iff free).mp now
  refine (playable_iff (free.after _)).mpr ⟨allowed, q, hq, fun b hb => ?_⟩
  have := mul_le_mul_left (count_nonneg k) (reply b hb); have := best b hb
  rw [score_repeat hj, score_repeat hj]; grind

/-- The one playable move is best at every belief. If it is best against j too, a move that ties
with it after more rounds against j ties with it now. -/
theorem stays_alone (nonnegative : P.Nonnegative) (free : P.Free seen.length) (hj : j < P.n)
    (reply : ∀ b < P.m, P.U b j ≤ P.U a j) (alone : ∀ b, P.Playable seen b → b = a) {k b : Nat}
    (later : P.Playable (seen ++ .replicate k j) b) : b = a := by
  obtain ⟨allowed, q, hq, best⟩ := (playable_iff (free.after _)).mp later
  obtain ⟨c, hc, top, admissible⟩ := exists_admissible_best (m := P.m) (n := P.n) P.U
    (x := P.updated seen q) (Nat.zero_lt_of_lt allowed.1) fun i hi => by
      have := mul_nonneg nonnegative.1 (nonnegative.2 q hq i hi)
      have := count_nonneg (K := K) (seen.count i)
      simp only [updated]; grind
  obtain rfl := alone c ((playable_iff free).mpr ⟨⟨hc, fun _ => admissible⟩, q, hq, top⟩)
  refine alone b ((playable_iff free).mpr ⟨allowed, q, hq, fun i hi => ?_⟩)
  have top : P.score seen q i ≤ P.score seen q c := top i hi
  have ties := best c hc
  rw [score_repeat hj, score_repeat hj] at ties
  have := mul_le_mul_left (count_nonneg k) (reply b allowed.1)
  grind

/-- As j repeats it outweighs every prior, so a move that stays playable is best against j. -/
theorem best_of_always_playable (archimedean : ∀ x : K, ∃ k : Nat, x < ofRat k)
    (model : P.IsDirichlet) (hj : j < P.n) (always : ∀ k, P.Playable (seen ++ .replicate k j) a)
    {b : Nat} (hb : b < P.m) : P.U b j ≤ P.U a j := by
  refine Std.not_lt.mp fun better => ?_
  let lead : Vec K := fun i => P.U a i - P.U b i
  let counted := dot P.n lead fun i => ofRat (seen.count i)
  obtain ⟨c, _, _, top⟩ := exists_greatest P.n (fun _ => True) lead ⟨j, hj, trivial⟩
  obtain ⟨k, large⟩ := archimedean ((P.strength * lead c + counted) * (P.U b j - P.U a j)⁻¹)
  replace large := (Lean.Grind.Field.IsOrdered.mul_inv_lt_iff_lt_mul _ _ (by grind)).mp large
  obtain ⟨_, q, hq, best⟩ := (playable_iff (model.free _)).mp (always k)
  have bounded := mul_le_mul_left model.nonnegative.1
    ((model.2.1 q hq).dot_le fun i hi => top i hi trivial)
  have split : P.score seen q a - P.score seen q b = P.strength * dot P.n q lead + counted := by
    simp only [score, counted, lead, dot, ← sum_sub, ← sum_mul_left, ← sum_add]
    exact sum_congr (by grind [updated])
  have := best b hb
  rw [score_repeat hj, score_repeat hj] at this
  grind

end Player

section
variable {G : Setting K} {h : History} {s : Profile}

theorem opposing_lt (inside : ∀ side : Side, side.own s < (G.player side).m) :
    ∀ side : Side, side.opposing s < (G.player side).n
  | .row => inside .column
  | .column => inside .row

theorem playable_repeat {k a : Nat} {side : Side} : G.Playable (h ++ .replicate k s) side a ↔
    (G.player side).Playable (h.map side.opposing ++ .replicate k (side.opposing s)) a := by
  simp [Setting.Playable]

theorem Setting.StrictEquilibrium.equilibrium (strict : G.StrictEquilibrium s) : G.Equilibrium s :=
  fun side => ⟨(strict side).1, fun b hb => by have := (strict side).2 b hb; grind⟩

theorem absorbed_of_forced (nonnegative : ∀ side, (G.player side).Nonnegative)
    (free : ∀ side, (G.player side).Free h.length) (stable : G.Equilibrium s)
    (forced : G.Forced h s) : G.Absorbed h s := by
  intro k side a
  have hj := opposing_lt (fun side => (stable side).1) side
  have free : (G.player side).Free (h.map side.opposing).length := by simpa using free side
  have now (b) : G.Playable h side b ↔ b = side.own s := by simpa using forced side b
  rw [playable_repeat, List.mem_singleton]
  exact ⟨Player.stays_alone (nonnegative side) free hj (stable side).2 fun b => (now b).mp,
    fun same => same ▸ Player.stays_playable free hj (stable side).2 ((now _).mpr rfl) k⟩

/-- **The theorem of absorption**, for Dirichlet learners under maximality, over the reals or any
other Archimedean field: a profile absorbs play just if it is an equilibrium and forced now. -/
theorem absorption (archimedean : ∀ x : K, ∃ k : Nat, x < ofRat k)
    (models : ∀ side, (G.player side).IsDirichlet) :
    G.Absorbed h s ↔ G.Equilibrium s ∧ G.Forced h s := by
  refine ⟨fun absorbed => ⟨?_, by simpa using absorbed 0⟩, fun ⟨stable, forced⟩ => absorbed_of_forced
    (fun side => (models side).nonnegative) (fun side => (models side).free _) stable forced⟩
  have always (side k) := playable_repeat.mp ((absorbed k side _).mpr (List.mem_singleton.mpr rfl))
  have inside (side) := (always side 0).1
  exact fun side => ⟨inside side, fun b hb => Player.best_of_always_playable archimedean
    (models side) (opposing_lt inside side) (always side) hb⟩

/-- **Theorem 5 of Quaeghebeur and de Cooman, as repaired**, under maximality: Dirichlet learners
keep a strict equilibrium once nothing else can be played. -/
theorem theorem_5_repaired (models : ∀ side, (G.player side).IsDirichlet)
    (strict : G.StrictEquilibrium s) (forced : G.Forced h s) : G.Absorbed h s :=
  absorbed_of_forced (fun side => (models side).nonnegative) (fun side => (models side).free _)
    strict.equilibrium forced

/-- **Theorem 4 of Quaeghebeur and de Cooman, as repaired**: PDM learners keep a strict equilibrium
once they have played it. -/
theorem theorem_4_repaired (models : ∀ side, (G.player side).IsDirichlet)
    (precise : ∀ side q r, (G.player side).prior q → (G.player side).prior r → q = r)
    (strict : G.StrictEquilibrium s) (played : ∀ side : Side, G.Playable h side (side.own s)) :
    G.Absorbed (h ++ [s]) s := by
  refine theorem_5_repaired models strict fun side b => ?_
  have hj := opposing_lt (fun side => (strict side).1) side
  have free := (models side).free
  rw [show [s] = List.replicate 1 s from rfl, playable_repeat, List.mem_singleton]
  refine ⟨fun next => Decidable.byContradiction fun other => ?_, fun same =>
    same ▸ Player.stays_playable (free _) hj (strict.equilibrium side).2 (played side) 1⟩
  obtain ⟨ha, q, hq, before⟩ := (Player.playable_iff (free _)).mp (played side)
  obtain ⟨hb, r, hr, after⟩ := (Player.playable_iff (free _)).mp next
  obtain rfl := precise side q r hq hr
  have before := before b hb.1; have after := after _ ha.1
  have one : (ofRat (1 : Nat) : K) = 1 := ofRat_one
  rw [Player.score_repeat hj, Player.score_repeat hj, one] at after
  have := (strict side).2 b hb.1 other
  grind

/-- After absorption, every playable continuation repeats the profile. -/
theorem Setting.Absorbed.continuations (absorbed : G.Absorbed h s) {more : History}
    (playable : G.Continues h more) : more = .replicate more.length s := by
  suffices all : ∀ t ≤ more.length, more.take t = .replicate t s by
    simpa using all _ (Nat.le_refl _)
  intro t ht
  induction t with
  | zero => rfl
  | succ t ih =>
    have same (side) := List.mem_singleton.mp
      ((absorbed t side _).mp (ih (by omega) ▸ playable t ht side))
    rw [List.take_succ_eq_append_getElem ht, ih (by omega), List.replicate_succ',
      show more[t] = s from Prod.ext (same .row) (same .column)]

theorem Setting.Absorbed.later {i k : Nat} (absorbed : G.Absorbed (h ++ .replicate i s) s)
    (le : i ≤ k) : G.Absorbed (h ++ .replicate k s) s := fun more => by
  have := absorbed (k - i + more)
  simp only [List.append_assoc, List.replicate_append_replicate] at this ⊢
  rwa [show i + (k - i + more) = k + more by omega] at this

theorem continues_repeat {k : Nat} : G.Continues h (.replicate k s) ↔
    ∀ i < k, ∀ side : Side, G.Playable (h ++ .replicate i s) side (side.own s) := by
  simp +contextual [Setting.Continues, List.take_replicate, Nat.min_eq_left, Nat.le_of_lt]

end

/-! ## Evidence about repeating a profile -/

structure Options where
  repeats : Nat
  moves : List Nat
  reasons : List Reason

/-- One player's tally after the history, its options after some repeats, and segments of repeats. -/
structure Future where
  now : Tally
  options : List Options
  segments : List Segment

abbrev Future.Has (F : Future) (k : Nat) (p : List Nat → Prop) : Prop :=
  ∃ o ∈ F.options, o.repeats = k ∧ p o.moves

noncomputable def Future.Valid (F : Future) (D : Data) (side : Side) (runs : Runs Profile) (s : Profile) :
    Bool :=
  F.now = tallyOf D.n side runs ∧ D.Free F.now ∧
  0 ≤ D.strength ∧ (∀ k < D.prior.points, ∀ j < D.n, 0 ≤ D.prior.V k j) ∧
  ∀ o ∈ F.options, D.Settles (F.now.add D.n (side.opposing s) o.repeats) o.moves o.reasons

abbrev Stable (D : Side → Data) (s : Profile) : Prop :=
  ∀ side : Side, side.own s < (D side).m ∧ ∀ b < (D side).m,
    (D side).U b (side.opposing s) ≤ (D side).U (side.own s) (side.opposing s)
abbrev Strict (D : Side → Data) (s : Profile) : Prop :=
  ∀ side : Side, side.own s < (D side).m ∧ ∀ b < (D side).m, b ≠ side.own s →
    (D side).U b (side.opposing s) < (D side).U (side.own s) (side.opposing s)

structure Foresees (G : Setting K) (D : Side → Data) (F : Side → Future)
    (runs : Runs Profile) (s : Profile) : Prop where
  described : Describes G D
  valid : ∀ side, (F side).Valid (D side) side runs s

namespace Foresees
variable {G : Setting K} {D : Side → Data} {F : Side → Future} {runs : Runs Profile}
  {s : Profile} {k : Nat} (H : Foresees G D F runs s)
include H

theorem equilibrium : G.Equilibrium s ↔ Stable D s := by
  simp only [Setting.Equilibrium, Stable, (H.described _).1, Data.over, Mat.over, Vec.over, ofRat_le]
theorem strict : G.StrictEquilibrium s ↔ Strict D s := by
  simp only [Setting.StrictEquilibrium, Strict, (H.described _).1, Data.over, Mat.over, Vec.over,
    ofRat_lt]

theorem now (side : Side) : (F side).now = tally (D side).n ((rounds runs).map side.opposing) :=
  (of_decide_eq_true (H.valid side)).1.trans (tallyOf_eq ..)

theorem free (side : Side) : (G.player side).Free ((rounds runs).map side.opposing).length :=
  (H.described side).1 ▸ Data.Free.sound (H.now side ▸ (of_decide_eq_true (H.valid side)).2.1)

theorem nonnegative (side : Side) : (G.player side).Nonnegative := by
  obtain ⟨_, _, strength, points, _⟩ := of_decide_eq_true (H.valid side)
  rw [(H.described side).1]
  exact ⟨ofRat_nonneg strength, fun q ⟨w, hw, _, same⟩ j hj =>
    same ▸ sum_nonneg fun k hk => mul_nonneg (hw.1 k hk) (ofRat_nonneg (points k hk j hj))⟩

theorem listed {side : Side} {p : List Nat → Prop} (has : (F side).Has k p) :
    ∃ moves, p moves ∧ G.Options (rounds runs ++ .replicate k s) side moves := by
  obtain ⟨o, listed, rfl, holds⟩ := has
  have settles := (of_decide_eq_true (H.valid side)).2.2.2.2 o listed
  rw [H.now, tally_add] at settles
  refine ⟨_, holds, fun a => ?_⟩
  rw [playable_repeat, (H.described side).1]
  exact Data.Settles.sound (H.described side).2 settles a

theorem options {side : Side} {moves : List Nat} (has : (F side).Has 0 (· = moves)) :
    G.Options (rounds runs) side moves := by
  obtain ⟨_, rfl, options⟩ := H.listed has
  simpa using options

theorem playable {side : Side} {a : Nat} (has : (F side).Has k (a ∈ ·)) :
    G.Playable (rounds runs ++ .replicate k s) side a :=
  let ⟨_, member, options⟩ := H.listed has; (options a).mpr member

theorem absorbed_after (check : Stable D s ∧ ∀ side, (F side).Has k (· = [side.own s])) :
    G.Absorbed (rounds runs ++ .replicate k s) s :=
  absorbed_of_forced H.nonnegative (fun side t ht => H.free side t (by simp at ht ⊢; omega))
    (H.equilibrium.mpr check.1) fun side => let ⟨_, same, options⟩ := H.listed (check.2 side)
      same ▸ options

theorem absorbed (check : Stable D s ∧ ∀ side, (F side).Has 0 (· = [side.own s])) :
    G.Absorbed (rounds runs) s := by simpa using H.absorbed_after check

theorem not_forced (check : ∃ side, (F side).Has k (∃ b ∈ ·, b ≠ side.own s)) :
    ¬ G.Forced (rounds runs ++ .replicate k s) s := fun forced =>
  let ⟨side, has⟩ := check
  let ⟨_, ⟨b, member, other⟩, options⟩ := H.listed has
  other (List.mem_singleton.mp ((forced side b).mp ((options b).mpr member)))

theorem not_absorbed (k : Nat) (check : ∃ side, (F side).Has k (∃ b ∈ ·, b ≠ side.own s)) :
    ¬ G.Absorbed (rounds runs) s := fun absorbed => H.not_forced check (absorbed k)

theorem lock_in (locked : Stable D s ∧ ∀ side, (F side).Has k (· = [side.own s]))
    (least : k = 0 ∨ ∃ side, (F side).Has (k - 1) (∃ b ∈ ·, b ≠ side.own s)) (i : Nat) :
    G.Absorbed (rounds runs ++ .replicate i s) s ↔ k ≤ i := by
  refine ⟨fun absorbed => Nat.le_of_not_lt fun sooner => ?_, (H.absorbed_after locked).later⟩
  exact H.not_forced (least.resolve_left (by omega))
    (by simpa using absorbed.later (k := k - 1) (by omega) 0)

theorem endless (check : Stable D s ∧ ∀ side, (F side).Has 0 (side.own s ∈ ·)) (k : Nat) :
    G.Continues (rounds runs) (.replicate k s) := by
  have stable := H.equilibrium.mpr check.1
  refine continues_repeat.mpr fun i _ side => playable_repeat.mpr ?_
  exact Player.stays_playable (H.free side) (opposing_lt (fun side => (stable side).1) side)
    (stable side).2 (by simpa [Setting.Playable] using H.playable (check.2 side)) i

theorem repeats (covers : ∀ side : Side,
    (D side).Covers (side.own s) (side.opposing s) (F side).segments (F side).now k) :
    ∀ i < k, ∀ side : Side, G.Playable (rounds runs ++ .replicate i s) side (side.own s) := by
  intro i hi side
  rw [playable_repeat, (H.described side).1]
  exact Data.Covers.sound (H.described side).2 (H.now side ▸ covers side) hi

theorem max_run (covers : ∀ side : Side,
    (D side).Covers (side.own s) (side.opposing s) (F side).segments (F side).now k)
    (ends : ∃ side, (F side).Has k (side.own s ∉ ·)) (i : Nat) :
    G.Continues (rounds runs) (.replicate i s) ↔ i ≤ k := by
  obtain ⟨side, has⟩ := ends
  obtain ⟨_, missing, options⟩ := H.listed has
  rw [continues_repeat]
  exact ⟨fun all => Nat.le_of_not_lt fun lt => missing ((options _).mp (all k lt side)),
    fun le t ht => H.repeats covers t (by omega)⟩

theorem escape {other : Profile} (covers : ∀ side : Side,
    (D side).Covers (side.own s) (side.opposing s) (F side).segments (F side).now k)
    (last : ∀ side, (F side).Has k (side.own other ∈ ·)) :
    G.Continues (rounds runs) (.replicate k s ++ [other]) := by
  intro t ht side
  have le : t ≤ k := by simp at ht; omega
  rw [List.take_append_of_le_length (by simpa), List.take_replicate, Nat.min_eq_left le]
  by_cases before : t < k
  · simpa [List.getElem_append_left, before] using H.repeats covers t before side
  · obtain rfl : t = k := by omega
    simpa using H.playable (last side)

end Foresees
end Learning
