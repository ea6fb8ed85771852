/-- The mixture t of the rows earns at least as much as p in every column, and more in one. -/
def Dominates (m n : Nat) (U : Mat K) (t p : Vec K) : Prop :=
  IsMixture m t ∧ (∀ j < n, mix m p U j ≤ mix m t U j) ∧ ∃ j < n, mix m p U j < mix m t U j

def IsAdmissible (m n : Nat) (U : Mat K) (p : Vec K) : Prop := ¬ ∃ t, Dominates m n U t p
