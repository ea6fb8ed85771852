namespace Theorems
open Lean.Grind

def Linear {ι : Type} (f : (ι → K) → K) : Prop := ∀ x y s, f (fun j => x j + s * y j) = f x + s * f y

theorem inverse {s : K} (h : 0 < s) : ∃ t, 0 < t ∧ t * s = 1 :=
  ⟨s⁻¹, Field.IsOrdered.inv_pos_iff.2 h, Field.inv_mul_cancel (Preorder.ne_of_gt h)⟩

theorem sum_linear (n : Nat) (s : K) {f g h : Vec K} (e : ∀ i, f i = g i + s * h i) :
    sum n f = sum n g + s * sum n h := by
  rw [← sum_mul_left, ← sum_add]; exact sum_congr fun i _ => e i

/-- Farkas' lemma, by induction as in Bartl's "A short algebraic proof of the Farkas lemma". -/
theorem farkas {ι : Type} (m : Nat) (a : Nat → (ι → K) → K) (b : (ι → K) → K)
    (ha : ∀ i, Linear (a i)) (hb : Linear b) (h : ∀ x, (∀ i < m, 0 ≤ a i x) → 0 ≤ b x) :
    ∃ w : Vec K, (∀ i < m, 0 ≤ w i) ∧ ∀ x, b x = ∑ i < m, w i * a i x := by
  induction m generalizing a b with
  | zero =>
    refine ⟨fun _ => 0, nofun, fun x => ?_⟩
    have up := h x nofun
    have down := hb x x (-2) ▸ h _ nofun
    clear h ha hb; show b x = 0; grind
  | succ m ih =>
    suffices ∃ (w : Vec K) (c : K), (∀ i < m, 0 ≤ w i) ∧ 0 ≤ c ∧
        ∀ x, b x = (∑ i < m, w i * a i x) + c * a m x by
      obtain ⟨w, c, hw, hc, e⟩ := this
      refine ⟨fun i => if i < m then w i else c, fun i _ => ?_, fun x => ?_⟩
      · dsimp only; split; exact hw i ‹_›; exact hc
      · rw [e, sum]; dsimp only; rw [if_neg (Nat.lt_irrefl m)]
        congr 1; exact sum_congr fun i hi => by rw [if_pos hi]
    by_cases fewer : ∀ x, (∀ i < m, 0 ≤ a i x) → 0 ≤ b x
    · obtain ⟨w, hw, e⟩ := ih a b ha hb fewer
      exact ⟨w, 0, hw, Std.le_refl _, fun x => by rw [e, Semiring.zero_mul, Semiring.add_zero]⟩
    simp only [Classical.not_forall] at fewer
    obtain ⟨y, hy, below⟩ := fewer
    have last : ¬ 0 ≤ a m y := fun g => below (h y (Nat.forall_lt_succ_right.2 ⟨hy, g⟩))
    obtain ⟨t, ht, one⟩ := inverse (OrderedAdd.neg_pos_iff.2 (LinearOrder.lt_of_not_le last))
    -- Project along y onto the kernel of the last function.
    have linear (f) (hf : Linear f) : Linear fun x => f x + t * a m x * f y := fun x z s => by
      dsimp only; rw [hf, ha m]; grobner
    obtain ⟨w, hw, e⟩ := ih (fun i x => a i x + t * a m x * a i y) _ (fun i => linear _ (ha i))
      (linear b hb) fun x hx => hb x y _ ▸ h _ (Nat.forall_lt_succ_right.2
        ⟨fun i hi => ha i x y _ ▸ hx i hi, Std.le_of_eq (by rw [ha m]; grobner)⟩)
    refine ⟨w, t * ((∑ i < m, w i * a i y) - b y), hw, mul_nonneg (Std.le_of_lt ht) ?_, fun x => ?_⟩
    · exact OrderedAdd.sub_nonneg_iff.2 (Std.le_trans (Std.le_of_lt (LinearOrder.lt_of_not_le below))
        (sum_nonneg fun i hi => mul_nonneg (hw i hi) (hy i hi)))
    · have := (e x).trans (sum_linear m (t * a m x) (g := fun i => w i * a i x)
        (h := fun i => w i * a i y) fun i => by grobner)
      grobner

def joined {β : Type} (m : Nat) (a b : Nat → β) (k : Nat) : β := if k < m then a k else b (k - m)

theorem joined_cases {β : Type} {P : β → Prop} {m a b} (g : ∀ i, P (a i)) (h : ∀ i, P (b i)) (k) :
    P (joined m a b k) := by unfold joined; split; exact g _; exact h _

theorem forall_split {m n} {P : Nat → Prop} (h : ∀ k < m + n, P k) :
    (∀ i < m, P i) ∧ ∀ j < n, P (m + j) := ⟨fun _ _ => h _ (by omega), fun _ _ => h _ (by omega)⟩

theorem forall_joined {β : Type} {m n} {a b : Nat → β → K} {x : β} (h : ∀ k < m + n, (0 : K) ≤ joined m a b k x) :
    (∀ i < m, 0 ≤ a i x) ∧ ∀ j < n, 0 ≤ b j x :=
  (forall_split h).imp (fun h i hi => by simpa [joined, hi] using h i hi)
    fun h j hj => by simpa [joined, Nat.not_lt.2 (Nat.le_add_right m j)] using h j hj

theorem sum_joined {β : Type} (m n) (w : Vec K) (a b : Nat → β → K) (x) :
    (∑ k < m + n, w k * joined m a b k x) = (∑ i < m, w i * a i x) + ∑ j < n, w (m + j) * b j x := by
  induction n with
  | zero => exact (sum_congr fun i (hi : i < m) => by simp [joined, hi]).trans (Semiring.add_zero _).symm
  | succ n ih =>
    rw [← Nat.add_assoc, sum, ih, sum, Semiring.add_assoc]
    simp [joined, Nat.not_lt.2 (Nat.le_add_right m n)]

theorem linear_dot {ι : Type} (n) (at_ : Nat → ι) (c : Vec K) :
    Linear fun x => dot n (fun i => x (at_ i)) c :=
  fun _ _ s => sum_linear n s fun _ => by grobner

theorem dot_scaled (n) (t : K) (x y : Vec K) : dot n (fun i => t * x i) y = t * dot n x y :=
  (sum_congr fun _ _ => Semiring.mul_assoc ..).trans (sum_mul_left ..)

theorem dot_less (n) (x y : Vec K) (c : K) : dot n x (fun i => y i - c) = dot n x y - c * sum n x := by
  have := sum_linear n (-c) (f := fun i => x i * (y i - c)) (g := fun i => x i * y i) (h := x)
    fun _ => by grobner
  unfold dot; grobner

theorem dot_difference (n) (x y z : Vec K) : dot n (fun i => x i - y i) z = dot n x z - dot n y z :=
  (sum_congr fun _ _ => by grobner).trans (sum_sub ..)

theorem mix_eq (m) (p : Vec K) (A j) : mix m p A j = dot m p fun i => A i j := rfl

theorem dot_mix (m n) (A : Mat K) (p q) : dot m p (fun i => dot n (A i) q) = dot n (mix m p A) q :=
  dot_assoc ..

theorem dot_le_dot {n} {x y w : Vec K} (hw : ∀ i < n, 0 ≤ w i) (h : ∀ i < n, x i ≤ y i) :
    dot n x w ≤ dot n y w := by rw [dot_comm, dot_comm n y]; exact dot_le hw h

/-- Weights vanish, or can be rescaled to a mixture. -/
theorem rescaled {m} {y : Vec K} (h : ∀ i < m, 0 ≤ y i) :
    (∀ x, dot m y x = 0) ∧ sum m y = 0 ∨
      ∃ t, 0 < t ∧ t * sum m y = 1 ∧ IsMixture m fun i => t * y i := by
  by_cases used : ∃ i < m, 0 < y i
  · obtain ⟨i, hi, used⟩ := used
    obtain ⟨t, ht, one⟩ := inverse (sum_zero (K := K) m ▸ sum_lt h hi used)
    exact .inr ⟨t, ht, one, fun i hi => mul_nonneg (Std.le_of_lt ht) (h i hi), (sum_mul_left ..).trans one⟩
  · have zero (i) (hi : i < m) : y i = 0 :=
      Std.le_antisymm (LinearOrder.le_of_not_lt fun g => used ⟨i, hi, g⟩) (h i hi)
    exact .inl ⟨fun x => (sum_congr fun i hi => by rw [zero i hi, Semiring.zero_mul]).trans (sum_zero m),
      (sum_congr zero).trans (sum_zero m)⟩

theorem cancel {t x : K} (ht : 0 < t) : 0 ≤ t * x ↔ 0 ≤ x := by
  rw [← Field.IsOrdered.mul_le_mul_iff_of_pos_left (b := x) ht, Semiring.mul_zero]

/-- Farkas' lemma for mixtures. -/
theorem solvable (m n) (D : Mat K) (b : Vec K)
    (h : ∀ r, IsMixture m r → (∀ j < n, 0 ≤ mix m r D j) → 0 ≤ dot m r b) :
    ∃ y : Vec K, (∀ j < n, 0 ≤ y j) ∧ ∀ i < m, dot n (D i) y ≤ b i := by
  obtain ⟨w, hw, e⟩ := farkas (m + n) (joined m (fun i x => x i) fun j x => mix m x D j) (dot m · b)
    (joined_cases (P := Linear) (fun _ _ _ _ => rfl) fun j => linear_dot m id _) (linear_dot m id b)
    fun r hr => by
      obtain ⟨hr, hD⟩ := forall_joined hr
      obtain zero | ⟨t, ht, _, mixture⟩ := rescaled hr
      · exact Std.le_of_eq (zero.1 b).symm
      · refine (cancel ht).1 (dot_scaled m t r b ▸ h _ mixture fun j hj => ?_)
        rw [mix_eq, dot_scaled]; exact (cancel ht).2 (hD j hj)
  refine ⟨fun j => w (m + j), (forall_split hw).2, fun i hi => ?_⟩
  have e := e (only i)
  simp only [sum_joined, mix_eq, dot_only hi] at e
  rw [e, dot_comm]
  have := OrderedAdd.add_le_left (sum_nonneg fun k hk => mul_nonneg ((forall_split hw).1 k hk)
    ((IsMixture.only hi).1 k hk)) (dot n (fun j => w (m + j)) (D i))
  rwa [AddCommMonoid.zero_add] at this

/-- No mixture weakly dominates x just if positive weights favour it. -/
theorem undominated_iff (m n) (U : Mat K) (x : Vec K) :
    (∀ r, IsMixture m r → (∀ j < n, x j ≤ mix m r U j) → ∀ j < n, mix m r U j ≤ x j) ↔
      ∃ q : Vec K, (∀ j < n, 0 < q j) ∧ ∀ i < m, dot n (U i) q ≤ dot n x q := by
  constructor
  · intro h
    have shifted {r} (hr : IsMixture m r) (j) : mix m r (fun i j => U i j - x j) j = mix m r U j - x j := by
      rw [mix_eq, dot_less, show sum m r = 1 from hr.2, Semiring.mul_one]; rfl
    obtain ⟨y, hy, g⟩ := solvable m n (fun i j => U i j - x j)
      (fun i => dot n (fun j => U i j - x j) fun _ => -1) fun r hr weak => by
        simp only [shifted hr, OrderedAdd.sub_nonneg_iff] at weak
        rw [dot_mix]
        refine sum_nonneg fun j hj => Std.le_of_eq ?_
        rw [shifted hr, Std.le_antisymm (weak j hj) (h r hr weak j hj)]; grobner
    refine ⟨fun j => y j - -1, fun j hj => ?_, fun i hi => ?_⟩
    · have := hy j hj; clear h g hy shifted; grind
    · have g := g i hi
      rw [dot_comm n (U i), dot_comm n x, dot_difference, dot_difference]
      rw [dot_difference, dot_difference] at g
      simp only [dot_comm n (U i), dot_comm n x] at g
      clear h hy shifted; grind only
  · intro ⟨q, hq, best⟩ r hr weak j hj
    refine LinearOrder.le_of_not_lt fun more => Preorder.not_ge_of_lt ?_ (dot_mix m n U r q ▸ hr.dot_le best)
    exact sum_lt (fun j hj => OrderedRing.mul_le_mul_of_nonneg_right (weak j hj) (Std.le_of_lt (hq j hj)))
      hj (OrderedRing.mul_lt_mul_of_pos_right more (hq j hj))

def Favoured (m n : Nat) (T : Mat K) (x : Vec K) : Prop :=
  ∃ w, IsMixture n w ∧ ∀ i < m, dot n (T i) w ≤ dot n x w

def Led (m n : Nat) (T : Mat K) (x : Vec K) : Prop :=
  ∃ r lead, IsMixture m r ∧ 0 < lead ∧ ∀ j < n, x j + lead ≤ mix m r T j

theorem Favoured.unbeaten {m n} {T : Mat K} {x} : Favoured m n T x → ¬ IsBeaten m n T x := by
  intro ⟨w, hw, best⟩ ⟨r, hr, more⟩
  obtain ⟨j, hj, used⟩ := hw.uses_some
  exact Preorder.not_ge_of_lt (sum_lt (f := fun j => x j * w j)
    (fun j hj => OrderedRing.mul_le_mul_of_nonneg_right (Std.le_of_lt (more j hj)) (hw.1 j hj))
    hj (OrderedRing.mul_lt_mul_of_pos_right (more j hj) used))
    (Std.le_trans (Std.le_of_eq (dot_mix m n T r w).symm) (hr.dot_le best))

theorem Led.beaten {m n} {T : Mat K} {x} : Led m n T x → IsBeaten m n T x :=
  fun ⟨r, _, hr, _, h⟩ => ⟨r, hr, fun j hj => by have := h j hj; clear h; grind only⟩

/-- Ville's theorem. -/
theorem ville {m n} {T : Mat K} {x} (hn : 0 < n) (h : ¬ Favoured m n T x) : Led m n T x := by
  obtain ⟨y, hy, g⟩ := solvable n m (fun j i => x j - T i j) (fun _ => -1) fun w hw best =>
    (h ⟨w, hw, fun i hi => by
      have := best i hi
      rwa [mix_eq, dot_comm, dot_difference, OrderedAdd.sub_nonneg_iff] at this⟩).elim
  obtain zero | ⟨t, ht, one, mixture⟩ := rescaled hy
  · have := g 0 hn
    rw [dot_comm, zero.1] at this
    exact (Preorder.not_ge_of_lt OrderedRing.neg_one_lt_zero this).elim
  · refine ⟨_, t, mixture, ht, fun j hj => ?_⟩
    have := mul_le_mul_left (Std.le_of_lt ht) (g j hj)
    rw [dot_comm, ← dot_scaled, dot_comm, dot_difference, dot_comm, mixture.dot_const, dot_comm] at this
    rw [mix_eq]; clear g h hy one; grind only

theorem not_led {m n} {T : Mat K} {x} (hn : 0 < n) : ¬ Led m n T x ↔ Favoured m n T x :=
  ⟨fun h => Classical.byContradiction fun g => h (ville hn g), fun h g => h.unbeaten g.beaten⟩

theorem not_beaten {m n} {T : Mat K} {x} (hn : 0 < n) : ¬ IsBeaten m n T x ↔ Favoured m n T x :=
  ⟨fun h => (not_led hn).1 fun g => h g.beaten, Favoured.unbeaten⟩

theorem has_least (x : Vec K) : ∀ n, 0 < n → ∃ k < n, ∀ j < n, x k ≤ x j
  | 1, _ => ⟨0, Nat.one_pos, fun j hj => Nat.lt_one_iff.1 hj ▸ Std.le_refl _⟩
  | n + 2, _ => by
    obtain ⟨k, hk, h⟩ := has_least x (n + 1) n.succ_pos
    obtain g | g := Std.le_total (a := x k) (b := x (n + 1))
    · exact ⟨k, by omega, Nat.forall_lt_succ_right.2 ⟨h, g⟩⟩
    · exact ⟨n + 1, by omega,
        Nat.forall_lt_succ_right.2 ⟨fun j hj => Std.le_trans g (h j hj), Std.le_refl _⟩⟩

theorem weak_duality {m n} {T : Mat K} {r w y z} (hr : IsMixture m r) (hw : IsMixture n w)
    (secured : ∀ j < n, y ≤ mix m r T j) (capped : ∀ i < m, dot n (T i) w ≤ z) : y ≤ z :=
  Std.le_trans (hw.le_dot secured) (by rw [dot_comm, ← dot_mix]; exact hr.dot_le capped)

/-- If no mixture pays more than z throughout, a belief holds every row to z. -/
theorem capped_iff {m n} {T : Mat K} {z} (hn : 0 < n) :
    ¬ IsBeaten m n T (fun _ => z) ↔ ∃ w, IsMixture n w ∧ ∀ i < m, dot n (T i) w ≤ z :=
  (not_beaten hn).trans <| exists_congr fun w => and_congr_right fun hw => by
    rw [dot_comm n _ w, hw.dot_const]

theorem secures_most_iff {m n} {T : Mat K} {x : Vec K} (hn : 0 < n) :
    (∀ r z, IsMixture m r → (∀ j < n, z ≤ mix m r T j) → ∀ j < n, z ≤ x j) ↔
      ∃ w z, (IsMixture n w ∧ ∀ i < m, dot n (T i) w ≤ z) ∧ ∀ j < n, z ≤ x j := by
  constructor
  · intro h
    obtain ⟨k, hk, least⟩ := has_least x n hn
    obtain ⟨w, hw⟩ := (capped_iff (m := m) (T := T) (z := x k) hn).1 fun ⟨r, hr, more⟩ =>
      (has_least (mix m r T) n hn).elim fun l ⟨hl, g⟩ => Preorder.not_ge_of_lt (more l hl) (h r _ hr g k hk)
    exact ⟨w, _, hw, least⟩
  · exact fun ⟨w, z, ⟨hw, capped⟩, g⟩ r y hr secured j hj =>
      Std.le_trans (weak_duality hr hw secured capped) (g j hj)

theorem in_hull_iff (k n) (V : Mat K) (x : Vec K) :
    (∃ w, IsMixture k w ∧ ∀ j < n, mix k w V j = x j) ↔
      ¬ ∃ (f : Vec K) (gap : K), 0 < gap ∧ ∀ i < k, dot n f x + gap ≤ dot n f (V i) := by
  constructor
  · intro ⟨w, hw, e⟩ ⟨f, gap, wide, h⟩
    have := hw.le_dot h
    simp only [dot_comm n f (V _), dot_mix] at this
    rw [show dot n (mix k w V) f = dot n x f from sum_congr fun j hj => by rw [e j hj], dot_comm] at this
    clear h e; grind only
  · intro h
    obtain ⟨w, hw, e⟩ := farkas (ι := Option Nat) k
      (fun i f => dot n (fun j => f j) (V i) - (dot n (fun j => f j) x + f none)) (fun f => -f none)
      (fun i f g s => by
        have a := linear_dot n some (V i) f g s
        have b := linear_dot n some x f g s
        dsimp only at a b ⊢; grobner)
      (fun _ _ _ => by grobner) fun f hf => OrderedAdd.neg_nonneg_iff.2 <| LinearOrder.le_of_not_lt
        fun wide => h ⟨fun j => f j, _, wide, fun i hi => OrderedAdd.sub_nonneg_iff.1 (hf i hi)⟩
    have e (f : Vec K) (g : K) : -g = dot k w (fun i => dot n f (V i)) - (dot n f x + g) * sum k w :=
      (e fun j => j.elim g f).trans (dot_less k w _ _)
    have one : sum k w = 1 := by have := e x 0; have := e x 1; grobner
    refine ⟨w, ⟨hw, one⟩, fun j hj => ?_⟩
    have := e (only j) 0
    simp only [dot_only hj] at this
    rw [mix_eq]; grobner

end Theorems
