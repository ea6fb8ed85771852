instance (n : Nat) (p : Vec Rat) : Decidable (IsMixture n p) := inferInstanceAs (Decidable (_ ∧ _))

theorem payoff_by_rows (m n : Nat) (A : Mat K) (p q : Vec K) :
    payoff m n A p q = dot m p fun i => dot n (A i) q := rfl
theorem payoff_by_columns (m n : Nat) (A : Mat K) (p q : Vec K) :
    payoff m n A p q = dot n q (mix m p A) := (dot_assoc m n A p q).trans (dot_comm ..)

theorem IsMixture.dot_const {n : Nat} {p : Vec K} (hp : IsMixture n p) (c : K) :
    dot n p (fun _ => c) = c := by
  have := sum_mul_right n c p; have := hp.2; grind [dot]
theorem IsMixture.dot_le {n : Nat} {p x : Vec K} {c : K} (hp : IsMixture n p)
    (h : ∀ i < n, x i ≤ c) : dot n p x ≤ c := hp.dot_const c ▸ _root_.dot_le hp.1 h
theorem IsMixture.le_dot {n : Nat} {p x : Vec K} {c : K} (hp : IsMixture n p)
    (h : ∀ i < n, c ≤ x i) : c ≤ dot n p x := hp.dot_const c ▸ _root_.dot_le hp.1 h
theorem IsMixture.uses_some {n : Nat} {p : Vec K} (hp : IsMixture n p) : ∃ i < n, 0 < p i := by
  have := @sum_le K _ n p fun _ => 0; have := sum_zero (K := K) n; have := hp.2; grind
theorem IsMixture.only {n a : Nat} (ha : a < n) : IsMixture n (only a : Vec K) :=
  ⟨by grind [_root_.only], by rw [sum_single ha] <;> grind [_root_.only]⟩
theorem dot_only {n a : Nat} (ha : a < n) (x : Vec K) : dot n (only a) x = x a := by
  rw [dot, sum_single ha] <;> grind [only]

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
