"""Each class against its plain definition, on games full of ties."""

import pickle
from fractions import Fraction
from itertools import combinations, permutations, product
from random import Random

import pytest
from flint import fmpq_mat
from hypothesis import find, settings

import exactgame as eg
from exactgame import spaces


def random_games(count, values=3, square=False):
    random = Random(count)
    for _ in range(count):
        m = random.randint(1, 4)
        n = m if square else random.randint(1, 3)
        yield eg.Game(
            *(
                [[Fraction(random.randrange(values), d) for _ in range(n)] for _ in range(m)]
                for d in (1, random.choice((1, 2)))
            )
        )


def deviations(game):
    cells = list(product(*map(range, game.shape)))
    return {
        ((a, b), (c, d)): U[c][d] - U[a][b]
        for (a, b), (c, d) in product(cells, cells)
        if (a == c) != (b == d)
        for U in [game.A if b == d else game.B]
    }


def sign(x):
    return (x > 0) - (x < 0)


@pytest.mark.parametrize("ordinal", [False, True])
def test_a_potential_or_a_cycle_meets_the_definition(ordinal):
    space, random, seen = spaces.potential_games(ordinal=ordinal), Random(1), set()
    drawn = [space.draw(random) for _ in range(60)]
    assert all(eg.check_potential(game, ordinal=ordinal) for game in drawn)
    for game in [*random_games(200), *drawn]:
        result, gains = eg.check_potential(game, ordinal=ordinal), deviations(game)
        seen.add(result.holds)
        if result:
            P, kept = result.potential, sign if ordinal else Fraction
            assert all(kept(P[c][d] - P[a][b]) == kept(g) for ((a, b), (c, d)), g in gains.items())
        else:
            steps = tuple(gains[s] for s in zip(result.cycle, result.cycle[1:] + result.cycle[:1]))
            assert steps == result.gains
            assert sum(steps) > 0
            assert not ordinal or min(steps) >= 0
    assert seen == {True, False}


def symmetric_under(game, same):
    return all(game.A[a][d] == game.B[b][c] for a, c in enumerate(same) for b, d in enumerate(same))


def test_symmetry_against_every_permutation():
    random, games = Random(2), list(random_games(150, 2, square=True))
    for game in games[:80]:
        order = random.sample(range(len(game.A)), len(game.A))
        tables = game.A, game.A.transposed()
        games.append(eg.Game(*([[row[b] for b in order] for row in U] for U in tables)))
    games.append(eg.Game([[1, 0], [0, 1]], [[0, 1], [1, 0]]))
    for game in games:
        moves = range(len(game.A))
        given, free = eg.check_symmetric(game), eg.check_symmetric(game, up_to_relabelling=True)
        assert given.holds == symmetric_under(game, moves)
        assert free.holds == any(symmetric_under(game, same) for same in permutations(moves))
        if free:
            assert sorted(free.permutation) == list(moves)
            assert symmetric_under(game, free.permutation)
        if not given:
            a, b = given.profile
            assert game.A[a][b] != game.B[b][a]
    assert "every pairing" in repr(free)
    assert "1x2" in repr(eg.check_symmetric(eg.Game([[0, 0]])))


def test_symmetry_goes_by_label():
    labels = {"row_labels": ["stay", "go"], "column_labels": ["go", "stay"]}
    game = eg.Game([[0, 3], [1, 5]], [[5, 3], [1, 0]], **labels)
    assert eg.check_symmetric(game).permutation == (1, 0)
    assert repr(eg.check_symmetric(eg.Game(game.A, [[4, 3], [1, 0]], **labels))) == (
        "<not symmetric: the row player gets 5 at (go, stay), "
        "but the column player 4 at (stay, go)>"
    )


def naive_vertices(V):
    """Each mixture that is fixed by k moves and k tied best replies, with all its best replies."""
    found, size = {}, len(V[0])
    for k in range(1, size + 1):
        for own, tied in product(combinations(range(size), k), combinations(V, k)):
            system = fmpq_mat([[1] * k, *([row[a] - tied[0][a] for a in own] for row in tied[1:])])
            if system.det():
                weights = dict(zip(own, system.inv().transpose().tolist()[0]))
                p = tuple(Fraction(str(weights.get(a, 0))) for a in range(size))
                payoffs = [sum(u * w for u, w in zip(row, p)) for row in V]
                if min(p) >= 0 and payoffs[V.index(tied[0])] == max(payoffs):
                    found[p] = tuple(b for b, u in enumerate(payoffs) if u == max(payoffs))
    return found


def test_degeneracy_against_every_basis():
    random, space = Random(3), spaces.nondegenerate_games()
    drawn = [space.draw(random) for _ in range(30)]
    assert all(map(eg.check_nondegenerate, drawn))
    mixed = eg.Game([[2, 0], [0, 2], [1, 1]], [[0, 1], [1, 0], [0, 2]])
    for game in [*random_games(120, 7), *drawn, mixed]:
        result = eg.check_nondegenerate(game)
        found = {
            "row": naive_vertices(game.B.transposed().integers),
            "column": naive_vertices(game.A.integers),
        }
        assert result.holds == all(
            len(best) <= sum(map(bool, p)) for side in found.values() for p, best in side.items()
        )
        assert set(result.row_vertices) == set(found["row"])
        assert set(result.column_vertices) == set(found["column"])
        if not result:
            assert result.replies == found[result.player][result.strategy]
            assert len(result.replies) > sum(map(bool, result.strategy))


CLASSES = [
    (spaces.potential_games, eg.check_potential),
    (
        lambda **given: spaces.potential_games(ordinal=True, **given),
        lambda game: eg.check_potential(game, ordinal=True),
    ),
    (spaces.symmetric_games, eg.check_symmetric),
    (lambda **given: spaces.nondegenerate_games(zero_sum=False, **given), eg.check_nondegenerate),
]


@pytest.mark.parametrize(("space", "test"), CLASSES)
def test_spaces_list_the_class_and_shrink_within_it(space, test):
    every = list(spaces.games(2, 2, [0, 1], zero_sum=False).listing())
    listed = list(space(values=[0, 1]).listing())
    assert len(listed) == len(set(listed))
    assert set(listed) == set(filter(test, every))

    def large(game):
        assert test(game)
        return min(game.shape) > 1

    least = find(space().strategy(), large, settings=settings(database=None), random=Random(0))
    assert least.shape == (2, 2)
    for game in (every[1], least):
        result = test(game)
        assert pickle.loads(pickle.dumps(result)) == result
        assert result._repr_html_()
    with pytest.raises(eg.InputError, match="expected a Game"):
        test([[1]])


def test_a_study_checks_a_class(tmp_path):
    path = tmp_path / "study.toml"
    checks = (
        f'[[check]]\nproperty = "class"\nclass = "{name}"\nexpect = true\n'
        for name in ("exact_potential", "symmetric", "symmetric_up_to_relabelling")
    )
    path.write_text("[game]\nA = [[2, 0], [0, 1]]\nB = [[1, 0], [0, 2]]\n" + "".join(checks))
    results = eg.run_study(path).checks
    assert [result.facts["holds"] for result in results] == [True, False, True]
