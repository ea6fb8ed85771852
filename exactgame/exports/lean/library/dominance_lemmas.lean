instance (m n : Nat) (U : Mat Rat) (t p : Vec Rat) : Decidable (Dominates m n U t p) :=
  inferInstanceAs (Decidable (_ ∧ _))

theorem Dominates.over {m n : Nat} {U : Mat Rat} {t p : Vec Rat} (h : Dominates m n U t p) :
    Dominates m n (U.over K) (t.over K) (p.over K) :=
  ⟨h.1.over, by simpa only [← ofRat_mix, ofRat_le, ofRat_lt] using h.2⟩

/-- Whatever dominated p would earn more against strictly positive weights. -/
theorem IsBestReply.admissible {m n : Nat} {U : Mat K} {p q : Vec K} (best : IsBestReply m n U p q)
    (positive : ∀ j < n, 0 < q j) : IsAdmissible m n U p := by
  intro ⟨t, ht, weak, j, hj, strict⟩
  have more : dot n q (mix m p U) < dot n q (mix m t U) :=
    sum_lt (fun i hi => mul_le_mul_left (by grind) (weak i hi)) hj
      (mul_lt_mul_left (positive j hj) strict)
  have := best.2 t ht
  grind [payoff_by_columns]

/-- A mixture that uses every row of d holds some positive multiple of d. -/
theorem holds_a_multiple {m : Nat} {p d : Vec K} (hp : ∀ i < m, 0 ≤ p i) (hd : ∀ i < m, 0 ≤ d i)
    (uses : ∀ i < m, 0 < d i → 0 < p i) : ∃ e : K, 0 < e ∧ ∀ i < m, e * d i ≤ p i := by
  induction m with
  | zero => exact ⟨1, by grind, by omega⟩
  | succ m ih =>
    obtain ⟨e, he, h⟩ := ih (by grind) (by grind) (by grind)
    by_cases fits : e * d m ≤ p m
    · exact ⟨e, he, by grind⟩
    have dm : 0 < d m := by
      have := hd m (by omega); have := hp m (by omega)
      by_cases zero : d m = 0
      · rw [zero, Lean.Grind.Semiring.mul_zero] at fits; contradiction
      · grind
    have exact : p m * (d m)⁻¹ * d m = p m := by grind
    have less : p m * (d m)⁻¹ < e := (Lean.Grind.Field.IsOrdered.mul_inv_lt_iff_lt_mul _ _ dm).mpr (by grind)
    refine ⟨p m * (d m)⁻¹,
      mul_pos (uses m (by omega) dm) (Lean.Grind.Field.IsOrdered.inv_pos_iff.mpr dm), fun i hi => ?_⟩
    by_cases last : i = m
    · rw [last, exact]; exact Std.le_refl _
    · exact Std.le_trans (Lean.Grind.OrderedRing.mul_le_mul_of_nonneg_right (Std.le_of_lt less) (hd i hi))
        (h i (by omega))

/-- No admissible mixture uses every row of a dominated one: it could swap in the better. -/
theorem Dominates.not_admissible {m n : Nat} {U : Mat K} {t d p : Vec K} (h : Dominates m n U t d)
    (hd : IsMixture m d) (hp : IsMixture m p) (uses : ∀ i < m, 0 < d i → 0 < p i) :
    ¬ IsAdmissible m n U p := by
  obtain ⟨e, he, fits⟩ := holds_a_multiple hp.1 hd.1 uses
  obtain ⟨ht, weak, k, hk, strict⟩ := h
  have swapped (j) : mix m (fun i => p i + e * (t i - d i)) U j
      = mix m p U j + e * (mix m t U j - mix m d U j) := by
    simp only [mix, ← sum_sub, ← sum_mul_left, ← sum_add]
    exact sum_congr (by grind)
  refine fun no => no ⟨fun i => p i + e * (t i - d i), ⟨fun i hi => ?_, ?_⟩, fun j hj => ?_, k, hk, ?_⟩
  · have := fits i hi; have := mul_nonneg (Std.le_of_lt he) (ht.1 i hi); grind
  · rw [sum_add, sum_mul_left, sum_sub]; have := hp.2; have := ht.2; have := hd.2; grind
  · have := mul_le_mul_left (Std.le_of_lt he) (weak j hj); rw [swapped]; grind
  · have := mul_lt_mul_left he strict; rw [swapped]; grind
