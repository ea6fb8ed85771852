/-- What a player with payoffs U gains against q, by playing t in place of p. -/
def gainBy (m n : Nat) (U : Mat K) (p q t : Vec K) : K := payoff m n U t q - payoff m n U p q

/-- r is the most that any mixture gains. -/
def IsRegret (m n : Nat) (U : Mat K) (p q : Vec K) (r : K) : Prop :=
  (∃ t, IsMixture m t ∧ gainBy m n U p q t = r) ∧ ∀ t, IsMixture m t → gainBy m n U p q t ≤ r

/-- Every other mixture earns less than p against q. -/
def IsOnlyBestReply (m n : Nat) (U : Mat K) (p q : Vec K) : Prop :=
  IsMixture m p ∧ ∀ t, IsMixture m t → (∃ i < m, t i ≠ p i) → payoff m n U t q < payoff m n U p q

/-- A and B are both indexed by row, then column. -/
def IsNash (m n : Nat) (A B : Mat K) (p q : Vec K) : Prop :=
  IsBestReply m n A p q ∧ IsBestReply n m (transpose B) q p

def IsStrictNash (m n : Nat) (A B : Mat K) (p q : Vec K) : Prop :=
  IsOnlyBestReply m n A p q ∧ IsOnlyBestReply n m (transpose B) q p
