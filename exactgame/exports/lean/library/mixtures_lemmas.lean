instance (n : Nat) (p : Vec Rat) : Decidable (IsMixture n p) := inferInstanceAs (Decidable (_ ∧ _))

theorem payoff_by_rows (m n : Nat) (A : Mat K) (p q : Vec K) :
    payoff m n A p q = dot m p fun i => dot n (A i) q := rfl
theorem payoff_by_columns (m n : Nat) (A : Mat K) (p q : Vec K) :
    payoff m n A p q = dot n q (mix m p A) := (dot_assoc m n A p q).trans (dot_comm ..)

theorem IsMixture.dot_const {n : Nat} {p : Vec K} (hp : IsMixture n p) (c : K) :
    dot n p (fun _ => c) = c := by
  rw [dot, sum_mul_right, hp.2, Lean.Grind.Semiring.one_mul]
theorem IsMixture.dot_le {n : Nat} {p x : Vec K} {c : K} (hp : IsMixture n p)
    (h : ∀ i < n, x i ≤ c) : dot n p x ≤ c := hp.dot_const c ▸ _root_.dot_le hp.1 h
theorem IsMixture.le_dot {n : Nat} {p x : Vec K} {c : K} (hp : IsMixture n p)
    (h : ∀ i < n, c ≤ x i) : c ≤ dot n p x := hp.dot_const c ▸ _root_.dot_le hp.1 h
theorem IsMixture.uses_some {n : Nat} {p : Vec K} (hp : IsMixture n p) : ∃ i < n, 0 < p i :=
  Classical.byContradiction fun none => by
    have := @sum_le K _ n p (fun _ => 0) fun i hi => Std.not_lt.mp fun used => none ⟨i, hi, used⟩
    rw [sum_zero, show sum n p = 1 from hp.2] at this
    exact Std.not_lt.mpr this Lean.Grind.OrderedRing.zero_lt_one
theorem IsMixture.only {n a : Nat} (ha : a < n) : IsMixture n (only a : Vec K) :=
  ⟨fun _ _ => iteInduction (fun _ => Lean.Grind.OrderedRing.zero_le_one) fun _ => Std.le_refl _,
    (sum_single ha fun _ _ other => if_neg other).trans (if_pos rfl)⟩
theorem dot_only {n a : Nat} (ha : a < n) (x : Vec K) : dot n (only a) x = x a := by
  rw [dot, sum_single ha fun _ _ other => by rw [only, if_neg other, Lean.Grind.Semiring.zero_mul],
    only, if_pos rfl, Lean.Grind.Semiring.one_mul]

theorem IsMixture.over {n : Nat} {p : Vec Rat} (hp : IsMixture n p) : IsMixture n (p.over K) :=
  ⟨fun i hi => ofRat_zero (K := K) ▸ ofRat_le.mpr (hp.1 i hi),
    (ofRat_sum n p).symm.trans ((congrArg ofRat hp.2).trans ofRat_one)⟩
theorem ofRat_mix (m : Nat) (p : Vec Rat) (A : Mat Rat) (j : Nat) :
    ofRat (mix m p A j) = mix m (p.over K) (A.over K) j := ofRat_dot m p fun i => A i j
theorem over_mix (m : Nat) (p : Vec Rat) (A : Mat Rat) :
    (mix m p A).over K = mix m (p.over K) (A.over K) := funext (ofRat_mix m p A)
theorem ofRat_payoff (m n : Nat) (A : Mat Rat) (p q : Vec Rat) :
    ofRat (payoff m n A p q) = payoff m n (A.over K) (p.over K) (q.over K) := by
  rw [payoff_by_columns, payoff_by_columns, ofRat_dot, over_mix]
theorem over_only (a : Nat) : Vec.over (only a) K = only a := by
  funext i; unfold Vec.over only; split
  · exact ofRat_one
  · exact ofRat_zero

noncomputable def quickMix (m : Nat) (p : Vec Rat) (A : Mat Rat) : Vec Rat :=
  fun j => quickDot m p fun i => A i j
theorem quickMix_eq (m : Nat) (p : Vec Rat) (A : Mat Rat) : quickMix m p A = mix m p A :=
  funext fun _ => quickDot_eq ..
