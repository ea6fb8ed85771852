namespace Theorems
open Lean.Grind

def Learner.unfiltered {α : Type} : Learner α → Learner α
  | .believer rule _ k b M => .believer rule false k b M
  | L => L

namespace Formula
section
variable {α : Type} [Add α] [Mul α] [Sub α] [Neg α] [∀ k, OfNat α k]
variable (m n : Nat) (A B : Nat → Nat → α)

def believing (c : Nat → α) (rest : Formula α) : Learner α → Formula α
  | .believer .. => rest
  | .fictitious _ => and (less 0 (total n c)) rest

def absorbed (R C : Learner α) (r c : Nat → α) (a j : Nat) :=
  let again := fun c r => both (mustPlay m n A R c a) (mustPlay n m (fun j i => B i j) C r j)
  let forEver := forms
    (all 0 true fun _ t => implies (atMost 0 t) (again (repeated c j t) (repeated r a t)))
    (deviations m n A B a j (atMost 0) (again c r))
  and (wellFormed n R c) <| and (wellFormed m C r) <| believing n c (believing m r (and forEver tt) C) R

/-- The two ends stand for a run. The moves in `passed` are known to pass the filter. -/
def follows (L : Learner α) (passed : List Nat) (c : Nat → α) : List (Nat × Nat × Nat) → Formula α
  | [] => tt
  | (a, j, rounds) :: later =>
    let rest := follows L (a :: passed) (repeated c j (OfNat.ofNat rounds)) later
    and (mayPlay m n A (if a ∈ passed then L.unfiltered else L) (repeated c j 0) a) <|
      if rounds = 1 then rest
      else and (mayPlay m n A L.unfiltered (repeated c j (OfNat.ofNat (rounds - 1))) a) rest

def couldPlay (runs : List (Nat × Nat × Nat)) (rest : Formula α) : Option (Learner α) → Formula α
  | none => rest
  | some L => and (and (wellFormed n L fun _ => 0) (follows m n A L [] (fun _ => 0) runs)) rest

def compatible (R C : Option (Learner α)) (runs : List (Nat × Nat × Nat)) :=
  couldPlay m n A runs (couldPlay n m (fun j i => B i j) (mirrored runs) tt C) R
end

variable {m n a j : Nat} {U : Mat K} {L : Learner K} {c w q : Vec K} {t : K}

/-- The payoff of the move d at the belief that w makes of the learner's points. -/
def score (n : Nat) (U : Mat K) (L : Learner K) (c w : Vec K) (d : Nat) : K :=
  dot n (U d) (mix L.points w (L.beliefs c))

theorem mayPlay_score (ok : L.covered m) (seen : Believing n c L) (ha : a < m) :
    MayPlay m n U L c a ↔ (∃ w, IsMixture L.points w ∧ ∀ d < m, score n U L c w d ≤ score n U L c w a) ∧
      (L.filters → IsAdmissible m n U (only a)) := by
  rw [mayPlay_iff ok ha]
  cases L with
  | believer => simp only [allowed_believer ok, replies_at, pure_reply ha]; rfl
  | fictitious =>
    simp [allowed_fictitious, replies_at, pure_reply ha, show 0 < sum n c from seen, Std.not_le.2 seen,
      Learner.filters, score, Learner.points, Learner.beliefs]

theorem repeated_eq : repeated c j t = fun i => c i + t * only j i := by
  funext i; unfold repeated only; split <;> grobner

theorem repeated_zero : repeated c j 0 = c := by rw [repeated_eq]; funext i; grobner

theorem sum_repeated (hj : j < n) : sum n (repeated c j t) = sum n c + t := by
  rw [repeated_eq, sum_linear n t fun _ => rfl, show sum n (only j) = (1 : K) from (IsMixture.only hj).2,
    Semiring.mul_one]

theorem score_repeated (hj : j < n) (hw : IsMixture L.points w) (d) :
    score n U L (repeated c j t) w d = score n U L c w d + t * U d j := by
  have point (l) : mix L.points w (L.beliefs (repeated c j t)) l
      = mix L.points w (L.beliefs c) l + t * only j l * sum L.points w :=
    sum_linear _ _ fun i => by rw [repeated_eq]; cases L <;> simp only [Learner.beliefs] <;> grobner
  rw [← dot_at (x := U d) hj]
  exact sum_linear n t fun l => by rw [point, show sum L.points w = 1 from hw.2]; grobner

theorem formed_repeated (h : WellFormed n L c) (ht : 0 ≤ t) : WellFormed n L (repeated c j t) :=
  ⟨fun i hi => iteInduction (fun _ => Sign.of_plus (s := .nonneg) (t := .nonneg) (h.1 i hi) ht)
    fun _ => h.1 i hi, h.2⟩

theorem believing_repeated (hj : j < n) (h : Believing n c L) (ht : 0 ≤ t) :
    Believing n (repeated c j t) L := by
  cases L with
  | believer => trivial
  | fictitious => show 0 < sum _ _; rw [sum_repeated hj]; exact Sign.of_plus (s := .pos) (t := .nonneg) h ht

theorem has_greatest (f g : Vec K) : ∀ m, 0 < m → ∃ e < m, ∀ d < m, f d ≤ f e ∧ (f e ≤ f d → g d ≤ g e)
  | 1, _ => ⟨0, Nat.one_pos, fun d hd => Nat.lt_one_iff.1 hd ▸ ⟨Std.le_refl _, fun _ => Std.le_refl _⟩⟩
  | m + 2, _ => by
    obtain ⟨e, he, h⟩ := has_greatest f g (m + 1) m.succ_pos
    by_cases stays : f (m + 1) ≤ f e ∧ (f e ≤ f (m + 1) → g (m + 1) ≤ g e)
    · exact ⟨e, by omega, Nat.forall_lt_succ_right.2 ⟨h, stays⟩⟩
    · exact ⟨m + 1, by omega, Nat.forall_lt_succ_right.2
        ⟨fun d hd => by have := h d hd; clear h; grind only, Std.le_refl _, fun _ => Std.le_refl _⟩⟩

/-- Among the best replies, one with the greatest sum of payoffs is admissible. -/
theorem admissible_reply (hm : 0 < m) (hq : ∀ j < n, 0 ≤ q j) :
    ∃ e < m, (∀ d < m, dot n (U d) q ≤ dot n (U e) q) ∧ IsAdmissible m n U (only e) := by
  obtain ⟨e, he, h⟩ := has_greatest (fun d => dot n (U d) q) (fun d => dot n (U d) fun _ => 1) m hm
  refine ⟨e, he, fun d hd => (h d hd).1, fun ⟨r, hr, weak, j, hj, more⟩ => ?_⟩
  rw [mix_only he] at weak more
  have best : IsBestReply m n U r q :=
    replies_iff.2 ⟨hr, fun d hd => Std.le_trans (h d hd).1 (dot_le_dot hq weak)⟩
  have less : dot n (U e) (fun _ => 1) < dot n (mix m r U) fun _ => 1 := by
    simpa only [dot, Semiring.mul_one] using sum_lt weak hj more
  rw [← dot_mix, ← hr.dot_const (dot n (U e) _)] at less
  refine Preorder.not_ge_of_lt less (sum_le fun d hd => ?_)
  obtain used | unused := PartialOrder.le_iff_lt_or_eq.1 (hr.1 d hd)
  · exact mul_le_mul_left (hr.1 d hd) ((h d hd).2 ((isBestReply_iff.1 best).2 d hd used e he))
  · rw [← unused, Semiring.zero_mul, Semiring.zero_mul]; exact Std.le_refl _

theorem best_of_forced (ok : L.covered m) (formed : WellFormed n L c) (seen : Believing n c L) (ha : a < m)
    (must : MustPlay m n U L c a) (hw : IsMixture L.points w) :
    ∀ d < m, score n U L c w d ≤ score n U L c w a := by
  obtain ⟨e, he, best, passes⟩ := admissible_reply (m := m) (n := n) (U := U)
    (q := mix L.points w (L.beliefs c)) (by omega) fun j hj => hw.le_dot fun i hi => by
      cases L with
      | believer =>
        exact Sign.of_plus (s := .nonneg) (t := .nonneg)
          ((cancel formed.2.1).2 ((formed.2.2.1 i hi).1 j hj)) (formed.1 j hj)
      | fictitious => exact formed.1 j hj
  obtain rfl : e = a := Classical.byContradiction fun other =>
    must e he other ((mayPlay_score ok seen he).2 ⟨⟨w, hw, best⟩, fun _ => passes⟩)
  exact best

/-- The theorem of absorption, for one player. -/
theorem absorption (ok : L.covered m) (formed : WellFormed n L c) (seen : Believing n c L)
    (ha : a < m) (hj : j < n) : (∀ t : K, 0 ≤ t → MustPlay m n U L (repeated c j t) a) ↔
      (∀ d < m, d ≠ a → 0 ≤ U a j - U d j) ∧ MustPlay m n U L c a := by
  constructor
  · refine fun h => ⟨fun d hd _ => LinearOrder.le_of_not_lt fun gains => ?_,
      repeated_zero (c := c) (j := j) ▸ h 0 (Std.le_refl _)⟩
    have hw : IsMixture L.points (only 0 : Vec K) := .only (points_pos ok)
    have best (t) (ht : 0 ≤ t) := best_of_forced ok (formed_repeated formed ht)
      (believing_repeated hj seen ht) ha (h t ht) hw d hd
    simp only [score_repeated hj hw] at best
    obtain ⟨s, hs, one⟩ := inverse (OrderedAdd.neg_pos_iff.2 gains)
    generalize score n U L c (only 0) d = x, score n U L c (only 0) a = y at best
    have now := best 0 (Std.le_refl _)
    have late := best (s * (y - x + 1)) ((cancel hs).2 (by clear best h one; grind only))
    rw [show s * (y - x + 1) * U d j = s * (y - x + 1) * U a j + (y - x + 1) by grobner] at late
    clear best h one now; grind only
  · intro ⟨stable, must⟩ t ht d hd other may
    obtain ⟨⟨w, hw, best⟩, passes⟩ := (mayPlay_score ok (believing_repeated hj seen ht) hd).1 may
    refine must d hd other ((mayPlay_score ok seen hd).2 ⟨⟨w, hw, fun e he => ?_⟩, passes⟩)
    refine Std.le_trans (best_of_forced ok formed seen ha must hw e he) ?_
    have late := best a ha
    rw [score_repeated hj hw, score_repeated hj hw] at late
    have := mul_le_mul_left ht (OrderedAdd.sub_nonneg_iff.1 (stable d hd other))
    clear best stable passes; grind only

@[simp] theorem truth_believing {rest : Formula K} :
    (believing n c rest L).Truth ↔ Believing n c L ∧ rest.Truth := by cases L <;> simp [believing, Believing]
@[simp] theorem coherent_believing {rest : Formula K} :
    (believing n c rest L).Coherent ↔ (Believing n c L → rest.Coherent) := by
  cases L <;> simp [believing, Believing]

/-- The beliefs to which a move replies best are convex, so the ends of a run cover it. -/
theorem between {T : K} (ok : L.covered m) (formed : WellFormed n L c) (ha : a < m) (hj : j < n)
    (first : MayPlay m n U L c a) (last : MayPlay m n U L (repeated c j T) a) (ht : 0 ≤ t) (hT : t ≤ T) :
    MayPlay m n U L (repeated c j t) a := by
  obtain rfl | ht := (PartialOrder.le_iff_lt_or_eq.1 ht).symm
  · rwa [repeated_zero]
  have positive := Preorder.lt_of_lt_of_le ht hT
  have seen {t : K} (ht : 0 < t) : Believing n (repeated c j t) L := by
    cases L with
    | believer => trivial
    | fictitious =>
      show 0 < sum _ _
      rw [sum_repeated hj]; exact Sign.of_plus (s := .nonneg) (t := .pos) (sum_nonneg formed.1) ht
  obtain ⟨⟨w, hw, late⟩, passes⟩ := (mayPlay_score ok (seen positive) ha).1 last
  obtain ⟨v, hv, early⟩ : ∃ v, IsMixture L.points v ∧ ∀ d < m, score n U L c v d ≤ score n U L c v a := by
    by_cases h : Believing n c L
    · exact ((mayPlay_score ok h ha).1 first).1
    cases L with
    | believer => exact (h trivial).elim
    | fictitious o =>
      have empty : sum n c = 0 := Std.le_antisymm (LinearOrder.le_of_not_lt h) (sum_nonneg formed.1)
      have zero : ∀ x, dot n c x = 0 := (rescaled formed.1).elim (·.1) fun ⟨_, _, one, _⟩ => by grobner
      have nothing (d : Nat) : score n U (.fictitious o) c w d = 0 := by
        rw [score, show mix _ w ((Learner.fictitious o).beliefs c) = c from
          funext fun l => hw.dot_const (c l), dot_comm, zero]
      exact ⟨w, hw, fun d _ => by rw [nothing, nothing]; exact Std.le_refl _⟩
  obtain ⟨s, hs, one⟩ := inverse positive
  have x := (cancel hs).2 (OrderedAdd.sub_nonneg_iff.2 hT)
  have y := (cancel hs).2 (Std.le_of_lt ht)
  have hu : IsMixture L.points fun i => s * (T - t) * v i + s * t * w i :=
    ⟨fun i hi => Sign.of_plus (s := .nonneg) (t := .nonneg) (mul_nonneg x (hv.1 i hi)) (mul_nonneg y (hw.1 i hi)),
      by have := hv.2; have := hw.2; rw [sum_add, sum_mul_left, sum_mul_left]; grobner⟩
  have blend (d) : score n U L (repeated c j t) (fun i => s * (T - t) * v i + s * t * w i) d
      = s * (T - t) * score n U L c v d + s * t * score n U L (repeated c j T) w d := by
    rw [score_repeated hj hu, score_repeated hj hw]
    simp only [score, ← dot_atPoints, dot_comm _ (atPoints _ _ _ _)]
    rw [show dot L.points (fun i => s * (T - t) * v i + s * t * w i) (atPoints n U (L.beliefs c) d) = _ from
      sum_linear _ (s * t) (g := fun i => s * (T - t) * (v i * atPoints n U (L.beliefs c) d i))
        (h := fun i => w i * atPoints n U (L.beliefs c) d i) fun _ => by grobner, sum_mul_left]
    unfold dot; grobner
  refine (mayPlay_score ok (seen ht) ha).2 ⟨⟨_, hu, fun d hd => ?_⟩, passes⟩
  rw [blend, blend]
  exact OrderedAdd.add_le_add (mul_le_mul_left x (early d hd)) (mul_le_mul_left y (late d hd))

theorem covered_unfiltered (ok : L.covered m) : L.unfiltered.covered m := by cases L <;> exact ok

theorem passes_of (ok : L.covered m) (ha : a < m) (h : MayPlay m n U L c a) :
    L.filters → IsAdmissible m n U (only a) := by
  cases L with
  | believer => exact ((mayPlay_score ok trivial ha).1 h).2
  | fictitious => exact nofun

theorem means_unfiltered (ok : L.covered m) (formed : WellFormed n L c) (ha : a < m)
    (passes : L.filters → IsAdmissible m n U (only a)) : (mayPlay m n U L.unfiltered c a).Coherent ∧
      ((mayPlay m n U L.unfiltered c a).Truth ↔ MayPlay m n U L c a) := by
  refine (means_mayPlay (covered_unfiltered ok) (by cases L <;> exact formed) ha).imp id (·.trans ?_)
  cases L with
  | believer =>
    rw [mayPlay_score (covered_unfiltered ok) trivial ha, mayPlay_score ok trivial ha]
    exact and_congr_right' ⟨fun _ => passes, fun _ => nofun⟩
  | fictitious => rfl

def fit (m n : Nat) (runs : List (Nat × Nat × Nat)) : Bool :=
  runs.all fun run => run.1 < m ∧ run.2.1 < n ∧ 0 < run.2.2

theorem means_follows {passed runs} (ok : L.covered m) (formed : WellFormed n L c) (fits : fit m n runs)
    (known : ∀ a ∈ passed, L.filters → IsAdmissible m n U (only a)) :
    (follows m n U L passed c runs).Coherent ∧
      ((follows m n U L passed c runs).Truth ↔ Follows m n U L c runs) := by
  induction runs generalizing passed c with
  | nil => exact ⟨trivial, .rfl⟩
  | cons run later ih =>
    obtain ⟨a, j, rounds⟩ := run
    obtain ⟨head, fits⟩ := Bool.and_eq_true_iff.1 fits
    obtain ⟨ha, hj, some⟩ : a < m ∧ j < n ∧ 0 < rounds := of_decide_eq_true head
    have after (k : Nat) := formed_repeated (j := j) formed (OrderedRing.ofNat_nonneg k)
    have first : (mayPlay m n U (if a ∈ passed then L.unfiltered else L) c a).Coherent ∧
        ((mayPlay m n U (if a ∈ passed then L.unfiltered else L) c a).Truth ↔ MayPlay m n U L c a) := by
      split; exact means_unfiltered ok formed ha (known a ‹_›); exact means_mayPlay ok formed ha
    have run : (∀ k < rounds, MayPlay m n U L (repeated c j (OfNat.ofNat k)) a) ↔
        MayPlay m n U L c a ∧ MayPlay m n U L (repeated c j (OfNat.ofNat (rounds - 1))) a :=
      ⟨fun h => ⟨repeated_zero (c := c) (j := j) ▸ h 0 some, h _ (by omega)⟩, fun h k _ =>
        between ok formed ha hj h.1 h.2 (OrderedRing.ofNat_nonneg k) (by
          rw [Semiring.ofNat_eq_natCast k, Semiring.ofNat_eq_natCast (rounds - 1)]
          exact OrderedRing.natCast_le_natCast_of_le _ _ (by omega))⟩
    simp only [follows, Follows, repeated_zero, Coherent, Truth, first, run, true_and]
    by_cases may : MayPlay m n U L c a
    case neg => simp [may]
    have passes := passes_of ok ha may
    have rest := ih (after rounds) fits (List.forall_mem_cons.2 ⟨passes, known⟩)
    split
    · subst rounds
      have : MayPlay m n U L (repeated c j (OfNat.ofNat (1 - 1))) a := (repeated_zero (c := c) (j := j)).symm ▸ may
      exact ⟨fun _ => rest.1, fun h => ⟨⟨may, this⟩, rest.2.1 h.2⟩, fun h => ⟨may, rest.2.2 h.2⟩⟩
    · simp [may, rest, means_unfiltered ok (after (rounds - 1)) ha passes]

theorem means_couldPlay {runs} {R : Option (Learner K)} {rest : Formula K} (ok : R.all (·.covered m))
    (fits : fit m n runs) (coherent : rest.Coherent) : (couldPlay m n U runs rest R).Coherent ∧
      ((couldPlay m n U runs rest R).Truth ↔ CouldPlay m n U runs R ∧ rest.Truth) := by
  cases R with
  | none => simpa [couldPlay, CouldPlay]
  | some L =>
    by_cases formed : WellFormed n L fun _ => 0
    · simp [couldPlay, CouldPlay, coherent, means_follows (U := U) (L := L) (passed := []) ok formed fits nofun]
    · simp [couldPlay, CouldPlay, formed]
end Formula

namespace Meaning
open Formula
variable (m n : Nat) (A B : Mat K)

def absorbed (R C : Learner K) (r c : Vec K) (a j : Nat) (okR : R.covered m := by rfl)
    (okC : C.covered n := by rfl) (h : a < m ∧ j < n := by decide) : Meaning K :=
  have row {c} (f : WellFormed n R c) := means_mustPlay (U := A) okR f h.1
  have column {r} (f : WellFormed m C r) := means_mustPlay (U := fun j i => B i j) okC f h.2
  have both_ : (Formula.absorbed m n A B R C r c a j).Coherent ∧
      ((Formula.absorbed m n A B R C r c a j).Truth ↔ Absorbed m n A B R C r c a j) := by
    unfold Formula.absorbed Absorbed transpose
    by_cases f : WellFormed n R c; case neg => simp [f]
    by_cases g : WellFormed m C r; case neg => simp [g]
    by_cases s : Believing n c R; case neg => simp [s]
    by_cases u : Believing m r C; case neg => simp [u]
    have x := absorption (U := A) okR f s h.1 h.2
    have y := absorption (U := fun j i => B i j) okC g u h.2 h.1
    have later (t : K) (ht : 0 ≤ t) :=
      And.intro (row (formed_repeated (j := j) f ht)) (column (formed_repeated (j := a) g ht))
    have now : (deviations m n A B a j (Formula.atMost 0)
        (both (mustPlay m n A R c a) (mustPlay n m (fun j i => B i j) C r j))).Coherent := by
      simp [deviations, row f, column g]
    simp +contextual [-Formula.implies, -both, now, f, g, s, u, truth_deviations h.1 h.2]
    simp +contextual [later, row f, column g]
    have vacuous {P : Prop} : (∀ _ : Nat → K, P) ↔ P := ⟨(· c), fun h _ => h⟩
    simp only [imp_and, _root_.forall_and, vacuous, x, y, Deviations, and_assoc, and_left_comm,
      and_self]
  ⟨Absorbed m n A B R C r c a j, .absorbed m n A B R C r c a j, both_.1, both_.2⟩

def compatible (R C : Option (Learner K)) (runs : List (Nat × Nat × Nat))
    (okR : R.all (·.covered m) := by rfl) (okC : C.all (·.covered n) := by rfl)
    (h : fit m n runs ∧ fit n m (mirrored runs) := by decide) : Meaning K :=
  have column := means_couldPlay (U := fun j i => B i j) (rest := .tt) okC h.2 trivial
  have row := means_couldPlay (U := A) okR h.1 column.1
  ⟨Compatible m n A B R C runs, .compatible m n A B R C runs, row.1,
    row.2.trans (and_congr_right' (column.2.trans (and_iff_left trivial)))⟩
end Meaning

end Theorems
