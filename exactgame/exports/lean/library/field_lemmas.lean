section
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast

theorem mul_nonneg {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb
theorem mul_pos {a b : K} (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb
theorem mul_le_mul_left {a b c : K} (hc : 0 ≤ c) (h : a ≤ b) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left h hc
theorem mul_lt_mul_left {a b c : K} (hc : 0 < c) (h : a < b) : c * a < c * b :=
  OrderedRing.mul_lt_mul_of_pos_left h hc

theorem ofRat_add (a b : Rat) : (ofRat (a + b) : K) = ofRat a + ofRat b := Field.NormNum.ofRat_add a b
theorem ofRat_mul (a b : Rat) : (ofRat (a * b) : K) = ofRat a * ofRat b := Field.NormNum.ofRat_mul a b
theorem ofRat_div (a b : Rat) : (ofRat (a / b) : K) = ofRat a / ofRat b := Field.NormNum.ofRat_div a b
theorem ofRat_one : (ofRat 1 : K) = 1 := by
  show ((1 : Int) : K) / ((1 : Nat) : K) = 1
  rw [Ring.intCast_one, Semiring.natCast_one, Field.div_eq_mul_inv, Field.inv_one, Semiring.mul_one]
theorem ofRat_zero : (ofRat 0 : K) = 0 := by
  show ((0 : Int) : K) / _ = 0
  rw [Ring.intCast_zero, Field.div_eq_mul_inv, Semiring.zero_mul]
theorem ofRat_sub (a b : Rat) : (ofRat (a - b) : K) = ofRat a - ofRat b := by
  refine (AddCommGroup.sub_eq_iff.mpr ?_).symm
  rw [← ofRat_add, Rat.sub_add_cancel]
theorem ofRat_neg (a : Rat) : (ofRat (-a) : K) = -ofRat a := by
  rw [← Rat.zero_add (-a), ← Rat.sub_eq_add_neg, ofRat_sub, ofRat_zero, Ring.sub_eq_add_neg,
    AddCommMonoid.zero_add]

theorem ofRat_pos {a : Rat} (h : 0 < a) : (0 : K) < ofRat a := by
  have : 0 < a.num := Int.lt_iff_le_and_ne.mpr
    ⟨Rat.num_nonneg.mpr (Rat.le_of_lt h), fun zero => Rat.ne_of_lt h (Rat.num_eq_zero.mp zero.symm).symm⟩
  rw [ofRat, Field.div_eq_mul_inv]
  exact mul_pos (OrderedRing.pos_intCast_of_pos _ this)
    (Field.IsOrdered.inv_pos_iff.mpr (OrderedRing.pos_natCast_of_pos _ a.den_pos))
theorem ofRat_lt {a b : Rat} : (ofRat a : K) < ofRat b ↔ a < b := by
  have rises {a b : Rat} (h : a < b) : (ofRat a : K) < ofRat b :=
    OrderedAdd.sub_pos_iff.mp (ofRat_sub (K := K) b a ▸ ofRat_pos ((Rat.lt_iff_sub_pos ..).mp h))
  refine ⟨fun h => Rat.lt_of_le_of_ne (Rat.not_lt.mp fun other => ?_) fun same => ?_, rises⟩
  · exact Std.lt_irrefl (Std.lt_trans h (rises other))
  · exact Std.lt_irrefl (same ▸ h)
theorem ofRat_le {a b : Rat} : (ofRat a : K) ≤ ofRat b ↔ a ≤ b :=
  Std.not_lt.symm.trans ((not_congr ofRat_lt).trans Rat.not_lt)
theorem ofRat_eq {a b : Rat} : (ofRat a : K) = ofRat b ↔ a = b :=
  ⟨fun h => Rat.le_antisymm (ofRat_le.mp (Std.le_of_eq h)) (ofRat_le.mp (Std.le_of_eq h.symm)), congrArg _⟩
end
