/-- A mixture of n things: a mixed strategy, or a belief. -/
def IsMixture (n : Nat) (p : Vec K) : Prop := (∀ i < n, 0 ≤ p i) ∧ (∑ i < n, p i) = 1

/-- The mixture that puts all its weight on a. -/
def only (a : Nat) : Vec K := fun i => if i = a then 1 else 0

/-- The entry in column j of the m rows of A, mixed by p. -/
def mix (m : Nat) (p : Vec K) (A : Mat K) : Vec K := fun j => ∑ i < m, p i * A i j

/-- The expected payoff p A q, for m rows and n columns. -/
def payoff (m n : Nat) (A : Mat K) (p q : Vec K) : K := ∑ i < m, p i * ∑ j < n, A i j * q j
