namespace Theorems

/-- Some mixture of the m rows of T pays more than x in each of the n columns. -/
def IsBeaten (m n : Nat) (T : Mat K) (x : Vec K) : Prop :=
  ∃ r, IsMixture m r ∧ ∀ j < n, x j < mix m r T j

end Theorems
