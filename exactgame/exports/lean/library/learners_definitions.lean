namespace Learning

/-- Pairs of an item and the number of rounds for which it repeats. -/
abbrev Runs (α : Type) := List (α × Nat)

/-- The runs, written out round by round. -/
def rounds {α : Type} (runs : Runs α) : List α :=
  runs.flatMap fun run => List.replicate run.2 run.1

/-- A learner with a Dirichlet model of the opposing moves, who decides by maximality. -/
structure Learner (K : Type) where
  strength : K
  /-- The set of prior beliefs. A PDM has just one. -/
  prior : Vec K → Prop
  /-- Whether it is held to admissible strategies. -/
  admissible : Bool
  /-- The move, if any, that it must make once t rounds have been played. -/
  prescribed : Nat → Option Nat

def dirichlet (strength : Rat) (prior : CredalSet) (admissible : Bool) : Learner K :=
  { strength := ofRat strength, prior := prior.Has, admissible, prescribed := fun _ => none }

/-- It plays any best reply to the weights plus the counts. -/
def fictitious (weights : Vec Rat) : Learner K :=
  dirichlet 1 { points := 1, V := fun _ => weights, constraints := 0, C := matrix [] } false

/-- It has no belief, and so no move unless one is prescribed. -/
def blind : Learner K :=
  dirichlet 1 { points := 0, V := matrix [], constraints := 0, C := matrix [] } false

/-- The learner first follows these runs of moves: once, or over and over. -/
def Learner.following (L : Learner K) (script : Runs Nat) (again : Bool) : Learner K :=
  { L with prescribed := fun t => (rounds script)[if again then t % (rounds script).length else t]? }

/-- A learner with its own payoffs U, for its m moves against n opposing ones. -/
structure Player (K : Type) extends Learner K where
  (m n : Nat)
  U : Mat K

/-- The prior belief q, once the opposing moves `seen` have been counted. This is the updated belief
times (strength + rounds), and no best reply depends on that factor. -/
def Player.updated (P : Player K) (seen : List Nat) (q : Vec K) : Vec K :=
  fun j => P.strength * q j + ofRat (seen.count j)

/-- The mixture p is a best reply to some updated belief, and admissible if that is asked. -/
def Player.Optimal (P : Player K) (seen : List Nat) (p : Vec K) : Prop :=
  (∃ q, P.prior q ∧ IsBestReply P.m P.n P.U p (P.updated seen q)) ∧
  (P.admissible → IsAdmissible P.m P.n P.U p)

/-- The move a is the prescribed one, or, if there is none, an optimal mixture gives it weight. -/
def Player.Playable (P : Player K) (seen : List Nat) (a : Nat) : Prop :=
  a < P.m ∧ match P.prescribed seen.length with
    | some due => a = due
    | none => ∃ p, P.Optimal seen p ∧ 0 < p a

/-- No move is prescribed once t rounds have been played. -/
def Player.Free (P : Player K) (t : Nat) : Prop := ∀ later, t ≤ later → P.prescribed later = none

def Player.Convex (P : Player K) : Prop :=
  ∀ (q r : Vec K) (x : K), P.prior q → P.prior r → 0 ≤ x → x ≤ 1 →
    P.prior fun j => (1 - x) * q j + x * r j

end Learning
