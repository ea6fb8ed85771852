/-- A linear form in x 0, x 1, ...: the term (a, j) stands for a * x j. -/
abbrev Form := List (Rat × Nat)

def Form.at : Form → Vec K → K
  | [], _ => 0
  | (a, j) :: rest, x => ofRat a * x j + Form.at rest x

/-- lower ≤ form ≤ upper, where `none` is no bound. -/
structure Constraint where
  lower : Option Rat
  form : Form
  upper : Option Rat

def IsFeasible (constraints : List Constraint) (x : Vec K) : Prop :=
  ∀ c ∈ constraints,
    (∀ l, c.lower = some l → ofRat l ≤ c.form.at x) ∧ (∀ u, c.upper = some u → c.form.at x ≤ ofRat u)
