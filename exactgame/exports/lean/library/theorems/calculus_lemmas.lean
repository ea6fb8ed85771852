/-! A checker of proofs by case splits and polynomial identities, and why it is sound. -/

namespace Theorems

inductive Term where
  | num (n : Nat) | var (i : Nat) | neg (a : Term) | add (a b : Term) | sub (a b : Term)
  | mul (a b : Term) | pow (a : Term) (n : Nat)
  | over (a : Term) (n : Nat)  -- divided by n + 1

instance {n : Nat} : OfNat Term n := ⟨.num n⟩
instance : Neg Term := ⟨.neg⟩
instance : Add Term := ⟨.add⟩
instance : Sub Term := ⟨.sub⟩
instance : Mul Term := ⟨.mul⟩
instance : NatPow Term := ⟨.pow⟩
instance : Div Term := ⟨fun a b => match b with | .num (n + 1) => .over a n | _ => 0⟩

namespace Term
open Lean.Grind

def eval (ρ : Nat → K) : Term → K
  | num n => OfNat.ofNat n
  | var i => ρ i
  | neg a => -a.eval ρ
  | add a b => a.eval ρ + b.eval ρ
  | sub a b => a.eval ρ - b.eval ρ
  | mul a b => a.eval ρ * b.eval ρ
  | pow a n => a.eval ρ ^ n
  | over a n => a.eval ρ / OfNat.ofNat (n + 1)

noncomputable def subst (σ : Nat → Term) (t : Term) : Term :=
  t.rec num σ (fun _ => neg) (fun _ _ => add) (fun _ _ => sub) (fun _ _ => mul)
    (fun _ n a => pow a n) (fun _ n a => over a n)

theorem eval_subst (ρ : Nat → K) (σ : Nat → Term) (t : Term) :
    (t.subst σ).eval ρ = t.eval fun i => (σ i).eval ρ := by
  induction t <;> simp_all [subst, eval]

/-- A term is a polynomial with integer coefficients, divided by a positive integer. -/
noncomputable def denominator (t : Term) : Nat :=
  t.rec (fun _ => 1) (fun _ => 1) (fun _ a => a) (fun _ _ => Nat.mul) (fun _ _ => Nat.mul)
    (fun _ _ => Nat.mul) (fun _ n a => Nat.pow a n) (fun _ n a => Nat.mul a n.succ)

noncomputable def scaled (n : Nat) (e : CommRing.Expr) : CommRing.Expr :=
  (Nat.beq n 1).rec (.mul (.natCast n) e) e

noncomputable def numerator (t : Term) : CommRing.Expr :=
  t.rec .natCast .var (fun _ => .neg)
    (fun a b x y => .add (scaled b.denominator x) (scaled a.denominator y))
    (fun a b x y => .sub (scaled b.denominator x) (scaled a.denominator y))
    (fun _ _ => .mul) (fun _ n x => .pow x n) (fun _ _ x => x)

attribute [local instance] Semiring.natCast

theorem numeral_pos (n : Nat) : (0 : K) < OfNat.ofNat (n + 1) := by
  rw [Semiring.ofNat_eq_natCast (n + 1)]
  exact OrderedRing.pos_natCast_of_pos _ (by omega)

theorem denominator_pos (t : Term) : 0 < t.denominator := by
  induction t with
  | num | var => exact Nat.one_pos
  | neg _ h => exact h
  | add _ _ g h | sub _ _ g h | mul _ _ g h => exact Nat.mul_pos g h
  | pow _ _ h => exact Nat.pow_pos h
  | over _ n h => exact Nat.mul_pos h n.succ_pos

theorem denote_scaled (ρ : Lean.RArray K) (n e) : (scaled n e).denote ρ = (n : K) * e.denote ρ := by
  unfold scaled
  cases h : Nat.beq n 1
  · rfl
  · rw [Nat.eq_of_beq_eq_true h, Semiring.natCast_one, Semiring.one_mul]

theorem denote_numerator (ρ : Lean.RArray K) (t : Term) :
    t.numerator.denote ρ = (t.denominator : K) * t.eval ρ.get := by
  induction t with
  | num n =>
    show (n : K) = ((1 : Nat) : K) * OfNat.ofNat n
    rw [Semiring.natCast_one, Semiring.one_mul, Semiring.ofNat_eq_natCast]
  | var i =>
    show ρ.get i = ((1 : Nat) : K) * ρ.get i
    rw [Semiring.natCast_one, Semiring.one_mul]
  | neg a h =>
    show -a.numerator.denote ρ = (a.denominator : K) * -a.eval ρ.get
    rw [h, Ring.mul_neg]
  | add a b g h =>
    show (scaled b.denominator a.numerator).denote ρ + (scaled a.denominator b.numerator).denote ρ
      = ((a.denominator * b.denominator : Nat) : K) * (a.eval ρ.get + b.eval ρ.get)
    rw [denote_scaled, denote_scaled, g, h, Semiring.natCast_mul]; grobner
  | sub a b g h =>
    show (scaled b.denominator a.numerator).denote ρ - (scaled a.denominator b.numerator).denote ρ
      = ((a.denominator * b.denominator : Nat) : K) * (a.eval ρ.get - b.eval ρ.get)
    rw [denote_scaled, denote_scaled, g, h, Semiring.natCast_mul]; grobner
  | mul a b g h =>
    show a.numerator.denote ρ * b.numerator.denote ρ
      = ((a.denominator * b.denominator : Nat) : K) * (a.eval ρ.get * b.eval ρ.get)
    rw [g, h, Semiring.natCast_mul]; grobner
  | pow a n h =>
    show a.numerator.denote ρ ^ n = ((a.denominator ^ n : Nat) : K) * a.eval ρ.get ^ n
    rw [h, Semiring.natCast_pow, CommSemiring.mul_pow]
  | over a n h =>
    show a.numerator.denote ρ = ((a.denominator * (n + 1) : Nat) : K) * (a.eval ρ.get / OfNat.ofNat (n + 1))
    have := Preorder.ne_of_gt (numeral_pos (K := K) n)
    rw [h, Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast (n + 1), Semiring.mul_assoc,
      CommSemiring.mul_comm (OfNat.ofNat (n + 1)), Field.div_mul_cancel this]

/-- Lean's own product and normal form, by recursors alone, which the kernel runs much faster. -/
noncomputable def product (p q : CommRing.Poly) : CommRing.Poly → CommRing.Poly :=
  p.rec (fun k sum => sum.combine_k (q.mulConst_k k))
    fun k m _ rest sum => rest (sum.combine_k (q.mulMon_k k m))

theorem product_eq (p q sum) : product p q sum = CommRing.Poly.mul.go q p sum := by
  induction p generalizing sum <;> simp_all [product, CommRing.Poly.mul.go]

noncomputable def expanded (e : CommRing.Expr) : CommRing.Poly :=
  e.rec .num (fun k => .num k) .num .ofVar (fun _ p => p.mulConst_k (-1))
    (fun _ _ p q => p.combine_k q) (fun _ _ p q => p.combine_k (q.mulConst_k (-1)))
    (fun _ _ p q => product p q (.num 0)) (fun a k _ => (a.pow k).toPoly_k)

@[simp] theorem expanded_eq (e : CommRing.Expr) : expanded e = e.toPoly := by
  induction e with
  | pow a k => exact CommRing.Expr.toPoly_k_eq_toPoly (a.pow k)
  | _ => simp_all [expanded, CommRing.Expr.toPoly, product_eq, CommRing.Poly.mul]

noncomputable def vanishes (t : Term) : Bool := (expanded t.numerator).beq' (.num 0)

theorem zero_of (ρ : Lean.RArray K) (t : Term) (h : t.vanishes) : t.eval ρ.get = 0 := by
  have zero : t.numerator.denote ρ = 0 :=
    CommRing.Expr.eq_of_toPoly_eq ρ t.numerator (.num 0) (by simpa [vanishes, CommRing.Expr.toPoly] using h)
  exact (Field.of_mul_eq_zero (denote_numerator ρ t ▸ zero)).resolve_left
    (Preorder.ne_of_gt (OrderedRing.pos_natCast_of_pos _ t.denominator_pos))

noncomputable def isPositive (t : Term) : Bool :=
  match (expanded t.numerator) with
  | .num k => 0 < k
  | _ => false

theorem pos_of (ρ : Lean.RArray K) (t : Term) (h : t.isPositive) : 0 < t.eval ρ.get := by
  unfold isPositive at h; split at h <;> try contradiction
  next k e =>
  have := CommRing.Expr.eq_of_toPoly_eq ρ t.numerator (.intCast k) (by simpa [CommRing.Expr.toPoly] using e)
  refine (Field.IsOrdered.mul_lt_mul_iff_of_pos_left
    (OrderedRing.pos_natCast_of_pos (R := K) _ t.denominator_pos)).1 ?_
  rw [← denote_numerator, this, Semiring.mul_zero]
  exact OrderedRing.pos_intCast_of_pos k (by simpa using h)
end Term

inductive Sign where | pos | nonneg | zero

def Sign.Of : Sign → K → Prop
  | pos, x => 0 < x
  | nonneg, x => 0 ≤ x
  | zero, x => x = 0

def Sign.times : Sign → Sign → Sign
  | pos, s => s
  | zero, _ | nonneg, zero => zero
  | nonneg, _ => nonneg

def Sign.plus : Sign → Sign → Sign
  | zero, s => s
  | pos, _ | nonneg, pos => pos
  | nonneg, _ => nonneg

theorem Sign.of_times {s t : Sign} {x y : K} (g : s.Of x) (h : t.Of y) : (s.times t).Of (x * y) := by
  open Lean.Grind in
  cases s <;> cases t <;> simp only [Of, times] at * <;> first
    | exact OrderedRing.mul_pos g h
    | exact OrderedRing.mul_nonneg (Preorder.le_of_lt g) h
    | exact OrderedRing.mul_nonneg g (Preorder.le_of_lt h)
    | exact OrderedRing.mul_nonneg g h
    | rw [g, Semiring.zero_mul]
    | rw [h, Semiring.mul_zero]

theorem Sign.of_plus {s t : Sign} {x y : K} (g : s.Of x) (h : t.Of y) : (s.plus t).Of (x + y) := by
  cases s <;> cases t <;> simp only [Of, plus] at * <;> grind

/-- A formula with numbered variables. A quantifier binds n numbers, and one more if `extra`. -/
inductive Coded where
  | sign (s : Sign) (t : Term) | tt | ff | and (a b : Coded) | or (a b : Coded)
  | forms (definition dual : Coded)
  | shortcut (test short general : Coded)  -- the short form, if the test is evident
  | ex (n : Nat) (extra : Bool) (a : Coded) | all (n : Nat) (extra : Bool) (a : Coded)

def block {α : Type} (n : Nat) (extra : Bool) (v : Nat → α) (z : α) : List α :=
  (List.range n).map v ++ bif extra then [z] else []

theorem map_block {α β : Type} (f : α → β) (n extra v z) :
    (block n extra v z).map f = block n extra (fun i => f (v i)) (f z) := by
  cases extra <;> simp [block]

def Coded.Holds (values : List K) : Coded → Prop
  | sign s t => s.Of (t.eval (entries values))
  | tt => True
  | ff => False
  | and a b | forms a b => a.Holds values ∧ b.Holds values
  | shortcut test a b => (test.Holds values → a.Holds values) ∧ b.Holds values
  | or a b => a.Holds values ∨ b.Holds values
  | ex n extra a => ∃ v z, a.Holds (values ++ block n extra v z)
  | all n extra a => ∀ v z, a.Holds (values ++ block n extra v z)

/-- A formula, and the terms that its variables stand for. -/
abbrev Hypothesis := Coded × List Term

/-- It holds at ρ, and mentions only the first c unknowns. -/
def Met (c : Nat) (ρ : Nat → K) (h : Hypothesis) : Prop :=
  ∃ values, h.1.Holds values ∧
    ∀ τ : Nat → K, (∀ i < c, τ i = ρ i) → h.2.map (Term.eval τ) = values

theorem tabulated (ρ : Nat → K) (c : Nat) : ∃ τ : Lean.RArray K, ∀ i < c, τ.get i = ρ i := by
  induction c with
  | zero => exact ⟨.leaf 0, by simp⟩
  | succ c h =>
    obtain ⟨τ, h⟩ := h
    refine ⟨.branch c τ (.leaf (ρ c)), fun i _ => ?_⟩
    simp only [Lean.RArray.get_eq_getImpl, Lean.RArray.getImpl] at h ⊢
    split
    · exact h i ‹_›
    · rw [show i = c by omega]

theorem eval_entries (τ : Nat → K) (σ : List Term) (t : Term) :
    (t.subst (entries σ)).eval τ = t.eval (entries (σ.map (Term.eval τ))) := by
  rw [Term.eval_subst]; congr 1; funext i
  simp only [entries, List.getD, List.getElem?_map]
  cases σ[i]? <;> rfl

noncomputable def Coded.evident (σ : List Term) : Coded → Bool
  | sign .pos t => (t.subst (entries σ)).isPositive
  | sign .zero t => (t.subst (entries σ)).vanishes
  | tt => true
  | and a b => a.evident σ && b.evident σ
  | or a b => a.evident σ || b.evident σ
  | _ => false

theorem Coded.of_evident (τ : Lean.RArray K) {σ} (f : Coded) (e : f.evident σ) :
    f.Holds (σ.map (Term.eval τ.get)) := by
  induction f with
  | sign s t =>
    rw [Holds, ← eval_entries]
    cases s
    · exact Term.pos_of τ _ e
    · contradiction
    · exact Term.zero_of τ _ e
  | tt => trivial
  | and a b g h => exact (Bool.and_eq_true_iff.1 e).imp g h
  | or a b g h => exact (Bool.or_eq_true_iff.1 e).imp g h
  | _ => contradiction

noncomputable def assuming (σ : List Term) : Coded → List Hypothesis → List Hypothesis
  | .tt, Γ => Γ
  | .shortcut test a b, Γ => bif test.evident σ then assuming σ a Γ else assuming σ b Γ
  | .and a b, Γ => assuming σ b (assuming σ a Γ)
  | f, Γ => (f, σ) :: Γ

theorem met_assuming {c} {ρ : Nat → K} {σ f Γ} (h : Met c ρ (f, σ)) (g : ∀ h ∈ Γ, Met c ρ h) :
    ∀ h ∈ assuming σ f Γ, Met c ρ h := by
  induction f generalizing Γ with
  | tt => exact g
  | and a b ha hb =>
    obtain ⟨v, ⟨x, y⟩, s⟩ := h
    exact hb ⟨v, y, s⟩ (ha ⟨v, x, s⟩ g)
  | shortcut test a b _ ha hb =>
    obtain ⟨v, ⟨x, y⟩, s⟩ := h
    obtain ⟨τ, same⟩ := tabulated ρ c
    unfold assuming
    cases e : test.evident σ
    · exact hb ⟨v, y, s⟩ g
    · exact ha ⟨v, x (s _ same ▸ test.of_evident τ e), s⟩ g
  | _ => exact List.forall_mem_cons.2 ⟨h, g⟩

/-- Hypotheses are counted back from the newest. -/
noncomputable def recalled (Γ : List Hypothesis) : Nat → Hypothesis :=
  Γ.rec (fun _ => (.tt, [])) fun h _ older i => i.rec h fun i _ => older i

theorem met_recalled {c} {ρ : Nat → K} {Γ} (g : ∀ h ∈ Γ, Met c ρ h) (i) :
    Met c ρ (recalled Γ i) := by
  induction Γ generalizing i with
  | nil => exact ⟨[], trivial, fun _ _ => rfl⟩
  | cons h Γ ih =>
    have g := List.forall_mem_cons.1 g
    cases i with
    | zero => exact g.1
    | succ i => exact ih g.2 i

/-- A term whose sign is evident. -/
inductive Evident where
  | given (h : Nat) | positive (n : Nat) | square (t : Term) | multiple (t : Term) (a : Evident)
  | times (a b : Evident) | plus (a b : Evident)

noncomputable def Evident.signed (Γ : List Hypothesis) : Evident → Sign × Term
  | given h => match recalled Γ h with
    | (.sign s t, σ) => (s, t.subst (entries σ))
    | _ => (.zero, 0)
  | positive n => (.pos, .num (n + 1))
  | square t => (.nonneg, .pow t 2)
  | multiple t a => match (a.signed Γ).1 with
    | .zero => (.zero, .mul t (a.signed Γ).2)
    | _ => (.zero, 0)
  | times a b => ((a.signed Γ).1.times (b.signed Γ).1, .mul (a.signed Γ).2 (b.signed Γ).2)
  | plus a b => ((a.signed Γ).1.plus (b.signed Γ).1, .add (a.signed Γ).2 (b.signed Γ).2)

theorem Evident.sound {c} {ρ τ : Nat → K} {Γ} (g : ∀ h ∈ Γ, Met c ρ h) (same : ∀ i < c, τ i = ρ i)
    (e : Evident) : (e.signed Γ).1.Of ((e.signed Γ).2.eval τ) := by
  induction e with
  | given i =>
    obtain ⟨v, holds, s⟩ := met_recalled g i
    unfold signed; split
    · next _ t σ e =>
      rw [e] at holds s
      simp only [eval_entries, s τ same]; exact holds
    · exact rfl
  | positive n => exact Term.numeral_pos n
  | square t => exact Lean.Grind.OrderedRing.sq_nonneg
  | multiple t a h =>
    unfold signed; split
    · next e =>
      rw [e] at h
      show _ * _ = (0 : K)
      rw [show (signed Γ a).2.eval τ = 0 from h, Lean.Grind.Semiring.mul_zero]
    · exact rfl
  | times a b g h => exact Sign.of_times g h
  | plus a b g h => exact Sign.of_plus g h

inductive Proof where
  | identity (e : Evident) | absurd (h : Nat) | split (h : Nat) (left right : Proof)
  | unfold (h : Nat) (dual : Bool) (next : Proof) | obtain (h : Nat) (next : Proof)
  | apply (h : Nat) (terms : List Term) (next : Proof)

noncomputable def within (c : Nat) (terms : List Term) (k : Nat) : Term :=
  (entries terms k).subst fun i => bif Nat.blt i c then .var i else 0

/-- Whether the proof refutes hypotheses about c unknowns. -/
noncomputable def Proof.refutes : Proof → Nat → List Hypothesis → Bool
  | identity e, _, Γ => match (e.signed Γ).1 with
    | .pos => (e.signed Γ).2.vanishes
    | _ => false
  | absurd h, _, Γ => match recalled Γ h with
    | (.ff, _) => true
    | _ => false
  | split h left right, c, Γ => match recalled Γ h with
    | (.or a b, σ) => left.refutes c (assuming σ a Γ) && right.refutes c (assuming σ b Γ)
    | _ => false
  | unfold h dual next, c, Γ => match recalled Γ h with
    | (.forms a b, σ) => next.refutes c (assuming σ (bif dual then b else a) Γ)
    | _ => false
  | obtain h next, c, Γ => match recalled Γ h with
    | (.ex n extra a, σ) => next.refutes (c + n + extra.toNat)
        (assuming (σ ++ block n extra (fun i => .var (c + i)) (.var (c + n))) a Γ)
    | _ => false
  | apply h terms next, c, Γ => match recalled Γ h with
    | (.all n extra a, σ) =>
      next.refutes c (assuming (σ ++ block n extra (within c terms) (within c terms n)) a Γ)
    | _ => false

theorem Proof.sound (p : Proof) {c} {ρ : Nat → K} {Γ} (g : ∀ h ∈ Γ, Met c ρ h)
    (ok : p.refutes c Γ) : False := by
  induction p generalizing c ρ Γ <;> unfold refutes at ok <;> split at ok <;> try contradiction
  next e _ positive =>
    obtain ⟨τ, same⟩ := tabulated ρ c
    have := e.sound g same
    rw [positive] at this
    exact Lean.Grind.Preorder.ne_of_gt this (Term.zero_of τ _ ok)
  all_goals (rename_i found; obtain ⟨v, holds, s⟩ := found ▸ met_recalled g _)
  next => exact holds
  next left right _ _ _ _ =>
    rw [Bool.and_eq_true] at ok
    exact holds.elim (fun h => left (met_assuming ⟨v, h, s⟩ g) ok.1)
      fun h => right (met_assuming ⟨v, h, s⟩ g) ok.2
  next dual _ next _ _ _ _ =>
    refine next (met_assuming (f := bif dual then _ else _) ⟨v, ?_, s⟩ g) ok
    cases dual
    · exact holds.1
    · exact holds.2
  next next _ n extra a σ =>
    obtain ⟨w, z, holds⟩ := holds
    let ρ' := fun i => if i < c then ρ i else if i < c + n then w (i - c) else z
    have old (τ : Nat → K) (h : ∀ i < c + n + extra.toNat, τ i = ρ' i) : ∀ i < c, τ i = ρ i :=
      fun i hi => (h i (by omega)).trans (if_pos hi)
    refine next (ρ := ρ') (met_assuming ⟨_, holds, fun τ h => ?_⟩ fun f hf => ?_) ok
    · rw [List.map_append, s τ (old τ h), map_block]
      unfold block
      congr 2
      · refine List.map_congr_left fun i hi => ?_
        have := List.mem_range.1 hi
        exact (h (c + i) (by omega)).trans (by simp [ρ', this]; omega)
      · cases extra
        · rfl
        · exact congrArg (fun x => [x]) ((h (c + n) (by simp)).trans (by simp [ρ']; omega))
    · obtain ⟨u, holds, s⟩ := g f hf
      exact ⟨u, holds, fun τ h => s τ (old τ h)⟩
  next terms _ next _ n extra a σ =>
    refine next (met_assuming ⟨_, holds (fun k => (within c terms k).eval ρ)
      ((within c terms n).eval ρ), fun τ h => ?_⟩ g) ok
    have stable (k : Nat) : (within c terms k).eval τ = (within c terms k).eval ρ := by
      simp only [within, Term.eval_subst]
      congr 1; funext i
      cases e : Nat.blt i c
      · rfl
      · exact h i (by simpa using e)
    simp only [List.map_append, s τ h, map_block, stable]

end Theorems
