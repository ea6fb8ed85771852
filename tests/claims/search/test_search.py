"""Verdicts and counts, on claims about integers whose truth is plain."""

import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest

from exactgame import (
    CredalSet,
    Entry,
    History,
    InputError,
    Undecided,
    check_admissible,
    check_equilibrium,
    progress,
    run_entries,
    spaces,
    time_limit,
)
from exactgame.claims.claim import ClaimError, claim
from exactgame.claims.search.falsifier import falsify
from exactgame.learning.theorems.results import BoundCheck, premise_not_met
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.verdict import Verdict, combine
from proofs_checks import verify

TEN = spaces.integers(0, 9)
WIDE = spaces.integers(0, spaces.box(9, 10**6))


def search(function, space=TEN, **options):
    return falsify(claim(n=space, **options)(function), jobs=1)


def counts(verdict):
    return verdict.outcome, verdict.tried, verdict.premise_met


def test_a_finite_space_is_exhausted_and_the_premise_counted():
    verdict = search(lambda n: n * n % 4 == 0, premise=lambda n: n % 2 == 0)
    assert counts(verdict) == ("exhaustive", 10, 5)
    assert verdict
    assert "integers from 0 to 9" in verdict.scope


def test_sampling_is_never_called_proof_or_exhaustion():
    verdict = search(lambda n: n >= 0, WIDE, premise=lambda n: n % 2 == 0, samples=30)
    assert (verdict.outcome, verdict.sampled, verdict.premise_met) == ("sampled", 30, 35)
    assert str(verdict).startswith("no counterexample in 30 samples")


def test_repeated_draws_count_once():
    verdict = search(lambda n: True, premise=lambda n: n < 3, exhaustive=False)
    assert counts(verdict) == ("sampled", 10, 3)
    assert verdict.headline == "no counterexample in 3 samples"


def test_games_of_one_shape_are_told_apart():
    games = spaces.games(1, 2, (0, 1), zero_sum=True)
    assert counts(search(lambda n: True, games, exhaustive=False)) == ("sampled", 4, 4)


def test_a_derived_space_is_sampled_beyond_its_box():
    assert search(lambda n: n < 10, spaces.derived(lambda: WIDE)).outcome == "refuted"


def test_the_box_gives_its_smallest_counterexample():
    verdict = search(lambda n: n not in (4, 7))
    assert counts(verdict) == ("refuted", 5, 5)
    assert not verdict
    assert verdict.counterexample.instance == {"n": 4}
    assert verdict.certificate is None


def test_a_drawn_counterexample_shrinks_within_the_premise():
    verdict = search(lambda n: n < 500, WIDE, premise=lambda n: n >= 1234)
    assert verdict.counterexample.instance == {"n": 1234}


def test_the_seed_chooses_the_draws():
    def drawn(seed):
        seen = []
        recording = claim(n=WIDE, exhaustive=False, samples=20)(lambda n: not seen.append(n))
        falsify(recording, seed=seed, jobs=1)
        return seen

    assert drawn(1) == drawn(1) != drawn(2)


def test_a_premise_that_is_never_met_is_no_pass():
    for verdict in (
        search(lambda n: False, premise=lambda n: n > 9),
        search(lambda n: premise_not_met("too short")),
        search(lambda n: Evidence(premise_not_met("too short"))),
    ):
        assert counts(verdict) == ("premise never met", 10, 0)
        assert not verdict


def test_an_undecided_instance_is_neither_a_pass_nor_a_refutation():
    def hard(n):
        if n == 3:
            raise Undecided("too close to call")
        return n != 20

    for verdict in search(hard), search(lambda n: n != 3 or BoundCheck("undecided")):
        assert (*counts(verdict), verdict.undecided) == ("undecided", 10, 9, 1)
    assert search(hard, spaces.integers(0, 30)).counterexample.instance == {"n": 20}


def test_existence_is_proved_by_a_witness_and_never_refuted_by_a_search():
    found = search(lambda n: n * n == 49, exists=True)
    assert (found.outcome, found.witness.instance) == ("proved", {"n": 7})
    assert found.counterexample is None
    assert search(lambda n: n * n == 144, exists=True).outcome == "undecided"


def asserting(n):
    assert n != 2
    return True


@pytest.mark.parametrize(
    ("function", "premise", "message"),
    [
        (lambda n: 1 / (n - 2) != 0, None, "ZeroDivisionError"),
        (lambda n: True, lambda n: 1 / (n - 2) != 0, "the premise of"),
        (lambda n: n < 2 or None, None, "but returned None"),
        (lambda n: n < 2 or 1, None, "must return True, False"),
        (lambda n: n < 2 or [False], None, "must return True, False"),
        (lambda n: n < 2 or History([(0, 0)]), None, "must return True, False"),
        (lambda n: n < 2 or Evidence("no"), None, "must return True, False"),
        (lambda n: True, lambda n: n < 2 or None, "the premise of"),
        (lambda n: n < 2 or sys.exit(0), None, "SystemExit"),
        (asserting, None, "An assert is no verdict"),
    ],
)
def test_an_error_carries_its_instance(function, premise, message):
    with pytest.raises(ClaimError, match=message) as caught:
        search(function, premise=premise)
    assert pickle.loads(pickle.dumps(caught.value)).instance == {"n": 2}
    assert "n = 2" in str(caught.value)


def test_a_claim_that_changes_its_answer_is_an_error():
    calls = count()
    with pytest.raises(ClaimError, match="two different answers"):
        search(lambda n: next(calls) != 3)


def test_a_refutation_has_a_checked_certificate():
    @claim(game=spaces.games())
    def corner_is_an_equilibrium(game):
        check = check_equilibrium(game, [1, 0], [1, 0])
        return Evidence(check, check, check_admissible(game.A, [1, 0]))

    verdict = falsify(corner_is_an_equilibrium, jobs=1)
    assert verify(verdict.certificate).kind == "bundle"
    assert "game = Game(((" in str(verdict)
    assert pickle.loads(pickle.dumps(verdict)).certificate == verdict.certificate


def test_a_forged_certificate_is_an_error():
    @claim(game=spaces.games())
    def forged(game):
        certificate = check_equilibrium(game, [1, 0], [1, 0]).certificate
        return Evidence(False, {**certificate, "claim": {}})

    with pytest.raises(ClaimError, match="no valid certificate"):
        falsify(forged, jobs=1)


def test_progress_and_the_time_limit():
    reports = []
    with progress(lambda *report: reports.append(report)):
        search(lambda n: True)
    assert reports == [("instances", done) for done in range(10)]
    with time_limit(0):
        verdict = search(lambda n: True)
    assert counts(verdict) == ("undecided", 0, 0)
    assert "time limit" in verdict.scope


def test_a_small_search_starts_no_pool_and_leaves_no_file(tmp_path):
    script = """
import sys
from exactgame import spaces
from exactgame.claims.search import falsifier as search
from exactgame.claims.claim import claim
search.ALONE_SECONDS = 60
wide = claim(n=spaces.integers(0, spaces.box(9, 999)), samples=500)(lambda n: n < 990)
print(search.falsify(wide, jobs=2).counterexample.instance, "loky" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (run.stdout.strip(), run.stderr) == (b"{'n': 990} False", b"")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"jobs": 0}, "at least 1"),
        ({"samples": -1}, "samples"),
        ({"seed": "x"}, "seed"),
        ({"exhaustive": "no"}, "exhaustive"),
        ({"exhaustive": False, "samples": 0}, "nothing to search"),
        ({"executor": 2}, "Executor"),
        ({"scheduler": ""}, "address"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        falsify(claim(n=TEN)(lambda n: True), **options)


def test_bad_declarations():
    with pytest.raises(InputError, match="'m' has no space"):
        claim(n=TEN, premise=lambda m: True)(lambda n: True)
    with pytest.raises(InputError, match="expected a space"):
        claim(n=range(3))(lambda n: True)
    with pytest.raises(InputError, match="name each space"):
        claim(lambda n: True)
    with pytest.raises(InputError, match="under @claim"):
        falsify(lambda n: True)


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        (("proved", "proved"), "proved"),
        (("proved", "exhaustive"), "exhaustive"),
        (("sampled", "proved", "exhaustive"), "sampled"),
        (("proved", "premise never met", "sampled"), "premise never met"),
        (("sampled", "undecided"), "undecided"),
        (("undecided", "refuted", "proved"), "refuted"),
    ],
)
def test_a_conjunction_is_no_stronger_than_its_weakest_part(outcomes, expected):
    parts = [Verdict(outcome, "", tried=2, premise_met=1) for outcome in outcomes]
    assert counts(combine(parts)) == (expected, 2 * len(parts), len(parts))


@pytest.mark.parametrize("exhaustive", [True, False])
def test_an_error_in_a_derived_space_carries_the_values_before_it(exhaustive):
    broken = claim(n=TEN, m=spaces.derived(lambda n: 1 // (n - 2)))(lambda m: True)
    with pytest.raises(ClaimError, match=r"a space of .* ZeroDivisionError") as caught:
        falsify(broken, exhaustive=exhaustive, jobs=1)
    assert caught.value.instance == {"n": 2}


def test_a_derived_setting_is_sampled_beyond_its_box():
    strength = spaces.derived(lambda: spaces.one_of(spaces.box([1], [1, 5])))
    row = spaces.learners(
        "row", rule="maximality", strength=strength, prior=spaces.one_of([CredalSet.vacuous(2)])
    )
    weak = claim(row=row)(lambda row: row.model.beta == 1)
    assert falsify(weak, jobs=1).counterexample.instance["row"].model.beta == 5


def test_the_words_of_a_space_do_not_make_it_derived():
    assert search(lambda n: True, spaces.one_of(["given by hand"])).outcome == "exhaustive"


def entry_verdict(function, proof, suffice):
    entry = Entry("e", "", "", (claim(n=WIDE, samples=5)(function),), (lambda: proof,))
    (result,) = run_entries([replace(entry, proofs_suffice=suffice)], jobs=1)
    return result.verdict


def test_proofs_that_suffice_settle_an_entry_unless_a_part_fails():
    proved, open_ = Verdict("proved", "all n"), Verdict("undecided", "too hard")
    settled = entry_verdict(lambda n: True, proved, True)
    assert (settled.outcome, settled.scope, settled.premise_met) == ("proved", "all n", 15)
    assert entry_verdict(lambda n: True, proved, False).outcome == "sampled"
    assert entry_verdict(lambda n: n != 3, proved, True).outcome == "refuted"
    assert entry_verdict(lambda n: True, open_, True).outcome == "undecided"
    with pytest.raises(InputError, match="needs a proof"):
        Entry("e", "", claims=(claim(n=TEN)(lambda n: True),), proofs_suffice=True)


def test_a_scope_counts_one_round_in_the_singular():
    assert "experts over 1 round)" in search(lambda n: True, spaces.gains(2, 1, (0, 1))).scope


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"premise": lambda n: [n > 0]}, "the premise: must return True, False"),
        ({"function": lambda n: (k < 0 for k in range(n))}, "the claim: must return True, False"),
        ({"function": lambda n: Evidence([False])}, "given to Evidence: must return"),
        ({"function": lambda n: Evidence(n >= 0, n < 0)}, "False is no result"),
        ({"m": spaces.derived(lambda n: iter([n]))}, "derived: must return a value"),
    ],
)
def test_a_slip_in_a_function_is_no_verdict(changes, message):
    with pytest.raises(ClaimError, match=message):
        falsify(claim(n=spaces.integers(0, 3))(lambda n: True).vary(**changes))


def test_a_setting_is_true_or_false():
    with pytest.raises(InputError, match="exists"):
        claim(n=spaces.integers(0, 3), exists="no")(lambda n: True)
