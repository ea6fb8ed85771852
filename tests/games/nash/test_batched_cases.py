from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exactgame as eg
import proofs_checks
from exactgame.games.nash import batched_cases, completeness, float_faces, listing
from exactgame.games.nash.float_faces import OPEN, POSITIVE, ZERO, Faces, Polyhedron
from tests.games.nash.test_equilibria import coordination, random_game

DRAWS = {
    "ties": lambda rng: rng.randint(-1, 1),
    "integers": lambda rng: rng.randint(-99, 99),
    "doubles": lambda rng: rng.gauss(0, 1),
    "near ties": lambda rng: rng.randint(0, 3) / 10,
    "fractions": lambda rng: Fraction(rng.randint(0, 9), rng.randint(1, 9)),
    "outliers": lambda rng: rng.choice([0, 1, 2, 3, 5, -(10**400)]),
}


def games(kind, count):
    rng = Random(kind)
    for _ in range(count):
        m, n = rng.randint(1, 6), rng.randint(2, 6)
        A, B = ([[DRAWS[kind](rng) for _ in range(n)] for _ in range(m)] for _ in "AB")
        yield eg.Game(A, B, floats="binary")


def by_cases(game, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "vertex_pairs", lambda U, V, most: None)
        patch.setattr(completeness, "_FEW_CELLS", 0)
        found = eg.equilibria(game, **options)
        assert proofs_checks.verify(found.complete_certificate).claim == found.certificate["claim"]
    return found


@pytest.mark.parametrize("kind", DRAWS)
def test_agrees_with_matching_vertices(kind):
    for game in games(kind, 8):
        assert by_cases(game) == eg.equilibria(game)


def test_wrong_floats_change_nothing(monkeypatch):
    restore, noise = Faces.restore, np.random.default_rng(0)

    def careless(faces):
        faces.tables[:] += noise.normal(0, 0.05, faces.tables.shape)
        return restore(faces)

    monkeypatch.setattr(Faces, "restore", careless)
    for game in (*games("ties", 6), *games("doubles", 6)):
        assert by_cases(game) == eg.equilibria(game)


def test_rounding_the_payoffs_proves_no_false_refutation():
    unit = 2 ** (60 - float_faces._PAYOFF_BITS)
    signs = np.array([[OPEN, POSITIVE, ZERO, OPEN, OPEN]])

    def proves(table):
        polyhedron = Polyhedron(table, range(2), range(2, 5))
        return polyhedron.proves_empty(np.array([[-1, 1, 0]]), signs)[0]

    assert proves([[0, 2**59], [9 * unit, 2**59 + 9 * unit], [0, 0]])
    # Rounded down, the first two replies tie against the first weight. In truth the first leads.
    assert not proves([[unit - 1, 2**59], [0, 2**59 + 9 * unit], [0, 0]])


def test_small_integers_need_no_exact_pivots_for_their_ties(monkeypatch):
    game = random_game(0, 8, 8, 1)
    expected = eg.equilibria(game)
    monkeypatch.delattr(batched_cases.BatchedSearch, "_exactly")
    assert by_cases(game) == expected


def shorten_tasks(assign=setattr):
    assign(batched_cases, "_TASK_SECONDS", 0)
    assign(batched_cases, "_BATCH_BYTES", 20_000)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_workers_give_the_same_list(pool, monkeypatch):
    shorten_tasks(monkeypatch.setattr)
    game, tasks = random_game(0, 7, 7, 2), []

    class Counting(pool):
        def submit(self, task):
            tasks.append(task)
            return super().submit(task)

    # A worker that is not forked inherits no settings.
    with Counting(2, initializer=shorten_tasks) as executor:
        assert by_cases(game, executor=executor, jobs=2) == eg.equilibria(game)
    assert len(tasks) > 1


def test_bad_workers_are_refused():
    with pytest.raises(eg.InputError, match="jobs"):
        eg.equilibria(coordination(2), jobs=0)


def test_a_game_full_of_equilibria_goes_back_to_the_vertices(monkeypatch):
    monkeypatch.setattr(listing, "_FEW_VERTICES", 100)
    units = []
    with eg.progress(lambda unit, done: units.append(unit)):
        found = eg.equilibria(coordination(9))
    assert len(found) == len(set(found.pairs)) == 2**9 - 1
    assert 0 < units.count("cases") < len(found)


def test_a_search_by_cases_keeps_to_a_time_limit():
    def stop(unit, done):
        if unit == "cases" and done > 100:
            raise eg.errors.OutOfTime("undecided")

    with pytest.raises(eg.UnfinishedSearch, match="time limit"), eg.progress(stop):
        by_cases(random_game(0, 10, 10, 99))
