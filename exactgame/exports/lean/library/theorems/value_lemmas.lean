namespace Theorems
open Lean.Grind

theorem Linear.sub {ι : Type} {f g : (ι → K) → K} (hf : Linear f) (hg : Linear g) :
    Linear fun x => f x - g x := fun x y s => by dsimp only; rw [hf, hg]; grobner

/-- The weights that Farkas' lemma would give if there were no saddle point. -/
theorem no_weights {m n} {A : Mat K} {a b p' q' : Vec K} {c : K} (hm : 0 < m) (hn : 0 < n)
    (ha : ∀ i < m, 0 ≤ a i) (hb : ∀ j < n, 0 ≤ b j) (hp : ∀ i < m, 0 ≤ p' i) (hq : ∀ j < n, 0 ≤ q' j)
    (e : ∀ p q v, 0 - sum m p = dot m a p + dot n b q + (dot n q' (mix m p A) - v * sum n q')
      - (dot m p' (fun i => dot n (A i) q) - v * sum m p') + c * (sum m p - sum n q)) : False := by
  have signs {k} {x y : Vec K} (g : ∀ i < k, 0 ≤ x i) (h : ∀ i < k, 0 ≤ y i) : 0 ≤ dot k x y :=
    sum_nonneg fun i hi => mul_nonneg (g i hi) (h i hi)
  have alike : sum n q' = sum m p' := by have := e p' q' 0; have := e p' q' 1; grobner
  have none : sum m p' = 0 := by
    have own := e p' q' 0
    rw [dot_mix, dot_comm n q', alike] at own
    have := signs ha hp; have := signs hb hq; have := sum_nonneg hp
    clear e signs ha hb hp hq; grind only
  have zero {k} {x : Vec K} (g : ∀ i < k, 0 ≤ x i) (h : sum k x = 0) : ∀ y, dot k x y = 0 :=
    (rescaled g).elim (·.1) fun ⟨_, _, one, _⟩ => by grobner
  have first := e (only 0) (only 0) 0
  rw [zero hp none, zero hq (alike.trans none), show sum m (only 0) = (1 : K) from (IsMixture.only hm).2,
    show sum n (only 0) = (1 : K) from (IsMixture.only hn).2] at first
  have := signs ha (IsMixture.only hm).1; have := signs hb (IsMixture.only hn).1
  clear e signs zero ha hb hp hq; grind only

/-- The minimax theorem. -/
theorem saddle {m n} (A : Mat K) (hm : 0 < m) (hn : 0 < n) : ∃ v p q,
    (IsMixture m p ∧ ∀ j < n, v ≤ mix m p A j) ∧ IsMixture n q ∧ ∀ i < m, dot n (A i) q ≤ v := by
  refine Classical.byContradiction fun none => ?_
  let P (x : Option (Nat ⊕ Nat) → K) : Vec K := fun i => x (some (.inl i))
  let Q (x : Option (Nat ⊕ Nat) → K) : Vec K := fun j => x (some (.inr j))
  have entry (k : Option (Nat ⊕ Nat)) : Linear fun x => (x k : K) := fun _ _ _ => rfl
  have sumP : Linear fun x => sum m (P x) := fun _ _ s => sum_linear m s fun _ => rfl
  have sumQ : Linear fun x => sum n (Q x) := fun _ _ s => sum_linear n s fun _ => rfl
  obtain ⟨w, hw, e⟩ := farkas (m + (n + (n + (m + (1 + 1)))))
    (joined m (fun i x => P x i) <| joined n (fun j x => Q x j) <|
      joined n (fun j x => mix m (P x) A j - x .none) <|
      joined m (fun i x => x .none - dot n (Q x) (A i)) <|
      joined 1 (fun _ x => sum m (P x) - sum n (Q x)) fun _ x => sum n (Q x) - sum m (P x))
    (fun x => 0 - sum m (P x))
    (joined_cases (P := Linear) (fun _ => entry _) <| joined_cases (P := Linear) (fun _ => entry _) <|
      joined_cases (P := Linear) (fun _ => (linear_dot m _ _).sub (entry _)) <|
      joined_cases (P := Linear) (fun _ => (entry _).sub (linear_dot n _ _)) <|
      joined_cases (P := Linear) (fun _ => sumP.sub sumQ) fun _ => sumQ.sub sumP)
    (Linear.sub (fun _ _ _ => by grobner) sumP) fun x h => by
      obtain ⟨hp, h⟩ := forall_joined h
      obtain ⟨hq, h⟩ := forall_joined h
      obtain ⟨secured, h⟩ := forall_joined h
      obtain ⟨capped, h⟩ := forall_joined h
      obtain ⟨up, down⟩ := forall_joined h
      simp only [OrderedAdd.sub_nonneg_iff] at secured capped up down ⊢
      obtain zero | ⟨t, ht, one, mixture⟩ := rescaled hp
      · exact Std.le_of_eq zero.2
      rw [Std.le_antisymm (down 0 Nat.one_pos) (up 0 Nat.one_pos)] at one
      refine (none ⟨t * x .none, _, fun j => t * Q x j, ⟨mixture, fun j hj => ?_⟩,
        ⟨fun j hj => (cancel ht).2 (hq j hj), (sum_mul_left ..).trans one⟩, fun i hi => ?_⟩).elim
      · rw [mix_eq, dot_scaled]; exact mul_le_mul_left (Std.le_of_lt ht) (secured j hj)
      · rw [dot_comm, dot_scaled]; exact mul_le_mul_left (Std.le_of_lt ht) (capped i hi)
  obtain ⟨ha, hw⟩ := forall_split hw
  obtain ⟨hb, hw⟩ := forall_split hw
  obtain ⟨hq, hw⟩ := forall_split hw
  refine no_weights (A := A) (c := w (m + (n + (n + (m + 0)))) - w (m + (n + (n + (m + (1 + 0))))))
    hm hn ha hb (forall_split hw).1 hq fun p q v => ?_
  have e := e fun k => k.elim v (Sum.elim p q)
  simp only [sum_joined] at e
  have turned (x : Vec K) : (∑ i < m, x i * (v - dot n q (A i))) = v * sum m x - dot m x fun i => dot n (A i) q := by
    rw [← sum_mul_left, dot, ← sum_sub]
    exact sum_congr fun i _ => by rw [dot_comm]; grobner
  change 0 - sum m p = dot m w p + (dot n (fun j => w (m + j)) q
    + (dot n (fun j => w (m + (n + j))) (fun j => mix m p A j - v)
    + ((∑ i < m, w (m + (n + (n + i))) * (v - dot n q (A i)))
    + ((0 + w (m + (n + (n + (m + 0)))) * (sum m p - sum n q))
    + (0 + w (m + (n + (n + (m + (1 + 0))))) * (sum n q - sum m p)))))) at e
  rw [turned, dot_less] at e
  rw [e]; clear e turned; grobner

def Formula.value {α : Type} [Add α] [Mul α] [Sub α] [Neg α] [OfNat α 0] [OfNat α 1]
    (m n : Nat) (A : Nat → Nat → α) (v : α) : Formula α :=
  both (ex m false fun p _ => secures m n A p v) <| forms
    (all m false fun p _ => implies (mixture m p) (oneOf n (fun j => atMost (mixed m A p j) v) ff))
    (ex n false fun q _ => caps m n A q v)

noncomputable def Meaning.value (m n : Nat) (A : Mat K) (h : 0 < m ∧ 0 < n := by decide) : Named K :=
  ⟨valueOf m n A, Formula.value m n A, by
    have dual (v : K) : (∀ p, IsMixture m p → ∃ j < n, mix m p A j ≤ v) ↔
        ∃ w, IsMixture n w ∧ ∀ i < m, dot n (A i) w ≤ v := by
      rw [← capped_iff h.2]; simp [IsBeaten, Std.not_lt]
    obtain ⟨v, p, q, secured, capped⟩ := saddle A h.1 h.2
    have : IsValue m n A (valueOf m n A) :=
      Classical.epsilon_spec (p := IsValue m n A) ⟨v, ⟨p, secured⟩, (dual v).2 ⟨q, capped⟩⟩
    have plain (x : Vec K) (v : K) : (Formula.oneOf n (fun j => .atMost (x j) v) .ff).Coherent :=
      Formula.coherent_oneOf (fun _ => trivial) trivial
    exact Formula.holds_of (by simp [Formula.value, -Formula.implies, dual, plain])
      (by simpa [Formula.value, -Formula.implies, IsValue] using this)⟩

end Theorems
