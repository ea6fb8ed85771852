"""The value of a constant-sum game, and optimal strategies, as functions of a parameter."""

from typing import Any, NamedTuple

from exactgame import limits
from exactgame.errors import InputError
from exactgame.symbolic.parametric.family import Family, Table, family
from exactgame.symbolic.parametric.pieces import Pieces, Profile, ValuePiece
from exactgame.symbolic.parametric.quotients import Quotients, dot
from exactgame.symbolic.parametric.reals import Polynomial, Real
from exactgame.symbolic.parametric.spans import Span, merged, sweep
from exactgame.symbolic.parametric.tableau import Polyhedron


class _Saddle(NamedTuple):
    row: Quotients
    column: Quotients


def minimax(game: Any, over: Any = None) -> Pieces[ValuePiece]:
    """The row player's value, with optimal strategies, for each value of the symbol in `over`.

    `over` is a SymPy interval, a number or a union. By default it is what the symbol's sign allows.
    """
    games = family(game, over, limits.PARAMETRIC_VALUE)
    if not games.is_constant_sum:
        raise InputError.at(
            "game",
            "the payoffs do not add up to the same in every cell, so it has no minimax value",
            "use sym.equilibria, or sym.Game(G.A) for what the row player can guarantee",
        )
    return security_level(games, "row")


def security_level(games: Family, player: str) -> Pieces[ValuePiece]:
    """The value of the player's own payoffs, whose rows are that player's strategies."""
    table = games.row if player == "row" else games.column
    pieces = [
        ValuePiece(games.symbol, run[0].span.through(run[-1].span), tuple(run))
        for span in games.spans
        for run in _by_value(_profiles(table.on(span), span))
    ]
    labels = games.game.row_labels, games.game.column_labels
    return Pieces(games.symbol, tuple(pieces), *(labels if player == "row" else labels[::-1]))


def _profiles(table: Table, span: Span) -> list[Profile]:
    polyhedron = Polyhedron(table.rows)
    latest: list[_Saddle] = []

    def solve(at: Real) -> tuple[_Saddle, list[Polynomial]]:
        # Where optimal strategies are not unique, keeping the last ones avoids needless changes.
        if not (latest and _is_optimal(table, latest[0], at)):
            best = polyhedron.lowest(at)
            row = Quotients.of((-best.gain(k) for k in polyhedron.slacks), best.determinant)
            column = Quotients.of(map(best.value, polyhedron.weights), best.determinant)
            latest[:] = [_Saddle(row, column)]
        return latest[0], [part for ratio in _margins(table, latest[0]) for part in ratio]

    cells = merged(sweep(span, solve), lambda saddle, at, _: _is_optimal(table, saddle, at))
    return [Profile(cell, *saddle, (table.payoff(*saddle),)) for cell, saddle in cells]


def _margins(table: Table, saddle: _Saddle) -> list[tuple[Polynomial, Polynomial]]:
    """Ratios that are all defined and at least 0 exactly where both strategies are optimal.

    The strategies come from one basis, so each earns the same against the whole of the other's
    support, whatever the parameter.
    """
    p, q = saddle
    earned = [dot(column, p.numerators) for column in zip(*table.rows)]
    conceded = [dot(row, q.numerators) for row in table.rows]
    least = next(amount for amount, weight in zip(earned, q.numerators) if weight)
    most = next(amount for amount, weight in zip(conceded, p.numerators) if weight)
    return [(top, p.denominator) for top in (*p.numerators, *(e - least for e in earned))] + [
        (top, q.denominator) for top in (*q.numerators, *(most - c for c in conceded))
    ]


def _is_optimal(table: Table, saddle: _Saddle, at: Real) -> bool:
    signs = ((at.sign(top), at.sign(bottom)) for top, bottom in _margins(table, saddle))
    return all(bottom and top * bottom >= 0 for top, bottom in signs)


def _by_value(profiles: list[Profile]) -> list[list[Profile]]:
    """Runs with one formula for the value. It is continuous, so a point can join any neighbour."""
    runs: list[list[Profile]] = [[]]
    formula = None
    for profile in profiles:
        if not profile.span.point:
            if formula not in (None, profile.payoffs):
                runs.append([])
            formula = profile.payoffs
        runs[-1].append(profile)
    return runs
