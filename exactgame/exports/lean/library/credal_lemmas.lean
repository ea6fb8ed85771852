/-- The weights w give a member of M. -/
abbrev CredalSet.Allows (M : CredalSet) (w : Vec Rat) : Prop :=
  IsMixture M.points w ∧ ∀ c < M.constraints, 0 ≤ dot M.points (M.C c) w

def CredalSet.belief (M : CredalSet) (w : Vec Rat) : Vec Rat := mix M.points w M.V

theorem CredalSet.Allows.has {M : CredalSet} {w : Vec Rat} (h : M.Allows w) :
    M.Has ((M.belief w).over K) :=
  ⟨w.over K, h.1.over, fun c hc => by
    have := (ofRat_le (K := K)).mpr (h.2 c hc); rwa [ofRat_zero, ofRat_dot] at this, over_mix ..⟩

/-- Entry k of V g - y C, for a gamble g on n outcomes and multipliers y. -/
def CredalSet.bound (M : CredalSet) (n : Nat) (g y : Vec Rat) (k : Nat) : Rat :=
  dot n (M.V k) g - mix M.constraints y M.C k

/-- Weak duality: at any member, g is expected to pay at least some mixture of the bounds. -/
theorem CredalSet.Has.bounded {M : CredalSet} {q : Vec K} (h : M.Has q) (n : Nat) (g y : Vec Rat)
    (hy : ∀ c < M.constraints, 0 ≤ y c) : ∃ w : Vec K, IsMixture M.points w ∧
      dot M.points w (fun k => ofRat (M.bound n g y k)) ≤ dot n (g.over K) q := by
  obtain ⟨w, hw, allowed, rfl⟩ := h
  refine ⟨w, hw, ?_⟩
  have price : 0 ≤ payoff M.constraints M.points (M.C.over K) (y.over K) w :=
    sum_nonneg fun c hc => mul_nonneg (ofRat_zero (K := K) ▸ ofRat_le.mpr (hy c hc)) (allowed c hc)
  have : dot M.points w (fun k => ofRat (M.bound n g y k)) = payoff M.points n (M.V.over K) w (g.over K)
      - dot M.points w (mix M.constraints (y.over K) (M.C.over K)) := by
    rw [payoff_by_rows, dot, dot, dot, ← sum_sub]
    refine sum_congr fun k _ => ?_
    rw [CredalSet.bound, ofRat_sub, ofRat_dot, ofRat_mix, Mat.over]; grind
  rw [payoff_by_columns] at price this
  grind

theorem CredalSet.Has.at_least {M : CredalSet} {q : Vec K} (h : M.Has q) {n : Nat} {g y : Vec Rat}
    {v : Rat} (hy : ∀ c < M.constraints, 0 ≤ y c) (hv : ∀ k < M.points, v ≤ M.bound n g y k) :
    ofRat v ≤ dot n (g.over K) q :=
  let ⟨_, hw, le⟩ := h.bounded n g y hy
  Std.le_trans (hw.le_dot fun k hk => ofRat_le.mpr (hv k hk)) le

theorem CredalSet.Has.more_than {M : CredalSet} {q : Vec K} (h : M.Has q) {n : Nat} {g y : Vec Rat}
    {v : Rat} (hy : ∀ c < M.constraints, 0 ≤ y c) (hv : ∀ k < M.points, v < M.bound n g y k) :
    ofRat v < dot n (g.over K) q := by
  obtain ⟨w, hw, le⟩ := h.bounded n g y hy
  obtain ⟨k, hk, used⟩ := hw.uses_some
  rw [← hw.dot_const (ofRat v)]
  exact Std.lt_of_lt_of_le (sum_lt (fun i hi => mul_le_mul_left (hw.1 i hi)
    (Std.le_of_lt (ofRat_lt.mpr (hv i hi)))) hk (mul_lt_mul_left used (ofRat_lt.mpr (hv k hk)))) le
