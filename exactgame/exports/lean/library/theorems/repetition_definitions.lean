namespace Theorems

/-- A fictitious player has seen something. -/
def Believing (n : Nat) (c : Vec K) : Learner K → Prop
  | .believer .. => True
  | .fictitious _ => 0 < sum n c

/-- After the rows r and the columns c, the learners R and C must repeat (a, j) for ever. -/
def Absorbed (m n : Nat) (A B : Mat K) (R C : Learner K) (r c : Vec K) (a j : Nat) : Prop :=
  WellFormed n R c ∧ WellFormed m C r ∧ Believing n c R ∧ Believing m r C ∧ ∀ t : K, 0 ≤ t →
    MustPlay m n A R (repeated c j t) a ∧ MustPlay n m (transpose B) C (repeated r a t) j

/-- In every round of each run (own move, opposing move, rounds), the move may be played. -/
def Follows (m n : Nat) (U : Mat K) (L : Learner K) (c : Vec K) : List (Nat × Nat × Nat) → Prop
  | [] => True
  | (a, j, rounds) :: later => (∀ k < rounds, MayPlay m n U L (repeated c j (OfNat.ofNat k)) a) ∧
    Follows m n U L (repeated c j (OfNat.ofNat rounds)) later

/-- `none` is a script, which may play anything. -/
def CouldPlay (m n : Nat) (U : Mat K) (runs : List (Nat × Nat × Nat)) : Option (Learner K) → Prop
  | none => True
  | some L => WellFormed n L (fun _ => 0) ∧ Follows m n U L (fun _ => 0) runs

def mirrored (runs : List (Nat × Nat × Nat)) := runs.map fun (a, j, rounds) => (j, a, rounds)

def Compatible (m n : Nat) (A B : Mat K) (R C : Option (Learner K)) (runs : List (Nat × Nat × Nat)) : Prop :=
  CouldPlay m n A runs R ∧ CouldPlay n m (transpose B) (mirrored runs) C

end Theorems
