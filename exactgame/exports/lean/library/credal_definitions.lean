/-- The beliefs w V, where w is a mixture of the `points` rows of V and C w ≥ 0. -/
structure CredalSet where
  points : Nat
  V : Mat Rat
  constraints : Nat
  C : Mat Rat

def CredalSet.Has (M : CredalSet) (q : Vec K) : Prop :=
  ∃ w, IsMixture M.points w ∧ (∀ c < M.constraints, 0 ≤ dot M.points ((M.C.over K) c) w) ∧
    q = mix M.points w (M.V.over K)
