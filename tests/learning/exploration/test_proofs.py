"""Proofs about every history, as results, commands and studies hand them out."""

import json
import pickle

import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame import limits
from exactgame.cli.main import main
from exactgame.learning.exploration.proofs import ProofTooLarge, Statement, horizon_certificate
from proofs_checks import verify, verify_file

HUNT = eg.Game([[4, 0], [3, 2]], [[4, 3], [0, 2]])
HUNTER = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
STAYS = eg.Never(eg.Leaves((1, 1)))
STUDY = """
[game]
row_labels = ["Stag", "Hare"]
column_labels = ["Stag", "Hare"]
A = [[4, 0], [3, 2]]
B = [[4, 3], [0, 2]]
[row]
rule = "fictitious"
opening = "Stag"
[column]
rule = "fictitious"
opening = "Hare"
[[check]]
property = "worst_case"
rounds = 4
[[check]]
property = "explore"
rounds = 6
"""


class Stubborn(eg.LearningRule):
    def start(self, U):
        return 0

    def playable(self, U, state):
        return [0]

    def after(self, U, state, own, opposing):
        return 0


def test_code_and_undecided_results_have_no_proof():
    results = [
        eg.check_property(HUNT, HUNTER, HUNTER, 3, eg.Always(lambda at: True)),
        eg.check_property(HUNT, Stubborn(), HUNTER, 3, STAYS),
        eg.check_property(HUNT, HUNTER, HUNTER, 3, STAYS, max_memory=0),
        eg.worst_case(HUNT, HUNTER, HUNTER, 3, lambda at: at.gap),
        eg.worst_case(HUNT, HUNTER, HUNTER, 3, max_memory=0),
    ]
    assert [result.complete_certificate for result in results] == [None] * 5
    assert eg.strengths_certificate(HUNT, HUNTER, Stubborn(), [(0, 0)]) is None


@pytest.mark.parametrize("rounds", [0, 5])
def test_a_proof_is_a_copy_and_outlasts_pickling(rounds):
    found = eg.check_property(HUNT, *[eg.FictitiousPlayer(1)] * 2, rounds, STAYS)
    found.complete_certificate["claim"]["statements"][0]["event"]["leaves"][0] = 0
    proved = verify(pickle.loads(pickle.dumps(found)).complete_certificate)
    assert proved.statement.endswith(f"(1, 1) is left in no round up to {rounds}.")


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
@pytest.mark.parametrize("limit", ["STATES", "STEPS", "CHOICES"])
def test_a_large_proof_is_refused(monkeypatch, limit, order):
    monkeypatch.setattr(limits, f"PROVED_{limit}", 20)
    with pytest.raises(eg.InputError, match=f"over 20 {limit.lower()}.*fewer rounds"):
        _ = eg.worst_case(HUNT, HUNTER, HUNTER, 60, order=order).complete_certificate


def test_thresholds_of_many_runs_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PROVED_RUNS", 1)
    with pytest.raises(eg.InputError, match="at most 1 runs"):
        eg.strengths_certificate(HUNT, HUNTER, HUNTER, [(0, 0), (1, 1)])


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoked(command, *options, keys='never = "leave:Hare,Hare"'):
        (tmp_path / "hunt.toml").write_text(STUDY + keys)
        return CliRunner().invoke(main, [command, "hunt.toml", *options])

    return invoked


@pytest.mark.parametrize("command", ["explore", "worst-case", "check"])
def test_commands_prove_everything_when_asked(run, monkeypatch, command):
    horizon = [] if command == "check" else ["--rounds", "6"]
    assert "covers every history" not in run(command, *horizon).output
    done = run(command, *horizon, "--certificate", "proof.json")
    assert done.exit_code == 0 and "covers every history" in done.output
    assert "Over every history" in verify_file("proof.json").statement
    monkeypatch.setattr(limits, "PROVED_STATES", 2)
    done = run(command, *horizon, "--certificate", "less.json")
    assert done.exit_code == 0 and "over 2 states" in done.output
    assert "Over every history" not in verify_file("less.json").statement


@pytest.mark.parametrize(
    ("size", "options", "rounds"),
    [(100, {}, 50_000), (3, {"discount": "9/10"}, 20_000), (3, {"memory": 20_000}, 20_000)],
)
def test_a_short_proof_too_slow_to_check_is_refused_at_once(size, options, rounds):
    rule = eg.FictitiousPlayer(0, **options)
    played = eg.Game([list(range(size))] * size), rule, rule
    with pytest.raises(ProofTooLarge, match="products to check"):
        horizon_certificate(played, "simultaneous", [Statement({}, rounds)])


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
def test_a_study_checks_a_property(run, order):
    """The row player answers the opening Hare with Hare."""
    done = run("check", "--json", keys=f'never = "row:Hare=1"\norder = "{order}"')
    found = json.loads(done.output)["checks"][1]
    assert (done.exit_code, found["holds"], found["shortest"]) == (1, False, 2)


@pytest.mark.parametrize(
    "keys", ["", "never = 3", 'always = "leave"', 'never = "leave"\nsometimes = "leave"']
)
def test_a_study_states_one_event(run, keys):
    done = run("check", keys=keys)
    assert done.exit_code == 2 and "check 2" in done.output
