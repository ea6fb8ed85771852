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
  rw [Ring.intCast_one, Semiring.natCast_one]; grind
theorem ofRat_zero : (ofRat 0 : K) = 0 := by have := ofRat_add (K := K) 0 0; grind
theorem ofRat_sub (a b : Rat) : (ofRat (a - b) : K) = ofRat a - ofRat b := by
  have := ofRat_add (K := K) (a - b) b
  rw [Rat.sub_add_cancel] at this; grind
theorem ofRat_neg (a : Rat) : (ofRat (-a) : K) = -ofRat a := by
  have := ofRat_add (K := K) (-a) a
  rw [Rat.neg_add_cancel, ofRat_zero] at this; grind

theorem ofRat_pos {a : Rat} (h : 0 < a) : (0 : K) < ofRat a := by
  have : 0 < a.num := by have := @Rat.num_nonneg a; have := @Rat.num_eq_zero a; grind
  rw [ofRat, Field.div_eq_mul_inv]
  exact mul_pos (OrderedRing.pos_intCast_of_pos _ this)
    (Field.IsOrdered.inv_pos_iff.mpr (OrderedRing.pos_natCast_of_pos _ a.den_pos))
theorem ofRat_lt {a b : Rat} : (ofRat a : K) < ofRat b ↔ a < b := by
  have up := @ofRat_pos K _ (b - a)
  have down := @ofRat_pos K _ (a - b)
  rw [ofRat_sub] at up down
  by_cases a = b <;> grind
theorem ofRat_le {a b : Rat} : (ofRat a : K) ≤ ofRat b ↔ a ≤ b := by
  have := @ofRat_lt K _ b a; grind
theorem ofRat_eq {a b : Rat} : (ofRat a : K) = ofRat b ↔ a = b := by
  have := @ofRat_le K _ b a; have := @ofRat_le K _ a b; grind
end
