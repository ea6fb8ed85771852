"""The pieces against the numeric solvers and against textbook formulas."""

import pickle
import random
from itertools import pairwise

import pytest
import sympy
from sympy import FiniteSet, Interval, Rational, Union, oo, sqrt

import exactgame as eg
from exactgame import limits
from exactgame import symbolic as sym
from exactgame.symbolic.parametric import conversion
from exactgame.symbolic.parametric.spans import BEFORE

c = sympy.Symbol("c", real=True)


def table(rng, shape, term=c):
    """Small entries, and many without the symbol, so that ties last for whole intervals."""
    return [
        [rng.randint(-2, 2) + rng.choice([-1, 0, 0, 1, 2]) * term for _ in range(shape[1])]
        for _ in range(shape[0])
    ]


def at(formulas, x):
    return tuple(sympy.sympify(formula).subs(c, x) for formula in formulas)


def probes(pieces):
    """Numbers inside each piece, its rational ends, and a grid that knows nothing of the pieces."""
    numbers = {Rational(k, 2) for k in range(-6, 7)}
    for piece in pieces:
        for real in piece.span.sample(), *(cut.number for cut in piece.span):
            if real.degree == 1:
                numbers.add(conversion.number(real))
    return sorted(numbers)


def numeric_pairs(game):
    return sorted(
        (tuple(map(Rational, e.row)), tuple(map(Rational, e.column))) for e in eg.equilibria(game)
    )


def assert_partition(pieces):
    assert (pieces[0].where.inf, pieces[-1].where.sup) == (-oo, oo)
    assert all(a.span.end == b.span.start for a, b in pairwise(pieces))


@pytest.mark.parametrize("seed", range(14))
def test_random_equilibria_agree_with_the_numeric_ones(seed):
    rng = random.Random(seed)
    shape = rng.randint(1 + (seed > 1), 4), rng.randint(2, 3)
    term = [c, c, 1 - c**2, -c / (1 + c**2)][seed % 4]
    game = sym.Game(table(rng, shape, term), table(rng, shape))
    pieces = sym.equilibria(game)
    assert_partition(pieces)
    assert all(set(a.equilibria) != set(b.equilibria) for a, b in pairwise(pieces))
    for x in probes(pieces):
        found = sorted((at(p, x), at(q, x)) for p, q in pieces.at(x).equilibria)
        assert found == numeric_pairs(game.numeric(c, x))


@pytest.mark.parametrize("seed", range(10))
def test_random_values_agree_with_the_numeric_ones(seed):
    rng = random.Random(seed)
    term = [c, 1 - c**2, c / (1 + c**2)][seed % 3]
    game = sym.Game(table(rng, (rng.randint(1, 5), rng.randint(2, 4)), term))
    pieces = sym.minimax(game)
    assert_partition(pieces)
    assert all(sympy.cancel(a.value - b.value) != 0 for a, b in pairwise(pieces))
    for x in probes(pieces):
        piece, numeric = pieces.at(x), game.numeric(c, x)
        assert piece.value.subs(c, x) == eg.minimax(numeric).value
        assert eg.check_equilibrium(numeric, at(piece.row, x), at(piece.column, x))


@pytest.mark.parametrize("seed", range(6))
def test_a_degenerate_game_at_an_irrational_number(seed):
    """At the root, the game is a rational one, times the root."""
    rng = random.Random(seed)
    polynomial = [c**2 - 2, c**3 - c - 1][seed % 2]
    root = sympy.real_roots(polynomial)[-1]
    t = sympy.Symbol("t")
    plain = sym.Game(table(rng, (3, 3), t), table(rng, (3, 3), t))
    game = sym.Game(*(c * side.subs(t, polynomial) for side in (plain.A, plain.B)))
    found = sym.equilibria(game, over=root)
    assert sorted(found[0].equilibria) == numeric_pairs(plain.numeric(t, 0))
    within = sym.equilibria(game, over=Interval(1, 2)).at(root)
    assert len(within.equilibria) == len(found[0].equilibria)


def test_hawk_dove_in_its_cost():
    cost = sympy.Symbol("c", positive=True)
    cheap, dear = sym.equilibria(sym.Game([[(2 - cost) / 2, 2], [0, 1]], symmetric=True))
    assert (cheap.where, dear.where) == (Interval.open(0, 2), Interval(2, oo))
    assert cheap.equilibria == (((1, 0), (1, 0)),)
    mixed = (2 / cost, (cost - 2) / cost)
    assert dear.equilibria == (((1, 0), (0, 1)), ((0, 1), (1, 0)), (mixed, mixed))
    assert sympy.cancel(dear.payoffs[2][0] - (1 - 2 / cost)) == 0


def test_the_inspection_game_in_its_fine():
    """Cheating gains 3 and an inspection costs 1. The inspector collects the fine."""
    game = sym.Game([[-c, 3], [0, 0]], [[c - 1, 0], [-1, 0]])
    low, edge, high = sym.equilibria(game, over=Interval(0, oo))
    assert [low.where, edge.where, high.where] == [
        Interval.Ropen(0, 1),
        FiniteSet(1),
        Interval.open(1, oo),
    ]
    assert low.equilibria == (((1, 0), (0, 1)),)
    assert edge.equilibria == (((1, 0), (0, 1)), ((1, 0), (Rational(3, 4), Rational(1, 4))))
    assert high.equilibria == (((1 / c, (c - 1) / c), (3 / (c + 3), c / (c + 3))),)


def test_an_algebraic_breakpoint_is_a_piece_with_irrational_weights():
    pieces = sym.equilibria(sym.Game([[-c, 1], [0, 0]], [[c**2, 2], [0, 1]]), over=Interval(1, 2))
    assert pieces.breakpoints == (sqrt(2),)
    assert pieces[1].where == FiniteSet(sqrt(2))
    assert pieces[1].equilibria == (((1, 0), (0, 1)), ((1, 0), (sqrt(2) - 1, 2 - sqrt(2))))


def test_breakpoints_closer_than_any_double():
    gap = Rational(1, 10**60)
    pieces = sym.minimax(sym.Game([[0], [c**5 - c - 1], [2 * (c**5 - c - 1) - gap]]))
    assert [sympy.expand(p.value) for p in pieces] == [0, c**5 - c - 1, 2 * c**5 - 2 * c - 2 - gap]
    assert pieces[1].where.args[:2] == pieces.breakpoints
    assert pieces[0].where.sup == sympy.CRootOf(sympy.Symbol("x") ** 5 - sympy.Symbol("x") - 1, 0)


def test_strategies_may_change_while_the_value_does_not():
    (piece,) = sym.minimax(sym.Game([[0, c], [-c, 0]]))
    assert piece.value == 0
    assert (at(piece.row, 1), at(piece.row, -1)) == ((1, 0), (0, 1))


def test_a_union_around_a_pole():
    over = Union(Interval.Ropen(-1, 0), Interval.Lopen(0, 1), FiniteSet(4))
    pieces = sym.minimax(sym.Game([[1 / c], [0]]), over=over)
    assert [(p.where, p.value) for p in pieces] == [
        (Interval.Ropen(-1, 0), 0),
        (Interval.Lopen(0, 1), 1 / c),
        (FiniteSet(4), Rational(1, 4)),
    ]
    assert pieces[0].span.start.side == BEFORE and pieces.breakpoints == ()
    with pytest.raises(eg.InputError, match="outside the range"):
        pieces.at(0)


@pytest.mark.parametrize(
    ("payoff", "over", "message"),
    [
        (1 / (c**2 - 2), Interval(0, 2), r"A\[0\]\[1\].*undefined at c = sqrt\(2\)"),
        ((c**2 - 1) / (c - 1), Interval(0, 1), "undefined at c = 1"),
        (sympy.Symbol("d"), None, r"A\[0\]\[1\].*second symbol"),
        (0.1 * c, None, r"A\[0\]\[1\].*float"),
        (sympy.exp(c), None, r"A\[0\]\[1\]"),
        (abs(c), None, r"A\[0\]\[1\]"),
        ((c + 1) ** 10**9, None, "limit"),
        (1, Interval(2, 1), "empty"),
        (1, (0, 1), "sympy.Interval"),
        (1, Interval(0, sympy.pi), "not a real algebraic"),
        (1, sympy.S.Integers, "expected an interval"),
    ],
)
def test_bad_input(payoff, over, message):
    with pytest.raises(eg.InputError, match=message):
        sym.equilibria(sym.Game([[c, payoff]]), over=over)


def test_limits_and_games_without_a_value(monkeypatch):
    with pytest.raises(eg.InputError, match="no minimax value"):
        sym.minimax(sym.Game([[c, 0]], [[c, 0]]))
    with pytest.raises(eg.InputError, match="past the limit"):
        sym.equilibria(sym.Game([[c] * 11] * 10))
    for name in "PARAMETRIC_SOLVES", "PARAMETRIC_BASES":
        with monkeypatch.context() as patch, pytest.raises(eg.Undecided, match="more than 1 "):
            patch.setattr(limits, name, 1)
            sym.equilibria(sym.Game([[c, 0], [0, 1]]))


def test_pieces_print_pickle_and_plot():
    game = sym.Game([[c, 0], [0, 1]], row_labels=["<up>", "50%"])
    pieces = sym.minimax(game, over=Interval(-1, 3))
    assert "value=c/(c + 1)" in repr(pieces)
    assert "&lt;up&gt;" in pieces._repr_html_()
    assert r"50\%" in eg.to_latex(pieces) and r"\frac{c}{c + 1}" in eg.to_latex(pieces)
    assert pickle.loads(pickle.dumps(pieces)) == pieces
    pytest.importorskip("matplotlib")
    x, y = eg.plot_pieces(pieces).lines[-2].get_data()
    assert list(y) == pytest.approx([t / (t + 1) for t in x]) and max(x) > 2.9
