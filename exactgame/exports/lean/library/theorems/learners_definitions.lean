namespace Theorems

inductive Rule where | pdm | maximality | maximin
  deriving DecidableEq

/-- A believer has a prior with k points, the rows of M, and a strength b. -/
inductive Learner (α : Type) where
  | believer (rule : Rule) (filtered : Bool) (k : Nat) (b : α) (M : Nat → Nat → α)
  | fictitious (opening : Nat)

def Learner.points {α : Type} : Learner α → Nat
  | .believer _ _ k _ _ => k
  | .fictitious _ => 1

/-- After the opposing counts c, the points bv + c. Rescaling them all changes no choice. -/
def Learner.beliefs {α : Type} [Add α] [Mul α] (c : Nat → α) : Learner α → Nat → Nat → α
  | .believer _ _ _ b M => fun i j => b * M i j + c j
  | .fictitious _ => fun _ => c

def WellFormed (n : Nat) (L : Learner K) (c : Vec K) : Prop :=
  (∀ j < n, 0 ≤ c j) ∧ match L with
    | .believer rule _ k b M => 0 < b ∧ AreMixtures k n M ∧ (rule = .pdm → ∀ j < n, 0 < M 0 j)
    | .fictitious _ => True

/-- The learner's rule allows the mixture p. -/
def Allowed (m n : Nat) (U : Mat K) (L : Learner K) (c p : Vec K) : Prop :=
  let T := atPoints n U (L.beliefs c)
  let replies := ∃ w, IsMixture L.points w ∧ IsBestReply m L.points T p w
  match L with
  | .believer rule filtered k _ _ =>
    (if rule = .maximin then OptimalStrategy m k T p else replies) ∧ (filtered → IsAdmissible m n U p)
  | .fictitious opening =>
    sum n c ≤ 0 ∧ IsMixture m p ∧ (∀ i < m, p i = only opening i) ∨ 0 < sum n c ∧ replies

def MayPlay (m n : Nat) (U : Mat K) (L : Learner K) (c : Vec K) (a : Nat) : Prop :=
  ∃ p, Allowed m n U L c p ∧ 0 < p a

def MustPlay (m n : Nat) (U : Mat K) (L : Learner K) (c : Vec K) (a : Nat) : Prop :=
  ∀ d < m, d ≠ a → ¬ MayPlay m n U L c d

def OptimalMixture (m n : Nat) (U : Mat K) (L : Learner K) (c p : Vec K) : Prop :=
  WellFormed n L c ∧ Allowed m n U L c p

def Playable (m n : Nat) (U : Mat K) (L : Learner K) (c : Vec K) (a : Nat) : Prop :=
  WellFormed n L c ∧ MayPlay m n U L c a

def Forced (m n : Nat) (U : Mat K) (L : Learner K) (c : Vec K) (a : Nat) : Prop :=
  WellFormed n L c ∧ MustPlay m n U L c a

/-- The counts after t more of the opposing move j. -/
def repeated {α : Type} [Add α] (c : Nat → α) (j : Nat) (t : α) : Nat → α :=
  fun i => if i = j then c i + t else c i

end Theorems
