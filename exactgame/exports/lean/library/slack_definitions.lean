/-- Among the mixtures that earn at least as much as p in every column, s is the greatest total
gain. -/
def IsSlack (m n : Nat) (U : Mat K) (p : Vec K) (s : K) : Prop :=
  let noWorse t := IsMixture m t ∧ ∀ j < n, mix m p U j ≤ mix m t U j
  let total t := ∑ j < n, (mix m t U j - mix m p U j)
  (∃ t, noWorse t ∧ total t = s) ∧ ∀ t, noWorse t → total t ≤ s
