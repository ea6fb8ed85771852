/-- t attains the slack. Weights q of at least `least` > 0 show that nothing exceeds it. -/
theorem IsSlack.of_weights {m n : Nat} {U : Mat Rat} {p : Vec Rat} {s : Rat} (t q : Vec Rat) (least : Rat)
    (h : IsMixture m t ∧ (∀ j < n, quickMix m p U j ≤ quickMix m t U j) ∧
      (∑ j < n, (quickMix m t U j - quickMix m p U j)) = s ∧ 0 < least ∧ (∀ j < n, least ≤ q j) ∧
      ∀ a < m, quickDot n q (U a) ≤ quickDot n q (quickMix m p U) + least * s) :
    IsSlack m n (U.over K) (p.over K) (ofRat s) := by
  simp only [quickMix_eq] at h
  obtain ⟨ht, noWorse, total, positive, weights, rows⟩ := h
  refine ⟨⟨t.over K, ⟨ht.over, by simpa only [← ofRat_mix, ofRat_le] using noWorse⟩, ?_⟩, fun r ⟨hr, gains⟩ => ?_⟩
  · rw [← total, ofRat_sum]
    exact sum_congr fun j _ => by rw [← ofRat_mix, ← ofRat_mix, ← ofRat_sub]
  have most : dot n (q.over K) (mix m r (U.over K))
      ≤ dot n (q.over K) (mix m (p.over K) (U.over K)) + ofRat least * ofRat s := by
    rw [← payoff_by_columns]
    refine hr.dot_le fun a ha => ?_
    have := (ofRat_le (K := K)).mpr (rows a ha)
    rwa [ofRat_add, ofRat_mul, ofRat_quickDot, ofRat_quickDot, over_mix, dot_comm] at this
  have weighted : ofRat least * (∑ j < n, (mix m r (U.over K) j - mix m (p.over K) (U.over K) j))
      ≤ dot n (q.over K) (mix m r (U.over K)) - dot n (q.over K) (mix m (p.over K) (U.over K)) := by
    rw [← sum_mul_left, dot, dot, ← sum_sub]
    refine sum_le fun j hj => ?_
    have := Lean.Grind.OrderedRing.mul_le_mul_of_nonneg_right ((ofRat_le (K := K)).mpr (weights j hj))
      (Lean.Grind.OrderedAdd.sub_nonneg_iff.mpr (gains j hj))
    exact Std.le_trans this (Std.le_of_eq (by simp only [Vec.over]; grind))
  refine (Lean.Grind.Field.IsOrdered.mul_le_mul_iff_of_pos_left (ofRat_pos positive)).mp ?_
  clear rows weights gains noWorse total; grind

theorem IsSlack.admissible_iff {m n : Nat} {U : Mat K} {p : Vec K} {s : Rat}
    (h : IsSlack m n U p (ofRat s)) : IsAdmissible m n U p ↔ s ≤ 0 := by
  obtain ⟨⟨t, ⟨ht, noWorse⟩, total⟩, most⟩ := h
  simp only [sum_sub] at total most
  rw [← ofRat_le (K := K), ofRat_zero]
  refine ⟨fun admissible => ?_, fun none ⟨r, hr, weak, j, hj, strict⟩ => ?_⟩
  · have := @sum_le K _ n (mix m t U) (mix m p U) fun j hj =>
      Std.not_lt.mp fun more => admissible ⟨t, ht, noWorse, j, hj, more⟩
    grind
  · have := sum_lt weak hj strict; have := most r ⟨hr, weak⟩; grind
