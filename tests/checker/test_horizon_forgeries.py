"""Honest proofs of the kind `horizon` against all histories, and a forgery for each rule."""

from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

import exactgame as eg
from exactgame.learning.worst_cases.objectives import MEASURES
from proofs_checks import Rejected, verify
from tests.fuzz.horizon_truth import assert_horizon_holds
from tests.learning.rules.standard import drawn_rule

HUNT = eg.Game([[4, 0], [3, 2]], [[4, 3], [0, 2]])
HUNTER = eg.Learner(eg.IDM(1, eg.CredalSet.vacuous(2)))
ANY = eg.FictitiousPlayer(None)
PRECISE = eg.Learner(eg.PDM(1, ["1/2", "1/2"]))
GENERAL = eg.GeneralLearner({(0,): [1, 0]}, default=eg.CredalSet.vacuous(2))


def last_part(proof):
    if proof["problem"]["kind"] != "bundle":
        return proof
    return {"version": 1, **{k: proof[k]["parts"][-1] for k in ("problem", "claim", "evidence")}}


def drawn_prior(rng, n):
    def point():
        weights = [rng.randint(0, 2) for _ in range(n - 1)] + [1]
        return [Fraction(w, sum(weights)) for w in weights]

    cut = eg.CredalSet.trusted(n, None, [[2, -1] + [0] * (n - 2)])
    few = [eg.CredalSet([point() for _ in range(k)]) for k in (1, 1, 2)]
    return rng.choice([eg.CredalSet.vacuous(n), cut, *few])


def any_rule(rng, own, opposing):
    behaviour = rng.choice(["maximality", "maximin"]), rng.random() < 0.6
    match rng.randrange(8):
        case 0:
            return eg.Scripted([rng.randrange(own) for _ in range(3)])
        case 1:
            table = {seen: drawn_prior(rng, opposing) for seen in [(), (0,), (1, 0)]}
            return eg.GeneralLearner(table, *behaviour, default=drawn_prior(rng, opposing))
        case 2 | 3 | 4:
            return eg.Learner(
                eg.IDM(rng.choice([1, "3/2"]), drawn_prior(rng, opposing)), *behaviour
            )
    return drawn_rule(rng, opposing)


def drawn_game(rng):
    m, n = rng.choice([(2, 2), (2, 3), (3, 2)])
    entries = [[-1, 0, 1, "1/2"], [-1, 0, 1, "2/3"]]
    return eg.Game(*([[rng.choice(x) for _ in range(n)] for _ in range(m)] for x in entries))


@pytest.mark.parametrize("seed", range(35))
def test_honest_proofs_are_accepted_and_true(seed):
    rng = Random(seed)
    game, order = drawn_game(rng), rng.choice(["simultaneous", "alternating"])
    (m, n), measure = game.shape, list(MEASURES)[seed % len(MEASURES)]
    played = game, any_rule(rng, m, n), any_rule(rng, n, m)
    profile, player = (rng.randrange(m), rng.randrange(n)), rng.choice(["row", "column"])
    events = eg.Plays(profile), eg.Leaves(), eg.Leaves(profile), eg.CountReaches(player, 1, 2)
    asked = [*map(eg.Never, events), eg.Always(eg.Plays(profile))]
    for rounds in (3, 6):
        found = eg.explore(*played, rounds, asked, order=order)
        for result in found, eg.worst_case(*played, rounds, measure, order=order):
            proved = verify(last_part(result.complete_certificate))
            if rounds == 3:
                assert_horizon_holds(*played, order, proved.claim["statements"])


@pytest.mark.parametrize("order", ["simultaneous", "alternating"])
@pytest.mark.parametrize(
    "rule",
    [
        *(HUNTER, PRECISE, GENERAL, ANY, eg.Scripted([0]), eg.RegretMatcher()),
        eg.RegretMatcher(plus=True),
        eg.Learner(eg.PDM(2, ["1/4", "3/4"]), admissible=False),
        eg.Learner(eg.IDM(1, eg.CredalSet([[1, 0]])), admissible=False),
        eg.FictitiousPlayer(None, weights=[0, 1], memory=2),
        eg.FictitiousPlayer(0, weights=[0, 3], memory=3, discount="1/2"),
        eg.FictitiousPlayer(None, weights=[2, 0], discount="1/2"),
    ],
)
def test_the_checker_follows_each_rule(rule, order):
    """The explorer and the checker define the rules apart, and must count the same histories."""
    pennies, one_row = eg.Game([[1, -1], [-1, 1]]), eg.Game([[0, 0]], [[1, 2]])
    settings = (pennies, eg.RegretMatcher(), rule), (HUNT, rule, ANY), (one_row, rule, ANY)
    for played in settings:
        verify(last_part(eg.explore(*played, 5, order=order).complete_certificate))


def explored(row=HUNTER, column=HUNTER):
    asked = [
        eg.Never(eg.CountReaches("row", 1, 9)),
        eg.Sometimes(eg.CountReaches("column", 0, 2)),
        eg.Never(eg.Leaves()),
        eg.Never(eg.Leaves((1, 1))),
        eg.Sometimes(eg.Plays((0, 1))),
        eg.Always(eg.Plays((0, 0))),
    ]
    return last_part(eg.explore(HUNT, row, column, 3, asked).complete_certificate)


def worst(row=ANY, column=ANY, of="gap"):
    return last_part(eg.worst_case(HUNT, row, column, 3, of).complete_certificate)


def changed(proof, path, value):
    forged = node = deepcopy(proof)
    *way, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in way:
        node = node[key]
    node[last] = value(node[last]) if callable(value) else value
    return forged


def assert_rejected(proof, reason):
    with pytest.raises(Rejected, match=reason):
        verify(proof)


def test_what_is_said():
    start = "Over every history of simultaneous play, under any tie-break: "
    assert verify(explored()).statement == start + (
        "row 1 reaches the count 9 in no round up to 3; "
        "the first round in which column 0 reaches the count 2 is 2; "
        "the first round in which a pure equilibrium is left is 2; "
        "the first round in which (1, 1) is left is 3; "
        "the first round in which (0, 1) is played is 1; "
        "the first round in which a profile other than (0, 0) is played is 1; "
        "the first round in which (0, 0) alone is playable (openings apart) is 4; "
        "the first round in which (1, 1) alone is playable (openings apart) is 2; "
        f"their numbers are as listed, ending with {eg.count_histories(HUNT, HUNTER, HUNTER, 3)} "
        "at round 3."
    )
    # Row 1 earns 3 against column 0, where row 0 would earn 4.
    assert verify(worst(eg.Scripted([1]), eg.Scripted([0]), "row_regret")).statement == start + (
        "the worst row regret after each round is as listed, ending with 3 at round 3."
    )


def test_the_first_rounds():
    opener = eg.FictitiousPlayer(0)
    proved = verify(last_part(eg.explore(HUNT, opener, opener, 3).complete_certificate))
    assert "(0, 0) alone is playable (openings apart) is 2;" in proved.statement
    verify(eg.check_property(HUNT, ANY, ANY, 0, eg.Never(eg.Plays((0, 0)))).complete_certificate)


def test_a_state_dropped_added_or_changed():
    proof = worst(HUNTER)
    for t, states in enumerate(proof["evidence"]["states"]):
        others = set(range(max(states) + 2)) - set(states)
        lists = [set(states) - {k} for k in states] + [set(states) | {k} for k in others]
        for forged in lists + [set(states[1:]) | {k} for k in others]:
            assert_rejected(changed(proof, f"evidence.states.{t}", sorted(forged)), "states")
    assert_rejected(changed(proof, "evidence.states", lambda s: s[:-1]), "expected 3")


@pytest.mark.parametrize("measure", MEASURES)
def test_a_value_dropped_added_or_changed(measure):
    proof, path = worst(of=measure), "claim.statements.0.values"
    for t in range(3):
        for error in (Fraction(-1, 99), Fraction(1, 99)):
            forged = changed(proof, f"{path}.{t}", lambda v, e=error: str(Fraction(v) + e))
            assert_rejected(forged, "worst value is another")
    assert_rejected(changed(proof, path, lambda v: v[:-1]), "expected 2")
    assert_rejected(changed(proof, path, lambda v: [*v, v[-1]]), "expected 4")


def test_each_verdict_and_round_is_checked():
    proof = explored()
    for k, stated in enumerate(proof["claim"]["statements"][:-1]):
        path = f"claim.statements.{k}"
        fault = "event can occur" if stated["occurs"] else "event cannot occur"
        assert_rejected(changed(proof, f"{path}.occurs", not stated["occurs"]), fault)
        if stated["occurs"]:
            for step in (-1, 1):
                forged = changed(proof, f"{path}.rounds", str(int(stated["rounds"]) + step))
                assert_rejected(forged, "the event can|expected|before round 1")


def _with(**rules):
    return lambda: worst(**rules)


FORGERIES = [
    (worst, "claim.statements", [], "nothing is stated"),
    (worst, "claim.statements.0.values", [], "no round"),
    (explored, "claim.statements.8.histories", [], "no round"),
    (explored, "claim.statements.8.histories.1", "1", "another number"),
    (explored, "claim.statements.8.histories.1", "99", "another number"),
    (explored, "claim.statements.0.event.reaches.2", "0", "not positive"),
    (explored, "claim.statements.4.rounds", "0", "before round 1"),
    (explored, "claim.statements.0.rounds", lambda _: "9" * 5000, "expected 9+ rounds"),
    (explored, "evidence.row.choices", lambda c: c[1:], "not shown"),
    (explored, "evidence.row.choices", lambda c: [[n, 0] for n, _ in c], "not a best reply"),
    (explored, "evidence.row", None, "needs options"),
    (worst, "evidence.row", {}, "expected null"),
    (_with(row=PRECISE), "problem.row.beta", "0", "not positive"),
    (_with(row=PRECISE), "problem.row.prior.points.0", ["1", "0"], "admissibility needs"),
    (_with(row=eg.FictitiousPlayer(memory=1)), "problem.row.memory", "0", "memory is empty"),
    (_with(row=eg.FictitiousPlayer(memory=1)), "problem.row", lambda r: r | {"x": 1}, "keys"),
    (_with(row=eg.RegretMatcher()), "problem.row.rule", "maximin", "one of"),
    (_with(row=GENERAL), "problem.row.assessments.1.after", [], "two assessments"),
    (_with(row=GENERAL), "problem.row.assessments.1.after", [0] * 9, "no assessment"),
    (_with(row=eg.Scripted([0, 1])), "problem.row.repeat", False, "script has ended"),
]


@pytest.mark.parametrize("honest, path, value, reason", FORGERIES)
def test_forgery(honest, path, value, reason):
    verify(proof := honest())
    assert_rejected(changed(proof, path, value), reason)


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_is_of_its_player(measure):
    """Either player may be the one with more at stake."""
    small, large = [[1, 0], [0, "1/2"]], [[0, 5], ["7/3", 0]]
    for game in eg.Game(small, large), eg.Game(large, small):
        verify(last_part(eg.worst_case(game, ANY, ANY, 3, measure).complete_certificate))
