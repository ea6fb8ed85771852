namespace Theorems
open Lean.Grind

/-- The learners that are covered here: only maximality has several points. -/
def Learner.covered {α : Type} (m : Nat) : Learner α → Bool
  | .believer rule _ k _ _ => 0 < k ∧ (rule ≠ .maximality → k = 1)
  | .fictitious opening => opening < m

def Learner.filters {α : Type} : Learner α → Bool
  | .believer _ filtered _ _ _ => filtered
  | .fictitious _ => false

namespace Formula
section
variable {α : Type} [Add α] [Mul α] [Sub α] [Neg α] [OfNat α 0] [OfNat α 1]
variable (m n : Nat) (U : Nat → Nat → α) (L : Learner α) (c p : Nat → α) (a : Nat)

def pure : Nat → α := fun i => if i = a then 1 else 0

def wellFormed :=
  let counted := each n (fun j => atMost 0 (c j)) tt
  match L with
  | .believer rule _ k b M => and counted <| and (less 0 b) <| mixtures n k M <|
    if rule = Rule.pdm then each n (fun j => less 0 (M 0 j)) tt else tt
  | .fictitious _ => counted

/-- The rule allows p, where `best` says that p replies best to some belief. -/
def allowed (best : Formula α) := match L with
  | .believer rule filtered k _ M => both best <| if filtered = true ∧ rule ≠ Rule.pdm then
      shortcut (each k (fun i => each n (fun j => or (less 0 (M i j)) (less 0 (c j))) tt) tt)
        tt (undominated m n U p)
    else tt
  | .fictitious opening =>
    let opens := and (atMost (total n c) 0) (each m (fun i => equal (p i) (pure opening i)) tt)
    shortcut (less 0 (total n c)) (both best tt) <| shortcut (equal 0 (total n c)) opens <|
      either opens (both (less 0 (total n c)) (both best tt))

def mayPlay :=
  let T := table n U (L.beliefs c)
  allowed m n U L c (pure a) (bestSomewhere (m - 1) L.points (fun i => T (other a i)) (T a))

def mustPlay := each (m - 1) (fun i => (mayPlay m n U L c (other a i)).negation) tt
def playable := both (wellFormed n L c) (mayPlay m n U L c a)
def forced := both (wellFormed n L c) (mustPlay m n U L c a)
def optimalMixture :=
  let T := table n U (L.beliefs c)
  both (wellFormed n L c) <| both (mixture m p) <|
    allowed m n U L c p (bestSomewhere m L.points T (mixed m T p))
end

variable {m n a : Nat} {U : Mat K} {L : Learner K} {c p q : Vec K}

@[simp] theorem pure_eq : (pure a : Vec K) = only a := rfl

@[simp] theorem truth_wellFormed : (wellFormed n L c).Truth ↔ WellFormed n L c := by
  rcases L with ⟨_ | _ | _⟩ | _ <;> simp [wellFormed, WellFormed, AreMixtures]
@[simp] theorem coherent_wellFormed : (wellFormed n L c).Coherent := by
  rcases L with ⟨_ | _ | _⟩ | _ <;> simp [wellFormed]

theorem points_pos (ok : L.covered m) : 0 < L.points := by
  cases L <;> simp_all [Learner.covered, Learner.points]

/-- p replies best somewhere in the hull of the k rows of M. -/
def Replies (m n k : Nat) (U M : Mat K) (p : Vec K) : Prop :=
  ∃ w, IsMixture k w ∧ IsBestReply m k (atPoints n U M) p w

theorem dot_atPoints (k i) (M : Mat K) (w) : dot k (atPoints n U M i) w = dot n (U i) (mix k w M) := by
  rw [dot_comm, dot_comm n, ← dot_mix]
  exact sum_congr fun _ _ => congrArg _ (dot_comm ..)

theorem replies_at {k M} : Replies m n k U M p ↔ ∃ w, IsMixture k w ∧ IsBestReply m n U p (mix k w M) := by
  simp only [Replies, isBestReply_iff, dot_atPoints]

theorem replies_favoured {k M} (hp : IsMixture m p) :
    Replies m n k U M p ↔ Favoured m k (atPoints n U M) (mix m p (atPoints n U M)) := by
  simp [Replies, Favoured, replies_iff, hp]

theorem mix_only {T : Mat K} (ha : a < m) : mix m (only a) T = T a := funext fun _ => dot_only ha _

theorem pure_reply (ha : a < m) :
    IsBestReply m n U (only a) q ↔ ∀ d < m, dot n (U d) q ≤ dot n (U a) q := by
  simp [replies_iff, mix_only ha, IsMixture.only ha]

theorem used_reply (h : IsBestReply m n U p q) (ha : a < m) (used : 0 < p a) :
    IsBestReply m n U (only a) q := (pure_reply ha).2 ((isBestReply_iff.1 h).2 a ha used)

theorem used_admissible (hp : IsMixture m p) (h : IsAdmissible m n U p) (ha : a < m) (used : 0 < p a) :
    IsAdmissible m n U (only a) :=
  ((undominated_iff ..).1 (admissible_iff.1 h)).elim fun _ ⟨positive, best⟩ =>
    (used_reply (replies_iff.2 ⟨hp, best⟩) ha used).admissible positive

theorem allowed_believer {rule filtered k b M} (ok : (Learner.believer rule filtered k b M).covered m) :
    Allowed m n U (.believer rule filtered k b M) c p ↔
      Replies m n k U ((Learner.believer rule filtered k b M).beliefs c) p ∧
        (filtered → IsAdmissible m n U p) := by
  refine and_congr_left' ?_
  split
  · obtain rfl : k = 1 := by simp_all [Learner.covered]
    by_cases hp : IsMixture m p
    · rw [replies_favoured hp, OptimalStrategy, ← truth_securesMost Nat.one_pos, securesMost, if_pos rfl,
        truth_bestSomewhere Nat.one_pos]
      simp [hp]
    · exact ⟨fun h => (hp h.1).elim, fun ⟨_, _, h⟩ => (hp h.1).elim⟩
  · rfl

theorem allowed_fictitious {o} : Allowed m n U (.fictitious o) c p ↔
    sum n c ≤ 0 ∧ IsMixture m p ∧ (∀ i < m, p i = only o i) ∨
      0 < sum n c ∧ Replies m n 1 U (fun _ => c) p := .rfl

theorem Replies.admissible {k b} {M : Mat K} (h : Replies m n k U (fun i j => b * M i j + c j) p)
    (hb : 0 < b) (hM : AreMixtures k n M) (hc : ∀ j < n, 0 ≤ c j)
    (positive : ∀ i < k, ∀ j < n, 0 < M i j ∨ 0 < c j) : IsAdmissible m n U p := by
  obtain ⟨w, hw, best⟩ := replies_at.1 h
  refine best.admissible fun j hj => ?_
  have each (i) (hi : i < k) : 0 < b * M i j + c j := (positive i hi j hj).elim
    (fun g => Sign.of_plus (s := .pos) (t := .nonneg) (mul_pos hb g) (hc j hj))
    (Sign.of_plus (s := .nonneg) (t := .pos) ((cancel hb).2 ((hM i hi).1 j hj)))
  obtain ⟨l, hl, least⟩ := has_least (fun i => b * M i j + c j) k (hw.uses_some.elim fun _ _ => by omega)
  exact Preorder.lt_of_lt_of_le (each l hl) (hw.le_dot least)

theorem means_allowed {best : Formula K} (ok : L.covered m) (formed : WellFormed n L c)
    (hp : IsMixture m p) (coherent : best.Coherent)
    (truth : best.Truth ↔ Replies m n L.points U (L.beliefs c) p) :
    (allowed m n U L c p best).Coherent ∧ ((allowed m n U L c p best).Truth ↔ Allowed m n U L c p) := by
  cases L with
  | believer rule filtered k b M =>
    obtain ⟨hc, hb, hM, interior⟩ := formed
    have evident := fun h : best.Truth => Replies.admissible (k := k) (truth.1 h) hb hM hc
    rw [allowed_believer ok, ← show best.Truth ↔ Replies m n k U _ p from truth]
    simp only [allowed]; split
    · next h => simpa [coherent, h.1] using evident
    · next h =>
      suffices best.Truth → filtered = true → IsAdmissible m n U p by simpa [coherent] using this
      intro t f
      obtain rfl : rule = .pdm := by simpa [f] using h
      obtain rfl : k = 1 := by simp [Learner.covered] at ok; exact ok.2
      exact evident t fun i hi j hj => .inl (Nat.lt_one_iff.1 hi ▸ interior rfl j hj)
  | fictitious o =>
    rw [allowed_fictitious, ← show best.Truth ↔ Replies m n 1 U (fun _ => c) p from truth]
    simp only [allowed, total_eq]
    generalize sum n c = seen
    obtain h | rfl | h := LinearOrder.trichotomy 0 seen
    · simp [coherent, hp, h, Std.not_le.2 h, Preorder.ne_of_lt h]
    · simp [coherent, hp, Preorder.lt_irrefl]
    · simp [coherent, hp, Preorder.not_gt_of_lt h, Preorder.ne_of_gt h]

theorem mayPlay_iff (ok : L.covered m) (ha : a < m) : MayPlay m n U L c a ↔ Allowed m n U L c (only a) := by
  refine ⟨fun ⟨p, h, used⟩ => ?_, fun h => ⟨_, h, by simpa [only] using OrderedRing.zero_lt_one⟩⟩
  cases L with
  | believer =>
    obtain ⟨⟨w, hw, best⟩, passes⟩ := (allowed_believer ok).1 h
    exact (allowed_believer ok).2
      ⟨⟨w, hw, used_reply best ha used⟩, fun f => used_admissible best.1 (passes f) ha used⟩
  | fictitious o =>
    obtain ⟨none, _, opens⟩ | ⟨some, w, hw, best⟩ := allowed_fictitious.1 h
    · obtain rfl : a = o := Classical.byContradiction fun g =>
        Preorder.ne_of_gt used ((opens a ha).trans (if_neg g))
      exact .inl ⟨none, .only ha, fun _ _ => rfl⟩
    · exact .inr ⟨some, w, hw, used_reply best ha used⟩

theorem means_mayPlay (ok : L.covered m) (formed : WellFormed n L c) (ha : a < m) :
    (mayPlay m n U L c a).Coherent ∧ ((mayPlay m n U L c a).Truth ↔ MayPlay m n U L c a) := by
  rw [mayPlay_iff ok ha]
  refine means_allowed ok formed (.only ha) (coherent_bestSomewhere (points_pos ok)) ?_
  rw [truth_bestSomewhere (points_pos ok), table_eq]
  refine exists_congr fun w => and_congr_right fun _ => ?_
  rw [pure_eq, pure_reply ha]
  refine (forall_other (P := fun d => dot _ (atPoints n U _ d) w ≤ _) ha).trans
    ⟨fun h d hd => ?_, fun h d hd _ => h d hd⟩
  by_cases same : d = a
  · rw [same]; exact Std.le_refl _
  · exact h d hd same

theorem coherent_each_below {f} {rest : Formula K} (h : ∀ i < n, (f i).Coherent) (g : rest.Coherent) :
    (each n f rest).Coherent := by
  induction n generalizing rest with
  | zero => exact g
  | succ n ih => exact ih (fun i _ => h i (by omega)) ⟨h n (by omega), fun _ => g⟩

theorem means_mustPlay (ok : L.covered m) (formed : WellFormed n L c) (ha : a < m) :
    (mustPlay m n U L c a).Coherent ∧ ((mustPlay m n U L c a).Truth ↔ MustPlay m n U L c a) := by
  have means (i) (hi : i < m - 1) := means_mayPlay (U := U) (a := other a i) ok formed
    (by unfold other; split <;> omega)
  refine ⟨coherent_each_below (fun i hi => (coherent_negation _).2 (means i hi).1) trivial, ?_⟩
  simp only [mustPlay, truth_each, truth_negation, Truth, and_true, MustPlay, ← forall_other ha]
  exact forall_congr' fun i => forall_congr' fun hi => not_congr (means i hi).2
end Formula

namespace Meaning
open Formula
variable (m n : Nat) (U : Mat K) (L : Learner K) (c p : Vec K) (a : Nat)

def given (a : Meaning K) (P : Prop) (f : Formula K) (h : a.says → f.Coherent ∧ (f.Truth ↔ P)) :
    Meaning K :=
  ⟨a.says ∧ P, both a.formula f, by simpa using fun g => (h g).1,
    by simpa using fun g => (h g).2⟩

def wellFormed : Meaning K := ⟨WellFormed n L c, .wellFormed n L c, by simp, by simp⟩

def playable (ok : L.covered m := by rfl) (ha : a < m := by decide) : Meaning K :=
  (wellFormed n L c).given _ _ fun formed => means_mayPlay (U := U) ok formed ha

def forced (ok : L.covered m := by rfl) (ha : a < m := by decide) : Meaning K :=
  (wellFormed n L c).given _ _ fun formed => means_mustPlay (U := U) ok formed ha

def optimalMixture (ok : L.covered m := by rfl) : Meaning K :=
  let T := table n U (L.beliefs c)
  (wellFormed n L c).given (Allowed m n U L c p)
    (both (.mixture m p) (allowed m n U L c p (bestSomewhere m L.points T (mixed m T p)))) fun formed => by
    by_cases hp : IsMixture m p
    · simpa [hp, T] using means_allowed (U := U) ok formed hp (coherent_bestSomewhere (points_pos ok))
        ((truth_bestSomewhere (points_pos ok)).trans (replies_favoured hp).symm)
    · suffices ¬ Allowed m n U L c p by simp [hp, this]
      cases L with
      | believer => exact fun h => ((allowed_believer ok).1 h).1.elim fun _ h => hp h.2.1
      | fictitious => exact fun h => h.elim (hp ·.2.1) fun ⟨_, _, _, h⟩ => hp h.1
end Meaning

end Theorems
