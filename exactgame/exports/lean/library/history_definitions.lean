namespace Learning

/-- A row and a column, counted from 0. -/
abbrev Profile := Nat × Nat
abbrev History := List Profile

inductive Side | row | column

def Side.own : Side → Profile → Nat | .row, s => s.1 | .column, s => s.2
def Side.opposing : Side → Profile → Nat | .row, s => s.2 | .column, s => s.1

/-- Two learners who move at the same time. A pays the row player, and B the column player. -/
structure Setting (K : Type) where
  (rows columns : Nat)
  (A B : Mat K)
  (row column : Learner K)

def Setting.player (G : Setting K) : Side → Player K
  | .row => ⟨G.row, G.rows, G.columns, G.A⟩
  | .column => ⟨G.column, G.columns, G.rows, transpose G.B⟩

/-- After the history h, the move a is playable for this side. -/
def Setting.Playable (G : Setting K) (h : History) (side : Side) (a : Nat) : Prop :=
  (G.player side).Playable (h.map side.opposing) a

/-- After the history h, just these moves are playable for this side. -/
def Setting.Options (G : Setting K) (h : History) (side : Side) (moves : List Nat) : Prop :=
  ∀ a, G.Playable h side a ↔ a ∈ moves

/-- In every round t of `more`, which follows h, the move that each side made is playable. -/
def Setting.Continues (G : Setting K) (h more : History) : Prop :=
  ∀ t (_ : t < more.length) (side : Side), G.Playable (h ++ more.take t) side (side.own more[t])

def Setting.Compatible (G : Setting K) (h : History) : Prop := G.Continues [] h

/-- The rounds before this one (counted from 1) are compatible. In this one the side makes a move
that is not among its playable ones, which are just these. -/
def Setting.FirstViolation (G : Setting K) (h : History) (round : Nat) (side : Side) (move : Nat)
    (playable : List Nat) : Prop :=
  ¬ G.Compatible h ∧ G.Compatible (h.take (round - 1)) ∧ h[round - 1]?.map side.own = some move ∧
  G.Options (h.take (round - 1)) side playable ∧ move ∉ playable

end Learning
