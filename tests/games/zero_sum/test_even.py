"""The most even optimal strategies, and the ranking against them."""

import pickle
import random
from fractions import Fraction
from itertools import combinations

import pandas as pd
import pytest

import exactgame as eg
import proofs_checks

# Each of a, b and c beats the next, and d loses to all.
RATES = [[50, 70, 40, 60], [30, 50, 60, 80], [60, 40, 50, 55], [40, 20, 45, 50]]


def naive_even(A):
    """For k = 1, 2, ..., maximise the sum of the k least weights, written out over all subsets."""
    m, value = len(A), eg.minimax(eg.Game(A)).value
    rows = [dict.fromkeys(range(m), 1), *(dict(enumerate(column)) for column in zip(*A))]
    lower = [1, *[value] * len(A[0])]
    for k in range(1, m + 1):
        sums = [dict.fromkeys(subset, 1) for subset in combinations(range(m), k)]
        posed = rows + [{**row, m: -1} for row in sums]
        bounds = lower + [0] * len(sums), [1] + [None] * (len(posed) - 1)
        program = eg.Program([0] * m + [1], posed, *bounds, [0] * (m + 1), [None] * (m + 1), True)
        best = eg.solve_lp(program)
        rows, lower = rows + sums, lower + [best.objective] * len(sums)
    return best.x[:m]


def even(A):
    solution = eg.minimax(eg.Game(A), select="even")
    proofs_checks.verify(solution.certificate)
    return solution


def tied_table(rng, m, n):
    return [[rng.choice((0, 0, 1, 1, 2)) for _ in range(n)] for _ in range(m)]


def win_rates(size, seed=0):
    rng, A = random.Random(seed), [[0.5] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        A[i][j] = rng.random() * 0.9
        A[j][i] = 1 - A[i][j]
    return A


@pytest.mark.parametrize("pruning", [False, True])
def test_it_agrees_with_the_definition(pruning, monkeypatch):
    if pruning:
        monkeypatch.setattr("exactgame.games.zero_sum.even._FEW_UNKNOWNS", 0)
    rng = random.Random(pruning)
    for _ in range(40):
        A = tied_table(rng, rng.randint(1, 5), rng.randint(1, 5))
        solution = even(A)
        assert solution.row == naive_even(A)
        assert solution.column == naive_even([[-x for x in column] for column in zip(*A)])


@pytest.mark.parametrize("shape", [(6, 6), (30, 3), (4, 25), (16, 16)])
def test_the_order_does_not_matter(shape):
    rng = random.Random(1)
    for _ in range(6):
        A = tied_table(rng, *shape)
        rows, columns = (rng.sample(range(size), size) for size in shape)
        before, after = even(A), even([[A[i][j] for j in columns] for i in rows])
        assert after.row == tuple(before.row[i] for i in rows)
        assert after.column == tuple(before.column[j] for j in columns)


def test_clones_share_their_weight_and_change_no_payoff():
    A = win_rates(20)
    copies = [*range(20), *range(10), 0, 0]
    cloned = [[A[i][j] for j in copies] for i in copies]
    before, after = (
        {s.strategy: s for s in eg.rank_strategies(eg.Game(table, floats="binary")).standings}
        for table in (A, cloned)
    )
    for k, original in enumerate(copies):
        old, new = before[f"r{original + 1}"], after[f"r{k + 1}"]
        assert (new.payoff, new.weight) == (old.payoff, old.weight / copies.count(original))


@pytest.mark.parametrize(("shift", "unit"), [(0, 1), (0, 100), (50, 1)])
def test_a_ranking_matches_columns_by_label(shift, unit):
    table = pd.DataFrame(RATES, list("abcd"), list("abcd"))[list("dbac")]
    ranking = eg.rank_strategies(eg.Game(table.map(lambda x: Fraction(x - shift, unit))))
    # A cycle's weights are as the margins of the other two: 10, 10, 20. So d earns 150/4.
    expected = [(1, "c", 50, "1/2"), (1, "a", 50, "1/4"), (1, "b", 50, "1/4"), (4, "d", "75/2", 0)]
    assert ranking.standings == tuple(
        (rank, name, (Fraction(payoff) - shift) / unit, Fraction(weight))
        for rank, name, payoff, weight in expected
    )
    assert ranking.adjustment == 0
    assert pickle.loads(pickle.dumps(ranking)) == ranking
    proofs_checks.verify(ranking.certificate)


def test_rounding_is_evened_out_and_told():
    ranking = eg.rank_strategies(eg.Game([[0.5, 0.7], [0.3, 0.5]], floats="binary"))
    assert ranking.adjustment == abs(Fraction(0.7) + Fraction(0.3) - 1) / 2 > 0
    assert ranking.solution.value == Fraction(1, 2)
    assert "moving entries by up to ~2.77556e-17" in repr(ranking)


def test_a_larger_difference_needs_consent():
    game = eg.Game([[50, 70, 40], [31, 50, 60], [60, 40, 50]], row_labels=list("abc"))
    with pytest.raises(eg.InputError, match=r"'a' and 'b' .* add up to 101, not to the usual 100"):
        eg.rank_strategies(game)
    assert eg.rank_strategies(game, symmetrize=True).adjustment == Fraction(1, 2)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (eg.Game([[1, 2]]), "1x2"),
        (eg.Game([[0, 70], [30, 0]]), "earns 0 against itself, not 50"),
        (eg.Game([[0, 1], [-1, 0]], [[3, 0], [0, 0]]), "constant sum"),
        (eg.Game([[0, 0], [0, 0]], row_labels=["a", "b"], column_labels=["c", "a"]), "include 'b'"),
    ],
)
def test_other_tables_are_not_ranked(game, message):
    with pytest.raises(eg.InputError, match=message):
        eg.rank_strategies(game)


def test_an_unknown_selection_is_refused():
    with pytest.raises(eg.InputError, match="select"):
        eg.minimax(eg.Game(RATES), select="evenly")
