from random import Random

import pytest

import exactgame as eg
import proofs_checks
from exactgame.games.nash.cases import CaseSearch, Met
from exactgame.numbers import normalised
from tests.games.nash.test_equilibria import by_supports, coordination, profiles, random_game


def met(game):
    steps = CaseSearch(game.A.integers, game.own_payoffs("column").integers).steps()
    found = (step for step in steps if isinstance(step, Met) and step.inside)
    return sorted((normalised(step.row), normalised(step.column)) for step in found)


def proved(game):
    found = eg.equilibria(game)
    claim = proofs_checks.verify(found.complete_certificate).claim
    assert claim == found.certificate["claim"]
    return len(claim["pairs"])


def test_the_search_agrees_with_support_enumeration():
    for seed in range(12):
        game = random_game(seed, 2 + seed % 2, 3, 1)
        assert met(game) == by_supports(game.A.integers, game.B.integers)


def test_each_equilibrium_is_met_once_and_the_proof_is_accepted():
    rng = Random(0)
    for seed in range(150):
        game = random_game(seed, rng.randint(1, 6), rng.randint(1, 6), rng.choice([1, 1, 2, 50]))
        assert met(game) == profiles(eg.equilibria(game))
        assert proved(game) == len(met(game))


@pytest.mark.parametrize(
    ("game", "count"),
    [
        (eg.Game([[7]]), 1),
        (eg.Game([[1] * 5] * 4, [[2] * 5] * 4), 20),
        (eg.Game([list(range(60))], [[k % 3 for k in range(60)]]), 20),
        (eg.Game([["1/2", 0], [0, "1/3"]], [["2/7", 0], [0, "4/7"]]), 3),
        (eg.Game([[2, 4], [4, 6]], [[10**400, 0], [0, 10**400]]), 1),
        (coordination(5), 2**5 - 1),
    ],
)
def test_known_counts(game, count):
    assert proved(game) == count


def test_constant_sum_games():
    for seed in range(40):
        A = random_game(seed, 1 + seed % 5, 1 + seed % 4, 1).A
        game = eg.Game(A, [[seed - payoff for payoff in row] for row in A])
        assert proved(game) == len(met(game))
    # A search by cases would not end at this size.
    assert proved(eg.Game(random_game(0, 40, 40, 10**6).A)) == 1


def test_beaten_strategies_take_no_pivots():
    noise = random_game(0, 30, 30, 10**6)
    A = [[10**7 * r + payoff for payoff in row] for r, row in enumerate(noise.A)]
    found, units = eg.equilibria(eg.Game(A, noise.B)), []
    with eg.progress(lambda unit, done: units.append(unit)):
        proof = found.complete_certificate
    assert len(proofs_checks.verify(proof).claim["pairs"]) == 1
    assert units.count("pivots") < 300


def test_a_lopsided_game():
    assert proved(random_game(0, 4, 80, 999)) % 2 == 1


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILE_BYTES", 900), ("MAX_CONTAINERS", 90)])
def test_a_proof_that_no_file_could_hold_is_refused(limit, value, monkeypatch):
    found = eg.equilibria(random_game(0, 7, 7, 99))
    monkeypatch.setattr(proofs_checks, limit, value)
    with pytest.raises(eg.InputError, match="too large for the checker"):
        _ = found.complete_certificate


def test_the_proof_keeps_to_a_time_limit():
    found = eg.equilibria(coordination(3))
    with pytest.raises(eg.Undecided), eg.time_limit(0):
        _ = found.complete_certificate
