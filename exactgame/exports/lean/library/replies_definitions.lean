/-- No mixture of the rows earns more than p against q. -/
def IsBestReply (m n : Nat) (U : Mat K) (p q : Vec K) : Prop :=
  IsMixture m p ∧ ∀ t, IsMixture m t → payoff m n U t q ≤ payoff m n U p q
