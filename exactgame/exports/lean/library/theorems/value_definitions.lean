namespace Theorems

/-- The row player can guarantee v, and no more. -/
def IsValue (m n : Nat) (A : Mat K) (v : K) : Prop :=
  (∃ p, IsMixture m p ∧ ∀ j < n, v ≤ mix m p A j) ∧ ∀ p, IsMixture m p → ∃ j < n, mix m p A j ≤ v

/-- That number. It is proved below to exist. -/
noncomputable def valueOf (m n : Nat) (A : Mat K) : K := @Classical.epsilon K ⟨0⟩ (IsValue m n A)

end Theorems
