/-- The game A has the value v, and p and q are optimal: p earns at least v against every mixture,
and no mixture earns more than v against q. -/
def IsSolution (m n : Nat) (A : Mat K) (p q : Vec K) (v : K) : Prop :=
  IsMixture m p ∧ IsMixture n q ∧
  (∀ q', IsMixture n q' → v ≤ payoff m n A p q') ∧
  (∀ p', IsMixture m p' → payoff m n A p' q ≤ v)
