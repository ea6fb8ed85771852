namespace Theorems

/-! A player has the payoffs U for its m moves against n opposing moves. The k rows of M are beliefs. -/

def AreMixtures (k n : Nat) (M : Mat K) : Prop := ∀ i < k, IsMixture n (M i)

/-- The payoff of each move at each row of M. Against it, a mixture of columns is a belief in M's hull. -/
def atPoints (n : Nat) (U M : Mat K) : Mat K := fun i k => dot n (U i) (M k)

def InHull (n k : Nat) (x : Vec K) (V : Mat K) : Prop :=
  ∃ w, IsMixture k w ∧ ∀ j < n, mix k w V j = x j

def Admissible (m n : Nat) (U : Mat K) (p : Vec K) : Prop := IsMixture m p ∧ IsAdmissible m n U p

def WeaklyDominated (m n : Nat) (U : Mat K) (p : Vec K) : Prop :=
  IsMixture m p ∧ ∃ t, Dominates m n U t p

def StrictlyDominated (m n : Nat) (U : Mat K) (p : Vec K) : Prop :=
  IsMixture m p ∧ IsBeaten m n U (mix m p U)

/-- Whatever any mixture secures in all columns, p secures. -/
def OptimalStrategy (m n : Nat) (U : Mat K) (p : Vec K) : Prop :=
  IsMixture m p ∧ ∀ r z, IsMixture m r → (∀ j < n, z ≤ mix m r U j) → ∀ j < n, z ≤ mix m p U j

def BestReply (m n k : Nat) (U : Mat K) (p : Vec K) (M : Mat K) : Prop :=
  AreMixtures k n M ∧ ∃ w, IsMixture k w ∧ IsBestReply m k (atPoints n U M) p w

def Maximal (m n k : Nat) (U : Mat K) (p : Vec K) (M : Mat K) : Prop :=
  Admissible m n U p ∧ AreMixtures k n M ∧ ¬ IsBeaten m k (atPoints n U M) (mix m p (atPoints n U M))

def Maximin (m n k : Nat) (U : Mat K) (p : Vec K) (M : Mat K) : Prop :=
  AreMixtures k n M ∧ OptimalStrategy m k (atPoints n U M) p

def Equilibrium (m n : Nat) (A B : Mat K) (p q : Vec K) : Prop :=
  IsBestReply m n A p q ∧ IsBestReply n m (transpose B) q p

/-- What each pure deviation from the profile (a, j) loses is as described. -/
def Deviations (m n : Nat) (A B : Mat K) (a j : Nat) (described : K → Prop) : Prop :=
  (∀ c < m, c ≠ a → described (A a j - A c j)) ∧ ∀ c < n, c ≠ j → described (B a j - B a c)

def StrictEquilibrium (m n : Nat) (A B : Mat K) (a j : Nat) : Prop := Deviations m n A B a j (0 < ·)

def StrictEquilibriumBy (m n : Nat) (A B : Mat K) (a j : Nat) (margin : K) : Prop :=
  StrictEquilibrium m n A B a j ∧ Deviations m n A B a j (margin ≤ ·)

end Theorems
