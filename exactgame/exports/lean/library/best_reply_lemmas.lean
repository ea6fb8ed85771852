namespace Replies

/-- The weights of a belief in the set, and strictly positive weights on the outcomes. -/
structure Witness where
  weights : Vec Rat
  positive : Vec Rat

/-- `better` beats a mixture `worse` of the rows: at every belief, by the multipliers, or else by
dominance. -/
structure Refusal where
  rows : List Nat
  worse : Vec Rat
  better : Vec Rat
  multipliers : Option (Vec Rat)

inductive Case | split (row : Nat) | within (support : Nat) | refused (refusal : Nat)

variable (m n : Nat) (U : Mat Rat) (M : CredalSet) (admissible : Bool)

abbrev Best (p q : Vec Rat) : Prop :=
  ∀ b < m, quickDot n q (U b) ≤ quickDot m p fun a => quickDot n q (U a)

def Shows (w : Witness) (p : Vec Rat) : Prop :=
  IsMixture m p ∧
    (IsMixture M.points w.weights ∧ ∀ c < M.constraints, 0 ≤ quickDot M.points w.weights (M.C c)) ∧
    Best m n U p (quickMix M.points w.weights M.V) ∧
    (admissible → (∀ j < n, 0 < w.positive j) ∧ Best m n U p w.positive)

noncomputable instance (w : Witness) (p : Vec Rat) : Decidable (Shows m n U M admissible w p) :=
  inferInstanceAs (Decidable (_ ∧ _))

abbrev Beats (r : Refusal) (y : Vec Rat) : Prop :=
  (∀ c < M.constraints, 0 ≤ y c) ∧ ∀ k < M.points, quickMix M.constraints y M.C k <
    quickDot n (M.V k) fun j => quickMix m r.better U j - quickMix m r.worse U j

abbrev Exceeds (r : Refusal) : Prop :=
  (∀ j < n, quickMix m r.worse U j ≤ quickMix m r.better U j) ∧
    ∃ j < n, quickMix m r.worse U j < quickMix m r.better U j

def Refuses (r : Refusal) : Prop :=
  IsMixture m r.worse ∧ IsMixture m r.better ∧ (∀ a < m, 0 < r.worse a → a ∈ r.rows) ∧
    if r.multipliers.isSome then Beats m n U M r (r.multipliers.getD fun _ => 0)
    else admissible ∧ Exceeds m n U r

noncomputable instance (r : Refusal) : Decidable (Refuses m n U M admissible r) :=
  inferInstanceAs (Decidable (_ ∧ _))

/-- An open case stands for the supports that hold all of one list and lie within another. -/
def closes (supports : List (List Nat)) (refusals : List Refusal) :
    List Case → List (List Nat × List Nat) → Bool
  | _, [] => true
  | [], _ => false
  | .split a :: rest, (held, possible) :: pending =>
    closes supports refusals rest ((a :: held, possible) :: (held, possible.filter (· != a)) :: pending)
  | .within k :: rest, (_, possible) :: pending =>
    supports[k]?.any (fun S => possible.all (· ∈ S)) && closes supports refusals rest pending
  | .refused k :: rest, (held, _) :: pending =>
    refusals[k]?.any (fun r => r.rows.all (· ∈ held)) && closes supports refusals rest pending

variable {m n U M admissible}

theorem Best.reply {p q : Vec Rat} (h : Best m n U p q) (hp : IsMixture m p) :
    IsBestReply m n (U.over K) (p.over K) (q.over K) := by
  refine ⟨hp.over, fun t ht => ht.dot_le fun b hb => ?_⟩
  have := h b hb
  simp only [quickDot_eq, dot_comm n q] at this
  rw [← payoff_by_rows, ← ofRat_le (K := K), ofRat_payoff, ofRat_dot] at this
  exact this

theorem Shows.reply {w : Witness} {p : Vec Rat} (h : Shows m n U M admissible w p) :
    IsReplyTo m n (U.over K) M admissible (p.over K) :=
  have allowed : M.Allows w.weights := by simpa only [quickDot_eq, dot_comm _ w.weights] using h.2.1
  ⟨⟨_, allowed.has, Best.reply (by have := h.2.2.1; rwa [quickMix_eq] at this) h.1⟩, fun asked =>
    ((h.2.2.2 asked).2.reply h.1).admissible fun j hj => ofRat_pos ((h.2.2.2 asked).1 j hj)⟩

theorem Refuses.no_reply {r : Refusal} (h : Refuses m n U M admissible r) {p : Vec K}
    (reply : IsReplyTo m n (U.over K) M admissible p) (uses : ∀ a ∈ r.rows, 0 < p a) : False := by
  obtain ⟨worse, better, rows, reason⟩ := h
  obtain ⟨⟨q, hq, best⟩, filtered⟩ := reply
  have within (a) (ha : a < m) (used : 0 < r.worse.over K a) : 0 < p a :=
    uses a (rows a ha (ofRat_lt.mp (ofRat_zero (K := K) ▸ used)))
  simp only [Beats, Exceeds, quickMix_eq, quickDot_eq] at reason
  split at reason
  · have more := hq.more_than (v := 0) reason.1 fun k hk => (Rat.lt_iff_sub_pos _ _).mp (reason.2 k hk)
    have less := (isBestReply_iff.mpr ⟨worse.over, fun a ha used =>
      (isBestReply_iff.mp best).2 a ha (within a ha used)⟩).2 _ better.over
    rw [payoff_by_columns, payoff_by_columns] at less
    have difference : dot n (Vec.over (fun j => mix m r.better U j - mix m r.worse U j) K) q =
        dot n q (mix m (r.better.over K) (U.over K)) - dot n q (mix m (r.worse.over K) (U.over K)) := by
      rw [dot, dot, dot, ← sum_sub]
      exact sum_congr fun j _ => by rw [Vec.over, ofRat_sub, ofRat_mix, ofRat_mix]; grind
    rw [ofRat_zero, difference] at more
    exact Std.not_lt.mpr less (Lean.Grind.OrderedAdd.sub_pos_iff.mp more)
  · exact (Dominates.over ⟨better, reason.2⟩).not_admissible worse.over best.1 within (filtered reason.1)

theorem closes_covers {supports : List (List Nat)} {refusals : List Refusal} {cases : List Case}
    {pending : List (List Nat × List Nat)} (h : closes supports refusals cases pending) (uses : Nat → Prop)
    (refused : ∀ r ∈ refusals, ¬ ∀ a ∈ r.rows, uses a)
    (fits : ∃ case ∈ pending, (∀ a ∈ case.1, uses a) ∧ ∀ a, uses a → a ∈ case.2) :
    ∃ S ∈ supports, ∀ a, uses a → a ∈ S := by
  fun_induction closes supports refusals cases pending with
  | case1 => simp at fits
  | case2 => contradiction
  | case3 a rest held possible pending ih =>
    simp only [List.mem_cons, exists_eq_or_imp] at fits ih
    refine ih h (fits.elim (fun fit => ?_) (.inr ∘ .inr))
    by_cases used : uses a
    · exact .inl ⟨fun b hb => hb.elim (· ▸ used) (fit.1 b), fit.2⟩
    · exact .inr (.inl ⟨fit.1, fun b hb =>
        List.mem_filter.mpr ⟨fit.2 b hb, bne_iff_ne.mpr fun same => used (same ▸ hb)⟩⟩)
  | case4 k rest held possible pending ih =>
    simp only [List.mem_cons, exists_eq_or_imp, Bool.and_eq_true, Option.any_eq_true,
      List.all_eq_true, decide_eq_true_eq] at fits h
    obtain ⟨⟨S, hS, within⟩, rest⟩ := h
    exact fits.elim (fun fit => ⟨S, List.mem_of_getElem? hS, fun a ha => within a (fit.2 a ha)⟩) (ih rest)
  | case5 k rest held possible pending ih =>
    simp only [List.mem_cons, exists_eq_or_imp, Bool.and_eq_true, Option.any_eq_true,
      List.all_eq_true, decide_eq_true_eq] at fits h
    obtain ⟨⟨r, hr, holds⟩, rest⟩ := h
    exact ih rest (fits.resolve_left fun fit =>
      refused r (List.mem_of_getElem? hr) fun a ha => fit.1 a (holds a ha))

/-- Each row outside the list is refused by itself. -/
abbrev RefusesOthers (m n : Nat) (U : Mat Rat) (M : CredalSet) (admissible : Bool) (rows : List Nat)
    (refusals : List Refusal) : Prop :=
  ∀ a < m, a ∉ rows → ∃ r ∈ refusals, r.rows = [a] ∧ Refuses m n U M admissible r

theorem RefusesOthers.listed {rows : List Nat} {refusals : List Refusal} {p : Vec K} {a : Nat}
    (h : RefusesOthers m n U M admissible rows refusals)
    (reply : IsReplyTo m n (U.over K) M admissible p) (ha : a < m) (used : 0 < p a) : a ∈ rows :=
  Decidable.byContradiction fun out =>
    let ⟨_, _, alone, refuses⟩ := h a ha out
    refuses.no_reply reply (alone ▸ List.forall_mem_singleton.mpr used)

theorem pure_replies {rows : List Nat} {refusals : List Refusal}
    (others : RefusesOthers m n U M admissible rows refusals) (witnesses : List (Nat × Witness))
    (h : ∀ a ∈ rows, a < m ∧ ∃ w ∈ witnesses, w.1 = a ∧ Shows m n U M admissible w.2 (only a)) :
    ArePureReplies m (IsReplyTo m n (U.over K) M admissible) rows := fun a =>
  ⟨fun listed => let ⟨ha, _, _, _, shows⟩ := h a listed; ⟨ha, over_only (K := K) a ▸ shows.reply⟩,
    fun ⟨ha, reply⟩ => others.listed reply ha (by rw [only, if_pos rfl]; grind)⟩

abbrev HasSupport (m : Nat) (p : Vec Rat) (S : List Nat) : Prop :=
  (∀ a ∈ S, a < m ∧ 0 < p a) ∧ ∀ a < m, 0 < p a → a ∈ S

theorem maximal_supports {rows : List Nat} {alone : List Refusal} {supports : List (List Nat)}
    (others : RefusesOthers m n U M admissible rows alone)
    (witnesses : List (List Nat × Vec Rat × Witness)) (refusals : List Refusal) (cases : List Case)
    (shown : ∀ w ∈ witnesses, HasSupport m w.2.1 w.1 ∧ Shows m n U M admissible w.2.2 w.2.1)
    (refused : ∀ r ∈ refusals, Refuses m n U M admissible r)
    (h : supports = witnesses.map (·.1) ∧ closes supports refusals cases [([], rows)] ∧
      supports.Pairwise fun S T => (¬ ∀ a ∈ S, a ∈ T) ∧ ¬ ∀ a ∈ T, a ∈ S) :
    AreMaximalSupports m (IsReplyTo m n (U.over K) M admissible) supports := by
  refine ⟨fun S hS => ?_, fun p reply => ?_,
    h.2.2.imp fun apart => ⟨fun sub => apart.1 fun _ ha => sub ha, fun sub => apart.2 fun _ ha => sub ha⟩⟩
  · obtain ⟨w, hw, rfl⟩ := List.mem_map.mp (h.1 ▸ hS)
    have ⟨support, shows⟩ := shown w hw
    refine ⟨_, shows.reply, fun a => ?_⟩
    rw [Vec.over, ← ofRat_zero, ofRat_lt]
    exact ⟨support.1 a, fun used => support.2 a used.1 used.2⟩
  · obtain ⟨S, hS, within⟩ := closes_covers h.2.1 (fun a => a < m ∧ 0 < p a)
      (fun r hr uses => (refused r hr).no_reply reply fun a ha => (uses a ha).2)
      ⟨_, List.mem_singleton_self _, nofun, fun a used => others.listed reply used.1 used.2⟩
    exact ⟨S, hS, fun a ha used => within a ⟨ha, used⟩⟩

end Replies
