/-- Against q the rows earn x, and the mixture p earns e. -/
abbrev Earnings (m n : Nat) (U : Mat Rat) (p q x : Vec Rat) (e : Rat) : Prop :=
  IsMixture m p ∧ (∀ a < m, quickDot n q (U a) = x a) ∧ quickDot m p x = e

section
variable {m n : Nat} {U : Mat Rat} {p q x : Vec Rat} {e : Rat} (h : Earnings m n U p q x e)
include h

theorem Earnings.mixed (t : Vec K) : payoff m n (U.over K) t (q.over K) = dot m t (x.over K) :=
  sum_congr fun a ha => by rw [Vec.over, ← h.2.1 a ha, ofRat_quickDot, dot_comm]; rfl
theorem Earnings.own : payoff m n (U.over K) (p.over K) (q.over K) = ofRat e := by
  rw [h.mixed, ← ofRat_quickDot, h.2.2]
theorem Earnings.row {a : Nat} (ha : a < m) : payoff m n (U.over K) (only a) (q.over K) = ofRat (x a) := by
  rw [h.mixed, dot_only ha]; rfl

theorem Earnings.gain {a : Nat} {g : Rat} (ha : a < m ∧ x a - e = g) :
    gainBy m n (U.over K) (p.over K) (q.over K) (only a) = ofRat g := by
  rw [gainBy, h.row ha.1, h.own, ← ofRat_sub, ha.2]

theorem Earnings.regret {r : Rat} (hr : (∃ a, a < m ∧ x a - e = r) ∧ ∀ a < m, x a ≤ r + e) :
    IsRegret m n (U.over K) (p.over K) (q.over K) (ofRat r) := by
  obtain ⟨⟨a, ha⟩, most⟩ := hr
  refine ⟨⟨only a, .only ha.1, h.gain ha⟩, fun t ht => ?_⟩
  have := ht.dot_le (x := x.over K) fun a ha => ofRat_le.mpr (most a ha)
  rw [ofRat_add] at this
  rw [gainBy, h.own, h.mixed]; clear h most; grind

theorem Earnings.best_iff : IsBestReply m n (U.over K) (p.over K) (q.over K) ↔ ∀ a < m, x a ≤ e := by
  refine ⟨fun best a ha => ?_, fun most => ⟨h.1.over, fun t ht => ?_⟩⟩
  · have := best.2 _ (.only ha); rwa [h.row ha, h.own, ofRat_le] at this
  · rw [h.own, h.mixed]; exact ht.dot_le fun a ha => ofRat_le.mpr (most a ha)

theorem Earnings.only_best_iff : IsOnlyBestReply m n (U.over K) (p.over K) (q.over K) ↔
    ∀ a < m, x a < e ∨ x a = e ∧ ∀ i < m, only a i = p i := by
  have same (a i) : only a i = p.over K i ↔ only a i = p i := by rw [← over_only]; exact ofRat_eq
  refine ⟨fun best a ha => ?_, fun rows => ⟨h.1.over, fun t ht ⟨k, hk, differs⟩ => ?_⟩⟩
  · by_cases is : ∀ i < m, only a i = p i
    · refine .inr ⟨?_, is⟩
      rw [← h.2.2, quickDot_eq, ← dot_only ha x]
      exact sum_congr fun i hi => by rw [is i hi]
    · have := best.2 _ (.only ha) (by simpa [same] using is)
      rw [h.row ha, h.own, ofRat_lt] at this; exact .inl this
  rw [h.own, h.mixed, ← ht.dot_const (ofRat e)]
  by_cases worse : ∃ a < m, 0 < t a ∧ x a < e
  · obtain ⟨a, ha, used, less⟩ := worse
    exact sum_lt (fun i hi => mul_le_mul_left (ht.1 i hi)
      (ofRat_le.mpr ((rows i hi).elim Rat.le_of_lt fun eq => Std.le_of_eq eq.1))) ha
      (mul_lt_mul_left used (ofRat_lt.mpr less))
  -- Otherwise each row that t uses is p itself, so t is p.
  have is (a) (ha : a < m) (used : 0 < t a) (i) (hi : i < m) : only a i = p.over K i :=
    (same a i).mpr (((rows a ha).resolve_left fun less => worse ⟨a, ha, used, less⟩).2 i hi)
  obtain ⟨a, ha, used⟩ := ht.uses_some
  clear h rows worse same
  have others (i) (hi : i < m) (ne : i ≠ a) : t i = 0 := by
    have := is a ha used i hi; have := fun used => is i hi used i hi; have := ht.1 i hi
    clear is; grind [only]
  have := (sum_single ha others).symm.trans ht.2; have := is a ha used k hk; have := others k hk
  clear is others; grind [only]
end
