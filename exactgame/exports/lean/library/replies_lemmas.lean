/-- A mixture earns at least every entry of x just if it uses only greatest entries. -/
theorem IsMixture.greatest_iff {n : Nat} {p x : Vec K} (hp : IsMixture n p) :
    (∀ b < n, x b ≤ dot n p x) ↔ ∀ a < n, 0 < p a → ∀ b < n, x b ≤ x a := by
  constructor
  · intro h a ha used b hb
    have less := fun lt => @sum_lt K _ n a (fun i => p i * x i) (fun i => p i * dot n p x)
      (fun i hi => mul_le_mul_left (hp.1 i hi) (h i hi)) ha (mul_lt_mul_left used lt)
    have := hp.dot_const (dot n p x); have := h b hb
    grind [dot]
  · intro h b hb
    rw [← hp.dot_const (x b)]
    refine sum_le fun a ha => ?_
    by_cases used : 0 < p a
    · exact mul_le_mul_left (hp.1 a ha) (h a ha used b hb)
    · have : p a = 0 := by have := hp.1 a ha; grind
      rw [this]; grind

theorem isBestReply_iff {m n : Nat} {U : Mat K} {p q : Vec K} : IsBestReply m n U p q ↔
    IsMixture m p ∧ ∀ a < m, 0 < p a → ∀ b < m, dot n (U b) q ≤ dot n (U a) q := by
  refine and_congr_right fun hp => Iff.trans ?_ hp.greatest_iff
  exact ⟨fun h b hb => by have := h _ (.only hb); rwa [payoff_by_rows, dot_only hb] at this,
    fun h t ht => ht.dot_le h⟩
