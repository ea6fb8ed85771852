namespace Theorems

/-- The vector with these entries, and the matrix with these rows. Indices count from 0. -/
def entries {α : Type} [OfNat α 0] (x : List α) : Nat → α := fun i => x.getD i 0
def rows {α : Type} [OfNat α 0] (A : List (Nat → α)) : Nat → Nat → α := fun i => A.getD i fun _ => 0

end Theorems
