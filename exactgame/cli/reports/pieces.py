"""What `exactgame solve` and `exactgame equilibria` say about a game with a parameter."""

from collections.abc import Iterator, Sequence
from typing import Any

from exactgame import limits
from exactgame.certificates import Json
from exactgame.cli.arguments.options import as_options
from exactgame.cli.arguments.parameter import Question
from exactgame.cli.output.report import Report
from exactgame.display.latex import to_latex
from exactgame.formats import wording
from exactgame.formats.text.files import write_text
from exactgame.formats.text.json_output import labels_data
from exactgame.symbolic.parametric import conversion
from exactgame.symbolic.parametric.family import family
from exactgame.symbolic.parametric.nash import equilibria
from exactgame.symbolic.parametric.pieces import Pieces, Profile
from exactgame.symbolic.parametric.reals import Real
from exactgame.symbolic.parametric.spans import AFTER, BEFORE, Span
from exactgame.symbolic.parametric.value import security_level

_CLOSING = "The pieces are exact, but have no certificate."


def value_report(question: Question) -> tuple[Report, Iterator[str]]:
    """The report, and the saving of its files."""
    with as_options("over"):
        games = family(question.game, question.over, limits.PARAMETRIC_VALUE)
    row = security_level(games, "row")
    if games.is_constant_sum:
        lines = ["The value to the row player, with optimal strategies:", "", *_table(row)]
        return _report(question, [row], lines, {"pieces": _value_data(row)})
    column = security_level(games, "column")
    lines = ["It has no value. These security levels need not form an equilibrium."]
    for player, opponent, levels in ("row", "column", row), ("column", "row", column):
        lines += ["", f"What the {player} player can guarantee:", ""]
        lines += _table(levels, (player, opponent))
    secured = {"row": _value_data(row, True), "column": _value_data(column, True)}
    return _report(question, [row, column], lines, {"pieces": None, "security_levels": secured})


def equilibria_report(question: Question) -> tuple[Report, Iterator[str]]:
    with as_options("over"):
        found = equilibria(question.game, question.over)
    keys = ("row_payoff", "column_payoff")
    data = [
        {
            "where": _span_data(piece.span),
            "equilibria": [_profile_data(found, profile, keys) for profile in piece.profiles],
        }
        for piece in found
    ]
    lines = ["All extreme equilibria:", "", *_table(found)]
    return _report(question, [found], lines, {"pieces": data})


def _report(
    question: Question, results: list[Pieces[Any]], lines: list[str], answer: Json
) -> tuple[Report, Iterator[str]]:
    game, symbol = question.game, results[0].symbol
    heading = [game.title] * bool(game.title)
    heading.append("A {}x{} game with the parameter {}.".format(*game.shape, symbol))
    data = {"status": "complete", "parameter": str(symbol), **answer, **labels_data(game.outline)}
    return Report([*heading, *lines, "", _CLOSING], data), _saving(question, results)


def _saving(question: Question, results: list[Pieces[Any]]) -> Iterator[str]:
    if question.latex:
        write_text(question.latex, "\n\n".join(map(to_latex, results)) + "\n")
        yield f"The table was saved in {question.latex}."
    if question.plot:
        from exactgame.plots import canvas
        from exactgame.plots.pieces import plot_pieces

        first = results[0]
        if len(results) == 2:
            panels = [(levels, "payoffs") for levels in results]
            titles = ["Row player's security level", "Column player's security level"]
        else:
            panels = [(first, show) for show in ("payoffs", "row", "column")]
            titles = [first.payoff_names[0].split()[-1].title(), "Row weights", "Column weights"]
        figure = canvas.new_figure(6, 2.6 * len(panels))
        for ax, (pieces, show), title in zip(figure.subplots(len(panels)), panels, titles):
            plot_pieces(pieces, show, ax=ax).set_ylabel(title)
        canvas.save_plot(figure, question.plot)
        yield f"The plot was saved in {question.plot}."


def _table(pieces: Pieces[Any], players: Sequence[str] = ("row", "column")) -> Iterator[str]:
    symbol = pieces.symbol
    rows = [["Where", *pieces.payoff_names, *(f"{player.title()} player" for player in players)]]
    roots: dict[Real, str] = {}

    def number(value: Real) -> str:
        if value.degree <= 2:
            return _text(conversion.number(value))
        return roots.setdefault(value, f"{symbol}_{len(roots) + 1}")

    last = None
    for profile in (profile for piece in pieces for profile in piece.profiles):
        span = profile.span
        (low, left), (high, right) = span
        if span.point:
            where = f"{symbol} = {number(low)}"
        else:
            above = f"{number(low)} {'<' if left == AFTER else '<='} " * low.is_finite
            below = f" {'<=' if right == AFTER else '<'} {number(high)}" * high.is_finite
            where = f"{above}{symbol}{below}" if above or below else f"any {symbol}"
        *payoffs, p, q = (
            conversion.formulas(vector, symbol, span.point)
            for vector in (*profile.payoffs, profile.row, profile.column)
        )
        rows.append(
            [
                where * (span != last),
                *(_text(payoff) for (payoff,) in payoffs),
                _mixture(p, pieces.row_labels),
                _mixture(q, pieces.column_labels),
            ]
        )
        last = span
    yield from wording.aligned(rows)
    if roots:
        yield ""
    for root, name in roots.items():
        polynomial = _text(conversion.expanded(root.coefficients, symbol))
        which = f"real root {root.index + 1}, from the left,"
        yield f"{name} (~{root.decimal}) is {which} of {polynomial}."


def _text(formula: Any) -> str:
    return str(formula).replace("**", "^")


def _mixture(weights: Sequence[Any], labels: Sequence[str]) -> str:
    def term(weight: Any, label: str) -> str:
        if weight == 1:
            return label
        return f"{weight} {label}" if weight.is_Atom else f"[{_text(weight)}] {label}"

    return " + ".join(term(weight, label) for weight, label in zip(weights, labels) if weight != 0)


def _value_data(pieces: Pieces[Any], is_secured: bool = False) -> list[Json]:
    def strategies(profile: Profile) -> Json:
        both = _profile_data(pieces, profile, ())
        shown = {"strategy": both["row"]} if is_secured else both
        return {"where": _span_data(profile.span), **shown}

    return [
        {
            "where": _span_data(piece.span),
            "value": str(piece.value),
            "strategies": list(map(strategies, piece.profiles)),
        }
        for piece in pieces
    ]


def _profile_data(pieces: Pieces[Any], profile: Profile, payoff_keys: Sequence[str]) -> Json:
    def written(vector: Any) -> list[str]:
        return list(map(str, conversion.formulas(vector, pieces.symbol, profile.span.point)))

    payoffs = {key: written(payoff)[0] for key, payoff in zip(payoff_keys, profile.payoffs)}
    return {"row": written(profile.row), "column": written(profile.column), **payoffs}


def _span_data(span: Span) -> Json:
    (low, left), (high, right) = span
    return {
        "from": conversion.exact_text(low),
        "to": conversion.exact_text(high),
        "includes_from": left == BEFORE,
        "includes_to": right == AFTER,
    }
