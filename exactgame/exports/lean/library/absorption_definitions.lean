namespace Learning

/-- An IDM or a PDM: a positive strength, a prior set of beliefs, and no prescribed move. -/
def Player.IsDirichlet (P : Player K) : Prop :=
  0 < P.strength ∧ (∀ q, P.prior q → IsMixture P.n q) ∧ P.Free 0

/-- Against the opposing move of the profile s, no move earns a side more than its own. -/
def Setting.Equilibrium (G : Setting K) (s : Profile) : Prop :=
  ∀ side : Side, let P := G.player side; side.own s < P.m ∧
    ∀ b < P.m, P.U b (side.opposing s) ≤ P.U (side.own s) (side.opposing s)

/-- Every other move earns less. -/
def Setting.StrictEquilibrium (G : Setting K) (s : Profile) : Prop :=
  ∀ side : Side, let P := G.player side; side.own s < P.m ∧
    ∀ b < P.m, b ≠ side.own s → P.U b (side.opposing s) < P.U (side.own s) (side.opposing s)

/-- After the history h, each side's move in the profile s is playable, and no other move is. -/
def Setting.Forced (G : Setting K) (h : History) (s : Profile) : Prop :=
  ∀ side : Side, G.Options h side [side.own s]

/-- For every k, after k further repeats the profile is the only playable one. -/
def Setting.Absorbed (G : Setting K) (h : History) (s : Profile) : Prop :=
  ∀ k, G.Forced (h ++ .replicate k s) s

end Learning
