/-! The conditions as formulas, each part in the place where a proof expects it. -/

namespace Theorems
open Lean.Grind

namespace Formula
section
variable {α : Type} [Add α] [Mul α] [Sub α] [Neg α] [OfNat α 0] [OfNat α 1]
variable (m n k : Nat) (U B M : Nat → Nat → α) (p q x : Nat → α) (z : α)

def total : Nat → (Nat → α) → α
  | 0, _ => 0
  | n + 1, x => total n x + x n
def inner := total n fun i => p i * q i
def mixed (j : Nat) := total m fun i => p i * U i j
def table (i k : Nat) := inner n (U i) (M k)

def mixture := each n (fun i => atMost 0 (p i)) (and (equal (total n p) 1) tt)
def mixtures (rest : Formula α) := each k (fun i => mixture n (M i)) rest
def secures := and (mixture m p) (each n (fun j => atMost z (mixed m U p j)) tt)
def caps := and (mixture n q) (each m (fun i => atMost (inner n (U i) q) z) tt)
def repliesBest := each m (fun i => atMost (inner n (U i) q) (inner n (mixed m U p) q)) tt

def undominated := forms
  (all m false fun r _ =>
    implies (and (mixture m r) (each n (fun j => atMost (mixed m U p j) (mixed m U r j)) tt))
      (each n (fun j => atMost (mixed m U r j) (mixed m U p j)) tt))
  (ex n false fun q _ => each n (fun j => less 0 (q j)) (and (repliesBest m n U p q) tt))

def favoured := ex n false fun w _ => caps m n U w (inner n x w)
def unled := negation <| ex m true fun r lead =>
  and (mixture m r) (and (less 0 lead) (each n (fun j => atMost (x j + lead) (mixed m U r j)) tt))

def bestSomewhere :=
  if n = 1 ∨ m = 0 then each m (fun i => atMost (U i 0) (x 0)) tt
  else if m = 1 then oneOf n (fun j => atMost (U 0 j) (x j)) ff
  else forms (favoured m n U x) (unled m n U x)

def unbeaten := if n = 1 then bestSomewhere m n U x else forms (unled m n U x) (favoured m n U x)

def securesMost := if n = 1 then bestSomewhere m n U (mixed m U p) else forms
  (all m true fun r z => implies (secures m n U r z) (each n (fun j => atMost z (mixed m U p j)) tt))
  (ex n true fun w z => and (caps m n U w z) (each n (fun j => atMost z (mixed m U p j)) tt))

def inHull (M : Nat → Nat → α) := forms
  (ex k false fun w _ => and (mixture k w) (each n (fun j => equal (mixed k M w j) (x j)) tt))
  (negation <| ex n true fun f gap =>
    and (less 0 gap) (each k (fun i => atMost (inner n f x + gap) (inner n f (M i))) tt))

def admissible := both (mixture m p) (undominated m n U p)
def weaklyDominated := both (mixture m p) (undominated m n U p).negation
def strictlyDominated := both (mixture m p) (unbeaten m n U (mixed m U p)).negation
def optimalStrategy := both (mixture m p) (securesMost m n U p)
def bestReply (M : Nat → Nat → α) := and (mixture m p) <| mixtures n k M <|
  and (bestSomewhere m k (table n U M) (mixed m (table n U M) p)) tt
def maximal (M : Nat → Nat → α) := and (admissible m n U p) <| mixtures n k M <|
  and (unbeaten m k (table n U M) (mixed m (table n U M) p)) tt
def maximin (M : Nat → Nat → α) := and (mixture m p) <| mixtures n k M <|
  and (securesMost m k (table n U M) p) tt
def equilibrium := and (mixture m p) <| and (mixture n q) <|
  both (repliesBest m n U p q) (repliesBest n m (fun j i => B i j) q p)

/-- The i-th move other than a. -/
def other (a i : Nat) := if i < a then i else i + 1

def deviations (a j : Nat) (f : α → Formula α) (rest : Formula α) :=
  each (m - 1) (fun c => f (U a j - U (other a c) j)) <|
    each (n - 1) (fun c => f (B a j - B a (other j c))) rest
def strictEquilibrium (a j : Nat) := deviations m n U B a j (less 0) tt
def strictEquilibriumBy (a j : Nat) (margin : α) :=
  deviations m n U B a j (less 0) (deviations m n U B a j (atMost margin) tt)
end

variable {m n k : Nat} {U B M : Mat K} {p q x : Vec K} {z : K}

@[simp] theorem total_eq : total n x = sum n x := by induction n <;> simp [total, sum, *]
@[simp] theorem inner_eq : inner n p q = dot n p q := total_eq
@[simp] theorem mixed_eq : mixed m U p = mix m p U := funext fun _ => total_eq
@[simp] theorem table_eq : table n U M = atPoints n U M := by funext i k; exact inner_eq

@[simp] theorem truth_mixture : (mixture n p).Truth ↔ IsMixture n p := by simp [mixture, IsMixture]
@[simp] theorem coherent_mixture : (mixture n p).Coherent := by simp [mixture]
attribute [simp] mixtures secures caps repliesBest

theorem admissible_iff : IsAdmissible m n U p ↔ ∀ r, IsMixture m r →
    (∀ j < n, mix m p U j ≤ mix m r U j) → ∀ j < n, mix m r U j ≤ mix m p U j := by
  simp [IsAdmissible, Dominates, Std.not_lt]

@[simp] theorem or_iff_implies {a b : Prop} : ¬ a ∨ b ↔ (a → b) := by
  by_cases a <;> simp [*]

@[simp] theorem truth_implies {a b : Formula K} : (implies a b).Truth ↔ (a.Truth → b.Truth) := by simp
@[simp] theorem coherent_implies {a b : Formula K} :
    (implies a b).Coherent ↔ a.Coherent ∧ (a.Truth → b.Coherent) := by simp

@[simp] theorem for_any {P : Prop} : (∀ _ : K, P) ↔ P := ⟨(· 0), fun h _ => h⟩
@[simp] theorem for_some {P : Prop} : (∃ _ : K, P) ↔ P := ⟨fun ⟨_, h⟩ => h, (⟨0, ·⟩)⟩

@[simp] theorem truth_undominated : (undominated m n U p).Truth ↔ IsAdmissible m n U p := by
  simp [undominated, admissible_iff, -implies]
@[simp] theorem coherent_undominated : (undominated m n U p).Coherent := by
  simpa [undominated, -implies] using undominated_iff m n U (mix m p U)

@[simp] theorem truth_favoured : (favoured m n U x).Truth ↔ Favoured m n U x := by
  simp [favoured, Favoured]
@[simp] theorem truth_unled : (unled m n U x).Truth ↔ ¬ Led m n U x := by simp [unled, Led]
@[simp] theorem coherent_favoured : (favoured m n U x).Coherent := by simp [favoured]
@[simp] theorem coherent_unled : (unled m n U x).Coherent := by simp [unled]

theorem dot_at {j} (h : j < n) : dot n x (only j) = x j := (dot_comm ..).trans (dot_only h x)

theorem single {w : Vec K} (h : IsMixture 1 w) : dot 1 x w = x 0 := by
  have : (0 : K) + w 0 = 1 := h.2
  show 0 + x 0 * w 0 = x 0
  grobner

theorem truth_bestSomewhere (hn : 0 < n) : (bestSomewhere m n U x).Truth ↔ Favoured m n U x := by
  unfold bestSomewhere; split
  · next h =>
    simp only [truth_each, truth_atMost, Truth, and_true]
    refine ⟨fun g => ⟨only 0, .only hn, by simpa only [dot_at hn] using g⟩, fun ⟨w, hw, g⟩ i hi => ?_⟩
    obtain rfl : n = 1 := by omega
    simpa only [single hw] using g i hi
  split
  · subst m
    simp only [truth_oneOf, truth_atMost, Truth, or_false]
    refine ⟨fun ⟨j, hj, g⟩ => ⟨only j, .only hj, by simpa [dot_at hj] using g⟩, fun g => ?_⟩
    refine Classical.byContradiction fun h => g.unbeaten ⟨only 0, .only Nat.one_pos, fun j hj => ?_⟩
    rw [mix_eq, dot_only Nat.one_pos]
    exact LinearOrder.lt_of_not_le fun g => h ⟨j, hj, g⟩
  · simp

theorem coherent_bestSomewhere (hn : 0 < n) : (bestSomewhere m n U x).Coherent := by
  unfold bestSomewhere; split
  · simp
  split
  · exact coherent_oneOf (fun _ => trivial) trivial
  · simp [not_led hn]

theorem truth_unbeaten (hn : 0 < n) : (unbeaten m n U x).Truth ↔ ¬ IsBeaten m n U x := by
  unfold unbeaten; split <;> simp [truth_bestSomewhere hn, not_beaten hn, not_led hn]

theorem coherent_unbeaten (hn : 0 < n) : (unbeaten m n U x).Coherent := by
  unfold unbeaten; split <;> simp [coherent_bestSomewhere hn, not_led hn]

theorem truth_securesMost (hn : 0 < n) : (securesMost m n U p).Truth ↔
    ∀ r z, IsMixture m r → (∀ j < n, z ≤ mix m r U j) → ∀ j < n, z ≤ mix m p U j := by
  unfold securesMost; split
  · subst n
    rw [truth_bestSomewhere hn, secures_most_iff hn, mixed_eq]
    exact ⟨fun ⟨w, hw, g⟩ => ⟨w, _, ⟨hw, g⟩, by simp [single hw]⟩, fun ⟨w, z, ⟨hw, g⟩, h⟩ =>
      ⟨w, hw, fun i hi => Std.le_trans (g i hi) (by rw [single hw]; exact h 0 hn)⟩⟩
  · simp [-implies]

theorem coherent_securesMost (hn : 0 < n) : (securesMost m n U p).Coherent := by
  unfold securesMost; split
  · exact coherent_bestSomewhere hn
  · simpa [-implies] using secures_most_iff (m := m) (T := U) (x := mix m p U) hn

theorem replies_iff : IsBestReply m n U p q ↔
    IsMixture m p ∧ ∀ i < m, dot n (U i) q ≤ dot n (mix m p U) q :=
  isBestReply_iff.trans <| and_congr_right fun hp => by rw [← dot_mix]; exact hp.greatest_iff.symm

theorem forall_other {a} {P : Nat → Prop} (ha : a < m) :
    (∀ i < m - 1, P (other a i)) ↔ ∀ c < m, c ≠ a → P c := by
  unfold other
  refine ⟨fun h c _ _ => ?_, fun h i _ => by split <;> exact h _ (by omega) (by omega)⟩
  by_cases g : c < a
  · simpa [g] using h c (by omega)
  · have := h (c - 1) (by omega)
    rwa [if_neg (by omega), show c - 1 + 1 = c by omega] at this

theorem truth_deviations {a j f} {rest : Formula K} (ha : a < m) (hj : j < n) :
    (deviations m n U B a j f rest).Truth ↔ Deviations m n U B a j (fun x => (f x).Truth) ∧ rest.Truth := by
  simp only [deviations, truth_each, Deviations, ← forall_other ha, ← forall_other hj, and_assoc]
end Formula

namespace Meaning
open Formula
variable (m n k : Nat) (U B M : Mat K) (p q x : Vec K)

def mixture : Meaning K := ⟨IsMixture n p, .mixture n p, by simp, by simp⟩

def inHull (M : Mat K) : Meaning K :=
  ⟨InHull n k x M, .inHull n k x M, by simpa [Formula.inHull] using in_hull_iff k n M x,
    by simp [Formula.inHull, InHull]⟩

def admissible : Meaning K :=
  ⟨Admissible m n U p, .admissible m n U p, by simp [Formula.admissible],
    by simp [Formula.admissible, Admissible]⟩

def weaklyDominated : Meaning K :=
  ⟨WeaklyDominated m n U p, .weaklyDominated m n U p, by simp [Formula.weaklyDominated],
    by simp [Formula.weaklyDominated, WeaklyDominated, IsAdmissible]⟩

def strictlyDominated (h : 0 < n := by decide) : Meaning K :=
  ⟨StrictlyDominated m n U p, .strictlyDominated m n U p,
    by simp [Formula.strictlyDominated, coherent_unbeaten h],
    by simp [Formula.strictlyDominated, StrictlyDominated, truth_unbeaten h]⟩

def optimalStrategy (h : 0 < n := by decide) : Meaning K :=
  ⟨OptimalStrategy m n U p, .optimalStrategy m n U p,
    by simp [Formula.optimalStrategy, coherent_securesMost h],
    by simp [Formula.optimalStrategy, OptimalStrategy, truth_securesMost h]⟩

def bestReply (M : Mat K) (h : 0 < k := by decide) : Meaning K :=
  ⟨BestReply m n k U p M, .bestReply m n k U p M, by simp [Formula.bestReply, coherent_bestSomewhere h], by
    by_cases hp : IsMixture m p <;>
      simp [Formula.bestReply, BestReply, truth_bestSomewhere h, AreMixtures, Favoured, replies_iff, hp]⟩

def maximal (M : Mat K) (h : 0 < k := by decide) : Meaning K :=
  ⟨Maximal m n k U p M, .maximal m n k U p M,
    by simp [Formula.maximal, Formula.admissible, coherent_unbeaten h],
    by simp [Formula.maximal, Formula.admissible, Maximal, Admissible, AreMixtures, truth_unbeaten h]⟩

def maximin (M : Mat K) (h : 0 < k := by decide) : Meaning K :=
  ⟨Maximin m n k U p M, .maximin m n k U p M, by simp [Formula.maximin, coherent_securesMost h],
    by simp [Formula.maximin, Maximin, OptimalStrategy, AreMixtures, truth_securesMost h, and_left_comm]⟩

def equilibrium : Meaning K :=
  ⟨Equilibrium m n U B p q, .equilibrium m n U B p q, by simp [Formula.equilibrium], by
    unfold Equilibrium transpose
    by_cases hq : IsMixture n q <;> simp [Formula.equilibrium, replies_iff, and_assoc, hq]⟩

def strictEquilibrium (a j : Nat) (h : a < m ∧ j < n := by decide) : Meaning K :=
  ⟨StrictEquilibrium m n U B a j, .strictEquilibrium m n U B a j,
    by simp [Formula.strictEquilibrium, deviations],
    by simp [Formula.strictEquilibrium, StrictEquilibrium, truth_deviations h.1 h.2]⟩

def strictEquilibriumBy (a j : Nat) (margin : K) (h : a < m ∧ j < n := by decide) : Meaning K :=
  ⟨StrictEquilibriumBy m n U B a j margin, .strictEquilibriumBy m n U B a j margin,
    by simp [Formula.strictEquilibriumBy, deviations],
    by simp [Formula.strictEquilibriumBy, StrictEquilibriumBy, StrictEquilibrium, truth_deviations h.1 h.2]⟩
end Meaning

end Theorems
