/-- p is a best reply to some belief in M, and is admissible if that is asked for. -/
def IsReplyTo (m n : Nat) (U : Mat K) (M : CredalSet) (admissible : Bool) (p : Vec K) : Prop :=
  (∃ q, M.Has q ∧ IsBestReply m n U p q) ∧ (admissible → IsAdmissible m n U p)

/-- The listed rows are exactly those that are replies by themselves. -/
def ArePureReplies (m : Nat) (isReply : Vec K → Prop) (rows : List Nat) : Prop :=
  ∀ a, a ∈ rows ↔ a < m ∧ isReply (only a)

/-- Each listed set is the support of a reply, the support of every reply lies within one of them,
and none lies within another. -/
def AreMaximalSupports (m : Nat) (isReply : Vec K → Prop) (supports : List (List Nat)) : Prop :=
  (∀ S ∈ supports, ∃ p, isReply p ∧ ∀ a, a ∈ S ↔ a < m ∧ 0 < p a) ∧
  (∀ p, isReply p → ∃ S ∈ supports, ∀ a < m, 0 < p a → a ∈ S) ∧
  supports.Pairwise fun S T => ¬ S ⊆ T ∧ ¬ T ⊆ S
