"""The options for a game with a parameter. SymPy is loaded only if they are used."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import click

from exactgame import extras
from exactgame.cli.arguments import inputs
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.arguments.options import as_options, output_file, together
from exactgame.errors import InputError
from exactgame.numbers import describe, rational

_INTERVAL = re.compile(r"([\[(])([^,]*),([^,]*)([\])])")
_INFINITY = re.compile(r"([-+]?)(?:oo|inf|infinity|∞)", re.IGNORECASE)

options = together(
    click.option("--parameter", metavar="NAME", help="Payoffs are formulas in this symbol."),
    click.option(
        "--over",
        metavar="RANGE",
        help='Its range, such as "[0, 4]", "(0, inf)" or "[0, 1) U {2}". By default, all numbers.',
    ),
    click.option(
        "--set", "values", metavar="NAME=NUMBER", multiple=True, help="Fix another symbol."
    ),
    output_file("--latex", help="Save the parameter's pieces in FILE, as a LaTeX table."),
    output_file("--plot", help="Save a plot of them in FILE (.png, .pdf or .svg)."),
)


class Question(NamedTuple):
    """A symbolic game, the SymPy set over which to solve it, and the files to save."""

    game: Any
    over: Any
    latex: str | None
    plot: str | None


def question(file: str, given: Mapping[str, Any], excluded: Mapping[str, Any]) -> Question | None:
    """None without `--parameter`. `excluded` has the options that cannot go with it."""
    files = {"--latex": given["latex"], "--plot": given["plot"]}
    if given["parameter"] is None:
        for option, value in {"--over": given["over"], "--set": given["values"], **files}.items():
            if value:
                raise InputError.at(option, "it needs a parameter", "add --parameter NAME")
        return None
    for option, value in excluded.items():
        if value:
            raise InputError.at(option, "it does not apply with --parameter", "leave it out")
    require_destinations(files, [file])
    if given["plot"]:
        from exactgame.plots.canvas import image_format

        image_format(given["plot"])
        extras.require("matplotlib", "plot")
    from exactgame.symbolic.parametric.files import read_game

    over = None if given["over"] is None else _range(given["over"])
    with as_options("parameter"):
        values = _values(given["values"])
        game = read_game(file, given["parameter"], values=values, **inputs.stated())
    return Question(game, over, given["latex"], given["plot"])


def _values(settings: tuple[str, ...]) -> dict[str, Any]:
    values = {}
    for setting in settings:
        name, equals, number = (part.strip() for part in setting.partition("="))
        if not equals or not name.isidentifier() or name in values:
            raise InputError.at(
                "--set", f"cannot use {describe(setting)}", "write v=2, once a name"
            )
        values[name] = rational(number, f"--set {name}")
    return values


def _range(text: str) -> Any:
    import sympy

    def end(numeral: str) -> Any:
        if infinite := _INFINITY.fullmatch(numeral.strip()):
            return -sympy.oo if infinite[1] == "-" else sympy.oo
        return sympy.Rational(rational(numeral, "--over"))

    parts = []
    for part in map(str.strip, re.split(r"[Uu\N{UNION}]", text)):
        if found := _INTERVAL.fullmatch(part):
            parts.append(
                sympy.Interval(end(found[2]), end(found[3]), found[1] == "(", found[4] == ")")
            )
        elif re.fullmatch(r"\{.*\}|[-+./\d]+", part):
            parts.append(sympy.FiniteSet(*map(end, part.strip("{}").split(","))))
        else:
            raise InputError.at(
                "--over", f"{describe(part)} is not a range", 'write "[0, 4]", "(0, inf)" or 2'
            )
        if parts[-1].is_empty:
            raise InputError.at("--over", f"{part} is empty", "give the lower end first")
    return sympy.Union(*parts)
