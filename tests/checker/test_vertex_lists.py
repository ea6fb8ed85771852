"""Proofs of complete lists: accepted as built, and rejected once the list is changed."""

import json
import pickle
import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import exactgame as eg
from exactgame import limits
from exactgame.polytopes import completeness
from proofs_checks import Rejected, verify
from tests import naive
from tests.cli.test_commands import run


def table(rng, rows, columns, low=-1, high=1):
    return [[rng.randint(low, high) for _ in range(columns)] for _ in range(rows)]


def cube(size):
    return [([s * x for x in unit], 1) for unit in naive.units(size) for s in (1, -1)]


def cross(size):
    return [(signs, 1) for signs in product((1, -1), repeat=size)]


def solutions(rng):
    size = rng.randint(1, 4)
    cuts = [(a, rng.randint(-1, 2)) for a in table(rng, rng.randint(0, 4), size)]
    planes = [(a, rng.randint(0, 1)) for a in table(rng, rng.randrange(2), size)]
    return eg.Polytope.from_inequalities(rng.choice([cube, cross])(size) + cuts, planes)


def hull(rng):
    return eg.Polytope.from_vertices(table(rng, rng.randint(1, 9), rng.randint(1, 3), -2, 2))


def credal_set(rng, size=None):
    size = size or rng.randint(2, 4)
    points = [[Fraction(x, sum(row)) for x in row] for row in table(rng, size + 2, size, 1, 3)]
    rows = table(rng, rng.randint(1, 3), size, 0, 2)
    bounded = eg.CredalSet.from_inequalities(rows, [naive.dot(row, points[0]) for row in rows])
    ends = [list(map(end, zip(*points))) for end in (min, max)]
    sets = [bounded, eg.CredalSet(points), eg.CredalSet(points) & bounded]
    sets += [eg.CredalSet.vacuous(size), eg.CredalSet.from_intervals(*ends)]
    return rng.choice([*sets, eg.CredalSet.contaminated(points[0], "1/3")])


def correlated(rng):
    shape = rng.randint(1, 3), 2
    game = eg.Game(table(rng, *shape), table(rng, *shape))
    return eg.correlated_polytope(game, coarse=rng.random() < 0.5)


def optimal(rng):
    return eg.optimal_strategies(eg.Game(table(rng, rng.randint(1, 5), rng.randint(1, 5))))


def maximin(rng):
    size = rng.randint(2, 4)
    return eg.maximin(table(rng, rng.randint(2, 5), size, 0, 1), credal_set(rng, size))


def changed_lists(points):
    for k in {0, len(points) - 1} if points else ():
        others = points[:k] + points[k + 1 :]
        middle = [str((Fraction(x) + Fraction(y)) / 2) for x, y in zip(points[k], points[k - 1])]
        yield others
        yield [*points, points[k]]
        if others:
            yield [*points, middle]
            yield [*points[:k], middle, *points[k + 1 :]]


@pytest.mark.parametrize("draw", [solutions, hull, credal_set, correlated, optimal, maximin])
def test_just_the_true_list_is_accepted(draw):
    for seed in range(40):
        proof = json.loads(json.dumps(draw(random.Random(seed)).complete_certificate))
        verify(proof)
        for key in {"vertices", "rows", "columns"} & proof["claim"].keys():
            for points in changed_lists(proof["claim"][key]):
                with pytest.raises(Rejected):
                    verify(proof | {"claim": proof["claim"] | {key: points}})


@pytest.mark.parametrize(
    ("rows", "count", "side"), [(cube(6), 64, "cuts"), (cross(6), 12, "vertices")]
)
def test_a_cube_and_its_dual_need_equally_few_simplices(rows, count, side):
    proof = eg.Polytope.from_inequalities(rows).complete_certificate
    assert len(verify(proof).claim["vertices"]) == count
    assert proof["evidence"]["simplices_of"] == side
    assert sum(map(len, proof["evidence"]["simplices"])) == 64


def test_no_triangulation_proves_a_list_that_lacks_a_vertex(monkeypatch):
    monkeypatch.setattr(completeness, "modulus_for", lambda rows, rank: 2**61 - 1)
    monkeypatch.setattr(completeness, "_cancelling", lambda cuts: [1] * len(cuts))
    tried = 0
    for rng in map(random.Random, range(150)):
        polytope = solutions(rng)
        if len(vertices := list(polytope.vertices)) > 1:
            vertices.pop(rng.randrange(len(vertices)))
            vars(polytope)["vertices"], tried = tuple(vertices), tried + 1
            with pytest.raises(Rejected):
                verify(polytope.complete_certificate)
    assert tried > 50


def test_degenerate_intervals_need_no_simplices():
    proof = eg.CredalSet.from_intervals(None, ["1/5"] * 10).complete_certificate
    assert proof["evidence"] == {}
    assert len(verify(proof).claim["vertices"]) == comb(10, 5)


@pytest.mark.parametrize(
    ("polytope", "words"),
    [
        (eg.Polytope.from_inequalities([([1, 0], 0), ([-1, 0], -1)]), "empty"),
        (eg.Polytope.from_inequalities([], [([0], 1)]), "empty"),
        (eg.Polytope.from_vertices([], coordinates=2), "empty"),
        (eg.Polytope.from_inequalities([], coordinates=0), "one listed point"),
        (eg.Polytope.from_vertices([[]]), "one listed point"),
        (eg.Polytope.from_inequalities([([1, 1], 0), ([-1, 0], 0), ([0, -1], 0)]), "one listed"),
        (eg.correlated_polytope(eg.Game([[1, 0], [0, 1]])), "correlated equilibria is the one"),
    ],
)
def test_the_smallest_sets_also_after_pickling(polytope, words):
    assert words in verify(pickle.loads(pickle.dumps(polytope)).complete_certificate).statement


@pytest.mark.parametrize("limit", ["VERTEX_PRODUCTS", "SIMPLEX_ENTRIES"])
def test_a_proof_too_large_is_refused(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(eg.InputError, match="no vertex is missing"):
        _ = eg.Polytope.from_inequalities(cube(4)).complete_certificate


def test_a_list_too_long_for_a_file_is_refused_before_it_is_written():
    point = (Fraction(1, 3**70),) * 20  # 780 characters
    assert len(completeness.points_json([point] * 300)) == 300
    with pytest.raises(eg.InputError, match="a file of more than"):
        completeness.points_json([point] * 400_000)


def test_mixed_hurwicz_needs_no_listing(monkeypatch):
    monkeypatch.delattr("proofs_checks.beliefs.listing.vertices")
    for rng in map(random.Random, range(30)):
        U, M = table(rng, 3, 3, 0, 5), credal_set(rng, 3)
        verify(eg.decide(U, M, "hurwicz", optimism="1/3", mixed=True).certificate)


def test_previsions_are_the_extremes_over_the_vertices():
    for rng in map(random.Random, range(40)):
        model, counts = eg.IDM("3/2", credal_set(rng, 3)), table(rng, 1, 3, 0, 4)[0]
        gamble = [Fraction(rng.randint(-5, 5), rng.randint(1, 3)) for _ in range(3)]
        for seen, M in ((None, model.credal_set), (counts, model.update(counts).credal_set)):
            found, means = model.prevision(gamble, seen), [naive.dot(gamble, q) for q in M.vertices]
            assert (found.lower, found.upper) == (min(means), max(means))
            assert found.lower_belief in M
            assert found.upper_belief in M
            claim = verify(pickle.loads(pickle.dumps(found)).certificate).claim
            assert claim == {"lower": str(min(means)), "upper": str(max(means))}


def test_previsions_go_by_label():
    found = eg.IDM(1, eg.CredalSet.vacuous(2)).prevision({"b": 1, "a": 0}, {"a": 1, "b": 5})
    assert (found.lower, found.upper, found.labels) == (Fraction(5, 7), Fraction(6, 7), ("a", "b"))
    assert "lower_belief={'a': 2/7, 'b': 5/7}" in repr(found)


def test_solve_lists_and_proves_the_optimal_sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text('{"A": [[1, 2], [1, 0]]}')
    assert "--certificate proves" in run("solve", "game.json", "--vertices").stdout
    data = json.loads(
        run("solve", "game.json", "--vertices", "--certificate=p.json", "--json").stdout
    )
    claim = verify(json.loads((tmp_path / "p.json").read_text())).claim
    assert data["row_vertices"] == claim["rows"] == [["1/2", "1/2"], ["1", "0"]]
    assert data["proved_complete"]
    assert "each is a vertex" in run("verify", "p.json").stdout
    (tmp_path / "game.json").write_text('{"A": [[1, 2]], "B": [[1, 2]]}')
    assert run("solve", "game.json", "--vertices").exit_code == 2
