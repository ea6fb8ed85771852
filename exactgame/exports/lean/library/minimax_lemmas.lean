theorem IsSolution.of_pure_replies {m n : Nat} {A : Mat Rat} {p q : Vec Rat} {v : Rat}
    (h : IsMixture m p ∧ IsMixture n q ∧
      (∀ j < n, v ≤ quickMix m p A j) ∧ ∀ i < m, quickDot n q (A i) ≤ v) :
    IsSolution m n (A.over K) (p.over K) (q.over K) (ofRat v) := by
  obtain ⟨hp, hq, earns, concedes⟩ := h
  rw [quickMix_eq] at earns
  refine ⟨hp.over, hq.over, fun q' hq' => ?_, fun p' hp' => hp'.dot_le fun i hi => ?_⟩
  · rw [payoff_by_columns]
    exact hq'.le_dot fun j hj => ofRat_mix (K := K) .. ▸ ofRat_le.mpr (earns j hj)
  · have := (ofRat_le (K := K)).mpr (concedes i hi); rwa [ofRat_quickDot, dot_comm] at this
