"""Spaces of single numbers, of given values, and of values computed from earlier ones."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import partial
from math import ceil, floor, gcd
from typing import Any

from exactgame.callbacks import wrong_return
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.numbers import describe, flag, numeral, rational
from exactgame.records import Record, render
from exactgame.spaces.choosers import Chooser
from exactgame.spaces.settings import read_options, read_span
from exactgame.spaces.space import Known, Source, Space, box, space_of

_DENOMINATORS = box(2, 12)


def one_of(values: Any, *, symmetric: bool = False) -> Space:
    """The given values, of which the first counts as the smallest.

    `symmetric` promises that relabelling strategies maps the values onto themselves. Numbers and
    words need no such promise.
    """
    return space_of(_one_of, values=values, symmetric=flag(symmetric, "symmetric"))


def _one_of(values: Any, symmetric: bool) -> Source:
    options = read_options(values, "values")
    plain = all(value is None or isinstance(value, int | Fraction | str) for value in options)
    text = f"one of {', '.join(map(_stable_text, options))}"
    return Source(partial(build_option, options), text, symmetric=symmetric or plain)


def build_option(options: tuple[Any, ...], choose: Chooser, known: Known) -> Any:
    return choose.among(options)


def _stable_text(value: Any) -> str:
    """The repr of a game or a program leaves out its numbers; a function's holds an address."""
    if type(value) in (tuple, list):
        return f"({', '.join(map(_stable_text, value))})"
    if isinstance(value, Game):
        return f"Game({_stable_text([tuple(value.A), tuple(value.B)])[1:-1]})"
    if is_dataclass(value) and not isinstance(value, Record | type):
        return type(value).__name__ + _stable_text([getattr(value, f.name) for f in fields(value)])
    return value.__qualname__ if inspect.isroutine(value) else render(value)


def integers(least: Any, most: Any) -> Space:
    """The integers from `least` to `most`, both included, nearest to zero first."""
    return space_of(_integers, least=least, most=most)


def _integers(least: Any, most: Any) -> Source:
    low, high = rational(least, "least"), rational(most, "most")
    text = f"integers from {numeral(low)} to {numeral(high)}"
    if ceil(low) > floor(high):
        raise InputError(f"there are no {text}", "give the least, then the most")
    return Source(partial(_build_integer, ceil(low), floor(high)), text)


def _build_integer(least: int, most: int, choose: Chooser, known: Known) -> int:
    index = choose.below(most - least + 1)
    if least >= 0:
        return least + index
    if most <= 0:
        return most - index
    both_signs = min(most, -least)
    if index <= 2 * both_signs:
        return (index + 1) // 2 if index % 2 else -index // 2
    return index - both_signs if most > both_signs else both_signs - index


def rationals(least: Any = 0, most: Any = 1, *, denominator: Any = _DENOMINATORS) -> Space:
    """The fractions from `least` to `most`, both included, with denominators up to that one."""
    return space_of(_rationals, least=least, most=most, denominator=denominator)


def _rationals(least: Any, most: Any, denominator: Any) -> Source:
    low, high = rational(least, "least"), rational(most, "most")
    largest = read_span(denominator, "denominator").most
    text = f"fractions from {numeral(low)} to {numeral(high)} with denominators up to {largest}"
    grids = [(d, ceil(low * d), floor(high * d)) for d in range(1, largest + 1)]
    grids = [(d, first, last) for d, first, last in grids if first <= last]
    if not grids:
        raise InputError(f"there are no {text}", "widen the interval or raise denominator")
    return Source(partial(_build_rational, grids), text)


def _build_rational(grids: list[tuple[int, int, int]], choose: Chooser, known: Known) -> Fraction:
    denominator, first, last = choose.among(grids)
    numerator = _build_integer(first, last, choose, known)
    choose.listed_only_if(gcd(numerator, denominator) == 1)
    return Fraction(numerator, denominator)


def derived(function: Callable[..., Any], *, symmetric: bool = False) -> Space:
    """What the function makes of the earlier values that it names: a value, or a space of values.

    `symmetric` promises that relabelling the function's arguments relabels its result.
    """
    if not callable(function):
        raise InputError.at("derived", f"expected a function, got {describe(function)}")
    parameters = inspect.signature(function).parameters.values()
    needs = tuple(p.name for p in parameters if p.default is p.empty)
    name = getattr(function, "__name__", "<lambda>").replace("<lambda>", "a function")
    text = f"given by {name}" + (f" of {', '.join(needs)}" if needs else "")
    build = partial(_build_derived, function, needs)
    source = Source(build, text, needs, flag(symmetric, "symmetric"), derived=True)
    return Space(source, source)


def _build_derived(
    function: Callable[..., Any], needs: tuple[str, ...], choose: Chooser, known: Known
) -> Any:
    if function not in choose.memo:
        choose.memo[function] = function(**{name: known[name] for name in needs})
    made = choose.memo[function]
    if isinstance(made, Iterator):  # the first instance would use it up, and leave the rest none
        raise wrong_return(made, "derived", "a value, such as a tuple, or a space")
    if not isinstance(made, Space):
        return made
    if made.listed.reduced:
        raise InputError.at("derived", "only a declared space can be listed up to relabelling")
    if missing := [name for name in made.needs if name not in known]:
        raise InputError.at(
            "derived", f"its space depends on {missing[0]!r}", "declare that before it"
        )
    return (made.drawn if choose.drawing else made.listed).build(choose, known)
