/-- Vectors and matrices are indexed from 0. Each definition is told the sizes, and reads no entry
beyond them. -/
abbrev Vec (K : Type) := Nat → K
abbrev Mat (K : Type) := Nat → Vec K

/-- Entry i of a list is its head, after i tails. -/
def vector (entries : List Rat) : Vec Rat := fun i => (i.repeat List.tail entries).headD 0
def matrix (rows : List (List Rat)) : Mat Rat := fun i => vector ((i.repeat List.tail rows).headD [])
def transpose (A : Mat K) : Mat K := fun j i => A i j

/-- The same numbers, as members of `K`. -/
def Vec.over (x : Vec Rat) (K : Type) [OrderedField K] : Vec K := fun i => ofRat (x i)
def Mat.over (A : Mat Rat) (K : Type) [OrderedField K] : Mat K := fun i => (A i).over K

/-- `∑ i < n, f i` is `f 0 + ... + f (n - 1)`. -/
def sum : Nat → Vec K → K
  | 0, _ => 0
  | n + 1, f => sum n f + f n
notation "∑ " i:max " < " n ", " term:67 => sum n fun i => term

def dot (n : Nat) (x y : Vec K) : K := ∑ i < n, x i * y i
