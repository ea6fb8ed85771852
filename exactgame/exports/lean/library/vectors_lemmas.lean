section
open Lean.Grind

theorem sum_le : ∀ {n : Nat} {f g : Vec K}, (∀ i < n, f i ≤ g i) → sum n f ≤ sum n g
  | 0, _, _, _ => Std.le_refl _
  | n + 1, _, _, h =>
    OrderedAdd.add_le_add (sum_le fun i hi => h i (Nat.lt_succ_of_lt hi)) (h n n.lt_succ_self)
theorem sum_congr {n : Nat} {f g : Vec K} (h : ∀ i < n, f i = g i) : sum n f = sum n g :=
  Std.le_antisymm (sum_le fun i hi => Std.le_of_eq (h i hi)) (sum_le fun i hi => Std.le_of_eq (h i hi).symm)
theorem sum_lt {n k : Nat} {f g : Vec K} (h : ∀ i < n, f i ≤ g i) (hk : k < n) (less : f k < g k) :
    sum n f < sum n g := by
  induction n with
  | zero => contradiction
  | succ n ih =>
    have ⟨earlier, last⟩ := Nat.forall_lt_succ_right.mp h
    rcases Nat.lt_succ_iff_lt_or_eq.mp hk with hk | rfl
    · exact Std.lt_of_lt_of_le (OrderedAdd.add_lt_left (ih earlier hk) _) (OrderedAdd.add_le_right _ last)
    · exact Std.lt_of_le_of_lt (OrderedAdd.add_le_left (sum_le earlier) _) (OrderedAdd.add_lt_right _ less)
theorem sum_zero (n : Nat) : (∑ _ < n, (0 : K)) = 0 := by
  induction n <;> simp only [sum, Semiring.add_zero, *]
theorem sum_add (n : Nat) (f g : Vec K) : (∑ i < n, (f i + g i)) = sum n f + sum n g := by
  induction n <;> simp only [sum, Semiring.add_zero, Semiring.add_assoc, AddCommMonoid.add_left_comm (f _), *]
theorem sum_sub (n : Nat) (f g : Vec K) : (∑ i < n, (f i - g i)) = sum n f - sum n g := by
  refine (AddCommGroup.sub_eq_iff.mpr ?_).symm
  simp only [← sum_add, AddCommGroup.sub_add_cancel]
theorem sum_mul_left (n : Nat) (c : K) (f : Vec K) : (∑ i < n, c * f i) = c * sum n f := by
  induction n <;> simp only [sum, Semiring.mul_zero, Semiring.left_distrib, *]
theorem sum_mul_right (n : Nat) (c : K) (f : Vec K) : (∑ i < n, f i * c) = sum n f * c := by
  simp only [CommSemiring.mul_comm _ c, sum_mul_left]
theorem sum_comm (m n : Nat) (f : Mat K) : (∑ i < m, ∑ j < n, f i j) = ∑ j < n, ∑ i < m, f i j := by
  induction m <;> simp only [sum, sum_zero, sum_add, *]
theorem sum_nonneg {n : Nat} {f : Vec K} (h : ∀ i < n, 0 ≤ f i) : 0 ≤ sum n f :=
  sum_zero (K := K) n ▸ sum_le h
theorem sum_single {n k : Nat} {f : Vec K} (hk : k < n) (h : ∀ i < n, i ≠ k → f i = 0) :
    sum n f = f k := by
  induction n with
  | zero => contradiction
  | succ n ih =>
    have ⟨earlier, last⟩ := Nat.forall_lt_succ_right.mp h
    rcases Nat.lt_succ_iff_lt_or_eq.mp hk with hk | rfl
    · rw [sum, ih hk earlier, last (Nat.ne_of_gt hk), Semiring.add_zero]
    · rw [sum, sum_congr fun i hi => earlier i hi (Nat.ne_of_lt hi), sum_zero, AddCommMonoid.zero_add]

theorem dot_comm (n : Nat) (x y : Vec K) : dot n x y = dot n y x :=
  sum_congr fun _ _ => CommSemiring.mul_comm ..
theorem dot_le {n : Nat} {w x y : Vec K} (hw : ∀ i < n, 0 ≤ w i) (h : ∀ i < n, x i ≤ y i) :
    dot n w x ≤ dot n w y := sum_le fun i hi => mul_le_mul_left (hw i hi) (h i hi)
/-- p (A q) = (p A) q. -/
theorem dot_assoc (m n : Nat) (A : Mat K) (p q : Vec K) :
    dot m p (fun i => dot n (A i) q) = dot n (fun j => dot m p (transpose A j)) q := by
  simp only [dot, transpose, ← sum_mul_left, ← sum_mul_right]
  rw [sum_comm]
  exact sum_congr fun _ _ => sum_congr fun _ _ => (Semiring.mul_assoc ..).symm
end

theorem ofRat_sum (n : Nat) (f : Vec Rat) : (ofRat (sum n f) : K) = ∑ i < n, ofRat (f i) := by
  induction n with
  | zero => exact ofRat_zero
  | succ n ih => exact (ofRat_add _ _).trans (by rw [ih]; rfl)
theorem ofRat_dot (n : Nat) (x y : Vec Rat) : ofRat (dot n x y) = dot n (x.over K) (y.over K) :=
  (ofRat_sum _ _).trans (sum_congr fun _ _ => ofRat_mul _ _)

/-! `quickDot` is `dot`, in a form that Lean's kernel evaluates quickly: it skips the zeros of x, and
adds whole numbers over a common denominator. -/
noncomputable def commonDenominator (n : Nat) (x y : Vec Rat) : Nat :=
  n.rec 1 fun i d => ((x i).num.natAbs.beq 0).rec (d.lcm ((x i).den.mul (y i).den)) d
noncomputable def numeratorOver (d n : Nat) (x y : Vec Rat) : Int :=
  n.rec 0 fun i total => ((x i).num.natAbs.beq 0).rec
    (total.add (((x i).num.mul (y i).num).mul (.ofNat (d.div ((x i).den.mul (y i).den))))) total
noncomputable def quickDot (n : Nat) (x y : Vec Rat) : Rat :=
  mkRat (numeratorOver (commonDenominator n x y) n x y) (commonDenominator n x y)

theorem numeratorOver_eq {d : Nat} (positive : d ≠ 0) (n : Nat) (x y : Vec Rat)
    (h : commonDenominator n x y ∣ d) : mkRat (numeratorOver d n x y) d = dot n x y := by
  induction n with
  | zero => exact Rat.zero_mkRat d
  | succ n ih =>
    show _ = dot n x y + x n * y n
    simp only [commonDenominator, numeratorOver] at h ih ⊢
    cases zero : (x n).num.natAbs.beq 0 <;> rw [zero] at h
    · obtain ⟨k, rfl⟩ := Nat.dvd_trans (Nat.dvd_lcm_right ..) h
      have ⟨dens, factor⟩ := Nat.mul_ne_zero_iff.mp positive
      rw [← ih (Nat.dvd_trans (Nat.dvd_lcm_left ..) h), Rat.mul_def', ← Rat.mkRat_mul_right (d := _ * (y n).den) factor]
      simp only [Rat.mkRat_eq_div, Rat.div_def]
      refine Eq.trans ?_ (Rat.add_mul ..)
      rw [← Rat.intCast_add, show Nat.div (_ * k) _ = k from Nat.mul_div_cancel_left k (Nat.pos_of_ne_zero dens)]
      rfl
    · rw [Rat.num_eq_zero.mp (Int.natAbs_eq_zero.mp (Nat.eq_of_beq_eq_true zero)), Rat.zero_mul, Rat.add_zero]
      exact ih h
theorem quickDot_eq (n : Nat) (x y : Vec Rat) : quickDot n x y = dot n x y := by
  refine numeratorOver_eq ?_ n x y (Nat.dvd_refl _)
  induction n with
  | zero => exact Nat.one_ne_zero
  | succ n ih =>
    simp only [commonDenominator]
    cases (x n).num.natAbs.beq 0
    · exact Nat.lcm_ne_zero ih (Nat.mul_ne_zero (x n).den_nz (y n).den_nz)
    · exact ih
theorem ofRat_quickDot (n : Nat) (x y : Vec Rat) :
    ofRat (quickDot n x y) = dot n (x.over K) (y.over K) := quickDot_eq .. ▸ ofRat_dot ..
