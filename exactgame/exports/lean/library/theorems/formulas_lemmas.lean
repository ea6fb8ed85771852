/-! From statements to the formulas that the checker reads.

A formula is built twice by the same text: of numbers, to say what it means, and of terms. -/

namespace Theorems

inductive Formula (α : Type) where
  | sign (s : Sign) (x : α) | tt | ff | and (a b : Formula α) | or (a b : Formula α)
  | forms (definition dual : Formula α) | shortcut (test short general : Formula α)
  | ex (n : Nat) (extra : Bool) (a : (Nat → α) → α → Formula α)
  | all (n : Nat) (extra : Bool) (a : (Nat → α) → α → Formula α)

/-- A function of n arguments. -/
@[reducible] def Curried (α β : Type) : Nat → Type
  | 0 => β
  | n + 1 => α → Curried α β n

def applied {α β : Type} : (n : Nat) → Curried α β n → (Nat → α) → β
  | 0, f, _ => f
  | n + 1, f, v => applied n (f (v 0)) fun i => v (i + 1)

def prepended (x : K) (v : Nat → K) : Nat → K
  | 0 => x
  | i + 1 => v i

def ForAll {β : Type} (P : β → Prop) : (n : Nat) → Curried K β n → Prop
  | 0, f => P f
  | n + 1, f => ∀ x, ForAll P n (f x)

def ForSome {β : Type} (P : β → Prop) : (n : Nat) → Curried K β n → Prop
  | 0, f => P f
  | n + 1, f => ∃ x, ForSome P n (f x)

theorem forAll_iff {β} (P : β → Prop) (n) (f : Curried K β n) :
    ForAll P n f ↔ ∀ v, P (applied n f v) := by
  induction n with
  | zero => exact ⟨fun h _ => h, fun h => h fun _ => 0⟩
  | succ n ih =>
    exact ⟨fun h v => (ih _).1 (h _) _, fun h x => (ih _).2 fun v => h (prepended x v)⟩

theorem forSome_iff {β} (P : β → Prop) (n) (f : Curried K β n) :
    ForSome P n f ↔ ∃ v, P (applied n f v) := by
  induction n with
  | zero => exact ⟨fun h => ⟨fun _ => 0, h⟩, fun ⟨_, h⟩ => h⟩
  | succ n ih =>
    exact ⟨fun ⟨x, h⟩ => ((ih _).1 h).elim fun v h => ⟨prepended x v, h⟩,
      fun ⟨v, h⟩ => ⟨v 0, (ih _).2 ⟨_, h⟩⟩⟩

namespace Formula
section
variable {α : Type} [Mul α] [Sub α] [Neg α] [OfNat α 0]

def negation : Formula α → Formula α
  | sign .pos x => sign .nonneg (-x)
  | sign .nonneg x => sign .pos (-x)
  | sign .zero x => or (sign .pos x) (or (sign .pos (-x)) ff)
  | tt => ff
  | ff => tt
  | and a b => or a.negation b.negation
  | or a b => and a.negation b.negation
  | shortcut test a b => shortcut test a.negation b.negation
  | forms a b => forms a.negation b.negation
  | ex n extra a => all n extra fun v z => (a v z).negation
  | all n extra a => ex n extra fun v z => (a v z).negation

def less (x y : α) := sign .pos (y - x)
def atMost (x y : α) := sign .nonneg (y - x)
def equal (x y : α) := sign .zero (y - x)
def both (a b : Formula α) := and a (and b tt)
def either (a b : Formula α) := or a (or b ff)
def implies (a b : Formula α) := either a.negation b
def iff (a b : Formula α) := both (implies a b) (implies b a)
def conjunction (a : Formula α) (rest : List (Formula α)) := and a (rest.foldr and tt)
def disjunction (a : Formula α) (rest : List (Formula α)) := or a (rest.foldr or ff)
def forSome (n) (f : Curried α (Formula α) n) := ex n false fun v _ => applied n f v
def forAll (n) (f : Curried α (Formula α) n) := all n false fun v _ => applied n f v

/-- f 0, ..., f (n - 1), and then the rest, as the parts of one conjunction. -/
def each (n : Nat) (f : Nat → Formula α) (rest : Formula α) : Formula α :=
  match n with
  | 0 => rest
  | n + 1 => each n f (and (f n) rest)

def oneOf (n : Nat) (f : Nat → Formula α) (rest : Formula α) : Formula α :=
  match n with
  | 0 => rest
  | n + 1 => oneOf n f (or (f n) rest)

def extreme (bound : α → α → Formula α) (terms : List α) (x : α) : Formula α :=
  both (terms.foldr (fun t => and (bound t x)) tt) (terms.foldr (fun t => or (equal x t)) ff)
def maxOf (t : α) (rest : List α) := extreme atMost (t :: rest)
def minOf (t : α) (rest : List α) := extreme (fun t x => atMost x t) (t :: rest)
def choice (test : Formula α) (a b x : α) :=
  either (both test (equal x a)) (both test.negation (equal x b))
def quotient (a b x : α) :=
  either (both (equal b 0).negation (equal (b * x) a)) (both (equal b 0) (equal x 0))

def holds (a : Formula α) := a.negation
def fails (a : Formula α) := a
def always (n) (f : Curried α (Formula α) n) := forSome n f
def naming (d f : α → Formula α) := ex 0 true fun _ x => both (d x) (f x)
def byCases (n) (f : Curried α (Formula α) n) (goal : Formula α) :=
  both (all n false fun v _ => or (applied n f v).negation (applied n f v)) goal
def byNaming (n) (f : Curried α (α → Formula α) n) (goal : Formula α) :=
  both (all n false fun v _ => ex 0 true fun _ x => applied n f v x) goal
end

def coded : Formula Term → Nat → Coded
  | sign s x, _ => .sign s x
  | tt, _ => .tt
  | ff, _ => .ff
  | and a b, c => .and (a.coded c) (b.coded c)
  | or a b, c => .or (a.coded c) (b.coded c)
  | shortcut test a b, c => .shortcut (test.coded c) (a.coded c) (b.coded c)
  | forms a b, c => .forms (a.coded c) (b.coded c)
  | ex n extra a, c =>
    .ex n extra ((a (fun i => .var (c + i)) (.var (c + n))).coded (c + n + extra.toNat))
  | all n extra a, c =>
    .all n extra ((a (fun i => .var (c + i)) (.var (c + n))).coded (c + n + extra.toNat))

/-- It holds, with each condition in both of its forms. -/
def Holds : Formula K → Prop
  | sign s x => s.Of x
  | tt => True
  | ff => False
  | and a b | forms a b => a.Holds ∧ b.Holds
  | shortcut test a b => (test.Holds → a.Holds) ∧ b.Holds
  | or a b => a.Holds ∨ b.Holds
  | ex _ _ a => ∃ v z, (a v z).Holds
  | all _ _ a => ∀ v z, (a v z).Holds

/-- It holds, with each condition as defined. -/
@[simp] def Truth : Formula K → Prop
  | sign s x => s.Of x
  | tt => True
  | ff => False
  | and a b => a.Truth ∧ b.Truth
  | or a b => a.Truth ∨ b.Truth
  | forms a _ | shortcut _ _ a => a.Truth
  | ex _ _ a => ∃ v z, (a v z).Truth
  | all _ _ a => ∀ v z, (a v z).Truth

/-- The two forms of each condition agree, unless the parts before it settle the matter. -/
@[simp] def Coherent : Formula K → Prop
  | sign _ _ | tt | ff => True
  | and a b => a.Coherent ∧ (a.Truth → b.Coherent)
  | or a b => a.Coherent ∧ (¬ a.Truth → b.Coherent)
  | shortcut test a b => b.Coherent ∧ (test.Truth → a.Coherent ∧ (a.Truth ↔ b.Truth))
  | forms a b => a.Coherent ∧ b.Coherent ∧ (a.Truth ↔ b.Truth)
  | ex _ _ a | all _ _ a => ∀ v z, (a v z).Coherent

theorem truth_of {f : Formula K} (t : f.Holds) : f.Truth := by
  induction f with
  | sign | tt | ff => exact t
  | and a b g h | or a b g h => exact t.imp g h
  | forms a b g _ => exact g t.1
  | shortcut _ _ _ _ _ h => exact h t.2
  | ex _ _ a h => exact t.elim fun v ⟨z, t⟩ => ⟨v, z, h v z t⟩
  | all _ _ a h => exact fun v z => h v z (t v z)

theorem holds_of {f : Formula K} (c : f.Coherent) (t : f.Truth) : f.Holds := by
  induction f with
  | sign | tt | ff => exact t
  | and a b g h => exact ⟨g c.1 t.1, h (c.2 t.1) t.2⟩
  | or a b g h =>
    exact (Classical.em a.Truth).imp (g c.1) fun n => h (c.2 n) (t.resolve_left n)
  | shortcut _ a b _ g h =>
    exact ⟨fun e => g (c.2 (truth_of e)).1 ((c.2 (truth_of e)).2.2 t), h c.1 t⟩
  | forms a b g h => exact ⟨g c.1 t, h c.2.1 (c.2.2.1 t)⟩
  | ex _ _ a h => exact t.elim fun v ⟨z, t⟩ => ⟨v, z, h v z (c v z) t⟩
  | all _ _ a h => exact fun v z => h v z (c v z) (t v z)

@[simp] theorem truth_negation (f : Formula K) : f.negation.Truth ↔ ¬ f.Truth := by
  induction f with
  | sign s x => cases s <;> simp only [negation, Truth, Sign.Of] <;> grind
  | _ => simp [negation, Classical.not_and_iff_not_or_not, -not_and, *]

theorem not_iff_not {a b : Prop} : (¬ a ↔ ¬ b) ↔ (a ↔ b) := by by_cases a <;> simp [*]

@[simp] theorem coherent_negation (f : Formula K) : f.negation.Coherent ↔ f.Coherent := by
  induction f with
  | sign s x => cases s <;> simp [negation]
  | forms a b g h | shortcut _ a b _ g h =>
    simp only [negation, Coherent, truth_negation, g, h, not_iff_not]
  | _ => simp [negation, *]

@[simp] theorem truth_less (x y : K) : (less x y).Truth ↔ x < y :=
  Lean.Grind.OrderedAdd.sub_pos_iff
@[simp] theorem truth_atMost (x y : K) : (atMost x y).Truth ↔ x ≤ y :=
  Lean.Grind.OrderedAdd.sub_nonneg_iff
@[simp] theorem truth_equal (x y : K) : (equal x y).Truth ↔ x = y :=
  Lean.Grind.AddCommGroup.sub_eq_zero_iff.trans eq_comm
@[simp] theorem coherent_less (x y : K) : (less x y).Coherent := trivial
@[simp] theorem coherent_atMost (x y : K) : (atMost x y).Coherent := trivial
@[simp] theorem coherent_equal (x y : K) : (equal x y).Coherent := trivial
attribute [simp] both either implies

@[simp] theorem truth_each (n f) (rest : Formula K) :
    (each n f rest).Truth ↔ (∀ i < n, (f i).Truth) ∧ rest.Truth := by
  induction n generalizing rest <;> simp [each, Nat.forall_lt_succ_right, and_assoc, *]

@[simp] theorem truth_oneOf (n f) (rest : Formula K) :
    (oneOf n f rest).Truth ↔ (∃ i < n, (f i).Truth) ∨ rest.Truth := by
  induction n generalizing rest <;> simp [oneOf, Nat.exists_lt_succ_right, or_assoc, *]

@[simp] theorem coherent_each {n f} {rest : Formula K} (h : ∀ i, (f i).Coherent) :
    (each n f rest).Coherent ↔ ((∀ i < n, (f i).Truth) → rest.Coherent) := by
  induction n generalizing rest <;> simp [each, Nat.forall_lt_succ_right, *]

theorem coherent_oneOf {n f} {rest : Formula K} (h : ∀ i, (f i).Coherent)
    (g : rest.Coherent) : (oneOf n f rest).Coherent := by
  induction n generalizing rest with
  | zero => exact g
  | succ n ih => exact ih ⟨h n, fun _ => g⟩
end Formula

/-- A statement, and a formula that says the same. -/
structure Meaning (K : Type) [OrderedField K] where
  says : Prop
  formula : Formula K
  coherent : formula.Coherent
  faithful : formula.Truth ↔ says

/-- A number, and a formula that it satisfies. -/
structure Named (K : Type) [OrderedField K] where
  number : K
  formula : K → Formula K
  valid : (formula number).Holds

/-- A statement, and a formula that would hold if it failed. -/
structure Goal (K : Type) [OrderedField K] where
  says : Prop
  formula : Formula K
  otherwise : ¬ says → formula.Holds

namespace Meaning
attribute [simp] coherent faithful

def less (x y : K) : Meaning K := ⟨x < y, .less x y, trivial, by simp⟩
def atMost (x y : K) : Meaning K := ⟨x ≤ y, .atMost x y, trivial, by simp⟩
def equal (x y : K) : Meaning K := ⟨x = y, .equal x y, trivial, by simp⟩
def tt : Meaning K := ⟨True, .tt, trivial, .rfl⟩
def ff : Meaning K := ⟨False, .ff, trivial, .rfl⟩
def negation (a : Meaning K) : Meaning K := ⟨¬ a.says, a.formula.negation, by simp, by simp⟩
def implies (a b : Meaning K) : Meaning K :=
  ⟨a.says → b.says, .implies a.formula b.formula, by simp, by simp; grind⟩
def iff (a b : Meaning K) : Meaning K :=
  ⟨a.says ↔ b.says, .iff a.formula b.formula, by simp [Formula.iff], by simp [Formula.iff]; grind⟩

def conjunction (a : Meaning K) : List (Meaning K) → Meaning K
  | [] => ⟨a.says, .and a.formula .tt, by simp, by simp⟩
  | b :: rest =>
    let c := conjunction b rest
    ⟨a.says ∧ c.says, .and a.formula c.formula, by simp, by simp⟩

def disjunction (a : Meaning K) : List (Meaning K) → Meaning K
  | [] => ⟨a.says, .or a.formula .ff, by simp, by simp⟩
  | b :: rest =>
    let c := disjunction b rest
    ⟨a.says ∨ c.says, .or a.formula c.formula, by simp, by simp⟩

def forSome (n) (f : Curried K (Meaning K) n) : Meaning K :=
  ⟨ForSome says n f, .ex n false fun v _ => (applied n f v).formula, by simp,
    ⟨fun ⟨v, _, h⟩ => (forSome_iff ..).2 ⟨v, (faithful _).1 h⟩,
      fun h => ((forSome_iff ..).1 h).elim fun v h => ⟨v, 0, (faithful _).2 h⟩⟩⟩

def forAll (n) (f : Curried K (Meaning K) n) : Meaning K :=
  ⟨ForAll says n f, .all n false fun v _ => (applied n f v).formula, by simp,
    ⟨fun h => (forAll_iff ..).2 fun v => (faithful _).1 (h v 0),
      fun h v _ => (faithful _).2 ((forAll_iff ..).1 h v)⟩⟩

theorem extreme_holds {bound} {terms : List K} {x} (g : ∀ t ∈ terms, (bound t x).Holds)
    (h : x ∈ terms) : (Formula.extreme bound terms x).Holds := by
  refine ⟨?_, ?_, trivial⟩
  · clear h
    induction terms with
    | nil => trivial
    | cons t rest ih => exact (List.forall_mem_cons.1 g).imp id ih
  · clear g
    induction h with
    | head => exact .inl ((Formula.truth_equal x x).2 rfl)
    | tail _ _ ih => exact .inr ih

noncomputable def maxOf (t : K) (rest : List K) : Named K := ⟨greatest t rest, Formula.maxOf t rest, by
  have : greatest t rest ∈ t :: rest ∧ ∀ s ∈ t :: rest, s ≤ greatest t rest := by
    induction rest generalizing t with
    | nil => simp [greatest]
    | cons y rest ih => have := ih y; clear ih; simp only [greatest, ifElse]; grind
  exact extreme_holds (fun s h => (Formula.truth_atMost _ _).2 (this.2 s h)) this.1⟩

noncomputable def minOf (t : K) (rest : List K) : Named K := ⟨least t rest, Formula.minOf t rest, by
  have : least t rest ∈ t :: rest ∧ ∀ s ∈ t :: rest, least t rest ≤ s := by
    induction rest generalizing t with
    | nil => simp [least]
    | cons y rest ih => have := ih y; clear ih; simp only [least, ifElse]; grind
  exact extreme_holds (fun s h => (Formula.truth_atMost _ _).2 (this.2 s h)) this.1⟩

noncomputable def choice (test : Meaning K) (a b : K) : Named K :=
  ⟨ifElse test.says a b, Formula.choice test.formula a b, Formula.holds_of (by simp [Formula.choice])
    (by by_cases h : test.says <;> simp [Formula.choice, ifElse, h])⟩

def quotient (a b : K) : Named K :=
  ⟨a / b, Formula.quotient a b,
    Formula.holds_of (by simp [Formula.quotient]) (by simp [Formula.quotient]; grind)⟩

def holds (a : Meaning K) : Goal K :=
  ⟨a.says, a.formula.negation, fun h => Formula.holds_of (by simp) (by simpa using h)⟩

def fails (a : Meaning K) : Goal K :=
  ⟨¬ a.says, a.formula, fun h => Formula.holds_of (by simp) (by simpa using h)⟩

def always (n) (f : Curried K (Goal K) n) : Goal K :=
  ⟨ForAll Goal.says n f, .ex n false fun v _ => (applied n f v).formula, fun h =>
    (Classical.not_forall.1 (mt (forAll_iff ..).2 h)).elim fun v h => ⟨v, 0, Goal.otherwise _ h⟩⟩

def naming (d : Named K) (f : K → Goal K) : Goal K :=
  ⟨(f d.number).says, .naming d.formula fun x => (f x).formula,
    fun h => ⟨fun _ => 0, d.number, d.valid, Goal.otherwise _ h, trivial⟩⟩

/-- A proof may split on a statement, -/
def byCases (n) (f : Curried K (Meaning K) n) (goal : Goal K) : Goal K :=
  ⟨goal.says, .both (.all n false fun v _ =>
      .or (applied n f v).formula.negation (applied n f v).formula) goal.formula,
    fun h => ⟨Formula.holds_of (by simp) (by simp; grind), goal.otherwise h, trivial⟩⟩

/-- and name a number. -/
def byNaming (n) (f : Curried K (Named K) n) (goal : Goal K) : Goal K :=
  ⟨goal.says, .both (.all n false fun v _ => .ex 0 true fun _ => (applied n f v).formula) goal.formula,
    fun h => ⟨fun v _ => ⟨v, _, (applied n f v).valid⟩, goal.otherwise h, trivial⟩⟩
end Meaning

theorem by_refutation {claim : Prop} (goal : ∀ K [OrderedField K], Goal K)
    (f : Formula Term) (p : Proof)
    (stated : (∀ K [OrderedField K], (goal K).says) = claim)
    (same : (fun K [OrderedField K] => (goal K).formula.Holds)
      = fun K [OrderedField K] => (f.coded 0).Holds ([] : List K))
    (ok : p.refutes 0 (assuming [] (f.coded 0) []) = true) : claim :=
  stated.mp fun K i => Classical.byContradiction fun h =>
    p.sound (K := K) (ρ := fun _ => 0) (met_assuming
      ⟨[], (congrFun (congrFun same K) i).mp ((goal K).otherwise h), fun _ _ => rfl⟩
      fun _ h => absurd h List.not_mem_nil) ok

/-- `rfl`, left to the kernel alone, which unfolds these definitions far faster than the elaborator. -/
elab "kernel_rfl" : tactic => Lean.Elab.Tactic.liftMetaFinishingTactic (·.refl (check := false))

end Theorems
