namespace Learning

instance {p : Side → Prop} [DecidablePred p] : Decidable (∀ side, p side) :=
  decidable_of_iff (p .row ∧ p .column) ⟨fun h side => side.casesOn h.1 h.2, fun h => ⟨h _, h _⟩⟩
instance {p : Side → Prop} [DecidablePred p] : Decidable (∃ side, p side) :=
  decidable_of_iff (¬ ∀ side, ¬ p side) (by simp)

def sides {α : Type} (row column : α) : Side → α | .row => row | .column => column

variable {G : Setting K} {D : Side → Data} {h : History} {runs : Runs Profile}

/-- The data are those of the two players. -/
def Describes (G : Setting K) (D : Side → Data) : Prop :=
  ∀ side, G.player side = (D side).over K ∧ (D side).Valid

theorem Describes.of (row : G.player .row = (D .row).over K)
    (column : G.player .column = (D .column).over K) (valid : ∀ side, (D side).Valid) :
    Describes G D := fun side => ⟨side.casesOn row column, valid side⟩

/-- The tally of the opposing moves, taken run by run. -/
def tallyOf (n : Nat) (side : Side) (runs : Runs Profile) : Tally :=
  ⟨total runs, (List.range n).map fun j => total (runs.filter (side.opposing ·.1 == j))⟩

theorem tallyOf_eq (n : Nat) (side : Side) (runs : Runs Profile) :
    tallyOf n side runs = tally n ((rounds runs).map side.opposing) := by
  simp only [tallyOf, tally, List.length_map, length_rounds]
  congr 2; funext j
  induction runs with
  | nil => rfl
  | cons run rest ih =>
    rw [rounds_cons, List.map_append, List.count_append, ← ih, List.filter_cons]
    split <;> simp_all [total, List.count_replicate]

/-- For each run, the tally before it and its segments. -/
abbrev Trail := List (Tally × List Segment)

/-- From the given tally to the `last`, the trail shows the side's moves playable. -/
noncomputable def Data.Follows (D : Data) (side : Side) (last : Tally) :
    Runs Profile → Trail → Tally → Bool
  | [], _, T => T = last
  | _ :: _, [], _ => false
  | (s, k) :: runs, (before, segments) :: trail, T =>
    before = T && D.Covers (side.own s) (side.opposing s) segments before k &&
    D.Follows side last runs trail (before.add D.n (side.opposing s) k)

theorem Data.Follows.sound {D : Data} {side : Side} {trail : Trail} {last : Tally} (valid : D.Valid)
    (follows : D.Follows side last runs trail (tally D.n (h.map side.opposing))) {t : Nat} {s : Profile}
    (made : (rounds runs)[t]? = some s) :
    (D.over K).Playable ((h ++ (rounds runs).take t).map side.opposing) (side.own s) := by
  induction runs generalizing trail h t with
  | nil => simp [rounds] at made
  | cons run runs ih =>
    obtain _ | ⟨⟨before, segments⟩, trail⟩ := trail
    · simp [Follows] at follows
    simp only [Follows, Bool.and_eq_true, decide_eq_true_eq] at follows
    obtain ⟨⟨rfl, covers⟩, rest⟩ := follows
    rw [rounds_cons] at made ⊢
    by_cases within : t < run.2
    · obtain rfl : run.1 = s := by grind
      rw [List.take_append_of_le_length (by simp; omega), List.take_replicate,
        Nat.min_eq_left (by omega)]
      simpa using Covers.sound (K := K) valid covers within
    · have := ih (h := h ++ .replicate run.2 run.1) (t := t - run.2) (trail := trail)
        (by simpa [tally_add] using rest) (by grind)
      simpa [List.take_append, Nat.min_eq_right (Nat.le_of_not_lt within)] using this

/-- Each side has a trail. It is checked a piece at a time, which bounds the memory that Lean needs. -/
def Traced (D : Side → Data) (runs : Runs Profile) (T : Side → Tally) : Prop :=
  ∀ side, ∃ last trail, (D side).Follows side last runs trail (T side)

theorem Traced.nil {T : Side → Tally} : Traced D [] T := fun side => ⟨T side, [], decide_eq_true rfl⟩

theorem Traced.piece {T : Side → Tally} (piece : Runs Profile) (trails : Side → Trail)
    (next : Side → Tally) (follows : ∀ side, (D side).Follows side (next side) piece (trails side) (T side))
    (rest : Traced D runs next) : Traced D (piece ++ runs) T := by
  intro side
  obtain ⟨last, rest⟩ := rest side
  refine ⟨last, ?_⟩
  replace follows := follows side
  generalize trails side = trail, T side = start at follows
  induction piece generalizing trail start with
  | nil => exact (of_decide_eq_true follows : start = next side) ▸ rest
  | cons run piece ih =>
    obtain _ | ⟨step, trail⟩ := trail
    · cases follows
    obtain ⟨first, later⟩ := Bool.and_eq_true_iff.mp follows
    obtain ⟨trail, later⟩ := ih _ _ later
    exact ⟨step :: trail, Bool.and_eq_true_iff.mpr ⟨first, later⟩⟩

theorem Describes.compatible {pieces : Runs Profile} (described : Describes G D)
    (traced : Traced D pieces fun side => tally (D side).n []) (same : pieces = runs) :
    G.Compatible (rounds runs) := fun t ht side => by
  obtain ⟨_, _, follows⟩ := same ▸ traced side
  rw [Setting.Playable, (described side).1]
  exact Data.Follows.sound (h := []) (described side).2 follows (List.getElem?_eq_getElem ht)

/-- The runs of the first t rounds. -/
def firstRounds : Runs Profile → Nat → Runs Profile
  | [], _ => []
  | (s, k) :: rest, t => if t = 0 then [] else (s, min t k) :: firstRounds rest (t - k)

theorem take_rounds (runs : Runs Profile) (t : Nat) :
    (rounds runs).take t = rounds (firstRounds runs t) := by
  fun_induction firstRounds runs t with
  | case1 | case2 => simp [rounds]
  | case3 => simp [rounds_cons, List.take_append, *]

theorem Describes.violation {round move : Nat} {side : Side} {playable : List Nat}
    {legal : Runs Profile} (described : Describes G D)
    (traced : Traced D legal fun side => tally (D side).n []) (T : Tally) (reasons : List Reason)
    (check : legal = firstRounds runs (round - 1) ∧ T = tallyOf (D side).n side legal ∧
      (∃ run ∈ locate runs (round - 1), side.own run.1 = move ∧ 0 < run.2) ∧
      (D side).Settles T playable reasons ∧ move ∉ playable) :
    G.FirstViolation (rounds runs) round side move playable := by
  obtain ⟨rfl, rfl, ⟨run, found, own, some⟩, settles, missing⟩ := check
  have made : (rounds runs)[round - 1]? = .some run.1 := locate_spec (i := 0) found some
  have options : G.Options ((rounds runs).take (round - 1)) side playable := fun a => by
    rw [take_rounds, Setting.Playable, (described side).1]
    exact Data.Settles.sound (described side).2 (tallyOf_eq .. ▸ settles) a
  refine ⟨fun compatible => ?_, take_rounds .. ▸ described.compatible traced rfl,
    by simp [made, own], options, missing⟩
  obtain ⟨inside, same⟩ := List.getElem?_eq_some_iff.mp made
  have := compatible _ inside side
  rw [same, own] at this
  exact missing ((options move).mp this)

end Learning
