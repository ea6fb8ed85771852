def Form.times (c : Rat) (f : Form) : Form := f.map fun term => (c * term.1, term.2)
def Form.value (f : Form) (x : Vec Rat) : Rat := f.foldr (fun term rest => term.1 * x term.2 + rest) 0

theorem Form.at_over (f : Form) (x : Vec Rat) : f.at (x.over K) = ofRat (f.value x) := by
  induction f with
  | nil => exact ofRat_zero.symm
  | cons term f ih => simp only [Form.at, ih, Form.value, List.foldr, ofRat_add, ofRat_mul, Vec.over]
theorem Form.at_append (f g : Form) (x : Vec K) : Form.at (f ++ g) x = f.at x + g.at x := by
  induction f <;> grind [Form.at]
theorem Form.at_times (c : Rat) (f : Form) (x : Vec K) : (f.times c).at x = ofRat c * f.at x := by
  induction f <;> grind [Form.at, Form.times, ofRat_mul]
theorem Form.at_along (f : Form) (x r : Vec K) (t : K) :
    f.at (fun j => x j + t * r j) = f.at x + t * f.at r := by
  induction f <;> grind [Form.at]
theorem Form.at_split (f : Form) (test : Rat × Nat → Bool) (x : Vec K) :
    f.at x = Form.at (f.filter test) x + Form.at (f.filter fun term => !test term) x := by
  induction f <;> grind [Form.at]
theorem Form.at_alike (f : Form) (j : Nat) (x : Vec K) (h : ∀ term ∈ f, term.2 = j) :
    f.at x = ofRat (f.map (·.1)).sum * x j := by
  induction f <;> grind [Form.at, ofRat_add, ofRat_zero]

/-- The terms of each variable cancel. They are sorted by the last `bits` bits of its index. -/
def Form.cancels : Nat → Form → Bool
  | _, [] => true
  | 0, term :: f => f.all (·.2 == term.2) && ((term :: f).map (·.1)).sum == 0
  | bits + 1, f => Form.cancels bits (f.filter (·.2.testBit bits)) &&
      Form.cancels bits (f.filter (!·.2.testBit bits))

theorem Form.at_cancelled {bits : Nat} {f : Form} (h : f.cancels bits) (x : Vec K) : f.at x = 0 := by
  fun_induction Form.cancels bits f with
  | case1 => rfl
  | case2 term f =>
    simp only [Bool.and_eq_true, List.all_eq_true, beq_iff_eq] at h
    rw [Form.at_alike _ term.2 x (List.forall_mem_cons.mpr ⟨rfl, h.1⟩), h.2, ofRat_zero]; grind
  | case3 bits f _ set clear =>
    rw [Bool.and_eq_true] at h
    rw [Form.at_split f (·.2.testBit bits), set h.1, clear h.2]; grind

abbrev Satisfies (constraints : List Constraint) (x : Vec Rat) : Prop :=
  ∀ c ∈ constraints, c.lower.all (· ≤ c.form.value x) ∧ c.upper.all (c.form.value x ≤ ·)

theorem Satisfies.feasible {constraints : List Constraint} {x : Vec Rat} (h : Satisfies constraints x) :
    IsFeasible constraints (x.over K) := by
  simpa only [IsFeasible, Satisfies, Form.at_over, ofRat_le, Option.all_eq_true, decide_eq_true_eq] using h

/-- A constraint times y bounds its form from above, by this side. -/
def Constraint.side (c : Constraint) (y : Rat) : Option Rat := if 0 < y then c.upper else c.lower

def combinedForm (used : List (Rat × Constraint)) : Form := used.flatMap fun (y, c) => c.form.times y
def combinedBound (used : List (Rat × Constraint)) : Rat :=
  (used.map fun (y, c) => y * (c.side y).getD 0).sum

theorem combined_le {x : Vec K} (used : List (Rat × Constraint))
    (h : ∀ u ∈ used, (u.2.side u.1).isSome ∧ IsFeasible [u.2] x) :
    (combinedForm used).at x ≤ ofRat (combinedBound used) := by
  induction used with
  | nil => exact Std.le_of_eq ofRat_zero.symm
  | cons u used ih =>
    obtain ⟨y, c⟩ := u
    obtain ⟨⟨bounded, holds⟩, rest⟩ := List.forall_mem_cons.mp h
    obtain ⟨b, hb : c.side y = some b⟩ := Option.isSome_iff_exists.mp bounded
    have ⟨lower, upper⟩ := holds c (List.mem_singleton_self c)
    have one : ofRat y * c.form.at x ≤ ofRat y * ofRat b := by
      unfold Constraint.side at hb
      split at hb
      · exact mul_le_mul_left (Std.le_of_lt (ofRat_pos ‹_›)) (upper b hb)
      · exact Lean.Grind.OrderedRing.mul_le_mul_of_nonpos_left (lower b hb)
          (ofRat_zero (K := K) ▸ ofRat_le.mpr (Rat.not_lt.mp ‹_›))
    have := ih rest
    simp only [combinedForm, combinedBound, List.flatMap_cons, List.map_cons, List.sum_cons,
      Form.at_append, Form.at_times, ofRat_add, ofRat_mul, hb, Option.getD_some] at this ⊢
    exact Lean.Grind.OrderedAdd.add_le_add one this

/-- The constraints, times the multipliers, add up to `sign * f ≤ bound`. -/
abbrev AddUp (constraints : List Constraint) (multipliers : List Rat) (bits : Nat) (sign : Rat)
    (f : Form) (bound : Rat) : Prop :=
  let used := (multipliers.zip constraints).filter (·.1 != 0)
  (∀ u ∈ used, (u.2.side u.1).isSome) ∧ Form.cancels bits (f.times (-sign) ++ combinedForm used) ∧
    combinedBound used ≤ bound

theorem weak_duality {constraints : List Constraint} {multipliers : List Rat} {bits : Nat}
    {sign bound : Rat} {f : Form} (h : AddUp constraints multipliers bits sign f bound) {x : Vec K}
    (hx : IsFeasible constraints x) : ofRat sign * f.at x ≤ ofRat bound := by
  have le := combined_le (x := x) _ fun u hu => ⟨h.1 u hu, fun c hc =>
    hx c (List.mem_singleton.mp hc ▸ (List.of_mem_zip (List.mem_filter.mp hu).1).2)⟩
  have zero := Form.at_cancelled h.2.1 x
  replace le := Std.le_trans le (ofRat_le.mpr h.2.2)
  rw [Form.at_append, Form.at_times, ofRat_neg] at zero
  generalize Form.at (combinedForm _) x = total at le zero
  clear h; grind

section
variable {constraints : List Constraint} {f : Form} {k v : Rat} {x : Vec Rat}

theorem attained (h : f.value x + k = v) : f.at (x.over K) + ofRat k = ofRat v := by
  rw [Form.at_over, ← ofRat_add, h]

theorem at_most (multipliers : List Rat) (bits : Nat) (h : AddUp constraints multipliers bits 1 f (v - k))
    (z : Vec K) (hz : IsFeasible constraints z) : f.at z + ofRat k ≤ ofRat v := by
  have := weak_duality h hz
  rw [ofRat_one, ofRat_sub, Lean.Grind.Semiring.one_mul] at this; clear h; grind

theorem at_least (multipliers : List Rat) (bits : Nat) (h : AddUp constraints multipliers bits (-1) f (k - v))
    (z : Vec K) (hz : IsFeasible constraints z) : ofRat v ≤ f.at z + ofRat k := by
  have := weak_duality h hz
  rw [ofRat_neg, ofRat_one, ofRat_sub] at this; clear h; grind

theorem infeasible_by_farkas (multipliers : List Rat) (bits : Nat)
    (h : let bound := combinedBound ((multipliers.zip constraints).filter (·.1 != 0))
      AddUp constraints multipliers bits 1 [] bound ∧ bound < 0) :
    ¬ ∃ z : Vec K, IsFeasible constraints z := fun ⟨_, hz⟩ => by
  have := weak_duality h.1 hz
  rw [Form.at, Lean.Grind.Semiring.mul_zero, ← ofRat_zero, ofRat_le] at this
  exact Rat.not_le.mpr h.2 this

theorem infeasible_by_crossing (h : ∃ c ∈ constraints, c.lower.any fun l => c.upper.any (· < l)) :
    ¬ ∃ z : Vec K, IsFeasible constraints z := fun ⟨_, hz⟩ => by
  simp only [Option.any_eq_true, decide_eq_true_eq] at h
  obtain ⟨c, hc, l, hl, u, hu, crossed⟩ := h
  exact Rat.not_le.mpr crossed (ofRat_le.mp (Std.le_trans ((hz c hc).1 l hl) ((hz c hc).2 u hu)))

/-- From x, the ray r moves towards no bound. -/
abbrev IsRay (constraints : List Constraint) (x r : Vec Rat) : Prop :=
  Satisfies constraints x ∧ ∀ c ∈ constraints,
    (c.lower.isSome → 0 ≤ c.form.value r) ∧ (c.upper.isSome → c.form.value r ≤ 0)

theorem IsRay.feasible {r : Vec Rat} (h : IsRay constraints x r) {t : K} (ht : 0 ≤ t) :
    IsFeasible constraints fun j => x.over K j + t * r.over K j := fun c hc => by
  have ⟨lower, upper⟩ := h.1.feasible (K := K) c hc
  have ⟨rises, falls⟩ := h.2 c hc
  rw [Form.at_along, Form.at_over _ r]
  clear h
  refine ⟨fun l hl => ?_, fun u hu => ?_⟩
  · have := mul_le_mul_left ht (ofRat_le.mpr (rises (hl ▸ rfl)))
    rw [ofRat_zero, Lean.Grind.Semiring.mul_zero] at this
    have := lower l hl; grind
  · have := mul_le_mul_left ht (ofRat_le.mpr (falls (hu ▸ rfl)))
    rw [ofRat_zero, Lean.Grind.Semiring.mul_zero] at this
    have := upper u hu; grind

theorem far_enough {slope : K} (h : 0 < slope) (gap : K) : ∃ t, 0 ≤ t ∧ gap < t * slope := by
  by_cases negative : gap < 0
  · exact ⟨0, Std.le_refl _, by rwa [Lean.Grind.Semiring.zero_mul]⟩
  · refine ⟨(gap + 1) * slope⁻¹, mul_nonneg (by grind)
      (Std.le_of_lt (Lean.Grind.Field.IsOrdered.inv_pos_iff.mpr h)), ?_⟩
    rw [show (gap + 1) * slope⁻¹ * slope = gap + 1 by grind]; grind

theorem unbounded_above (x r : Vec Rat) (h : IsRay constraints x r ∧ 0 < f.value r) (b : K) :
    ∃ z, IsFeasible constraints z ∧ b < f.at z + ofRat k := by
  obtain ⟨t, ht, far⟩ := far_enough (ofRat_pos h.2) (b - f.at (x.over K) - ofRat k)
  refine ⟨_, h.1.feasible ht, ?_⟩
  rw [Form.at_along, Form.at_over _ r]; clear h; grind

theorem unbounded_below (x r : Vec Rat) (h : IsRay constraints x r ∧ 0 < -f.value r) (b : K) :
    ∃ z, IsFeasible constraints z ∧ f.at z + ofRat k < b := by
  obtain ⟨t, ht, far⟩ := far_enough (ofRat_pos h.2) (f.at (x.over K) + ofRat k - b)
  refine ⟨_, h.1.feasible ht, ?_⟩
  rw [ofRat_neg] at far
  rw [Form.at_along, Form.at_over _ r]; clear h; grind
end
