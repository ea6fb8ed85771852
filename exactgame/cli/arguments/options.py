"""Options that several commands share. A mistake in one is told under the option's own name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import wraps
from typing import Any, TypeAlias

import click

from exactgame.errors import InputError, OutOfTime, Overdue
from exactgame.formats.text.counts import count
from exactgame.numbers import DIGITS, describe, printing, rational

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]

_MOST_DIGITS = 1000


def _read_by(read: Callable[[str, str], Any], *names: str, **settings: Any) -> Decorator:
    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
        return None if text is None else read(text, names[0])

    return click.option(*names, callback=callback, **settings)


def _file_name(name: str, place: str) -> str:
    if name in ("-", ""):
        raise InputError.at(place, "name a file", "standard output carries the report")
    return name


def _seconds(text: str, place: str) -> Fraction:
    if (seconds := rational(text, place)) < 0:
        raise InputError.at(place, f"must not be negative, got {describe(text)}")
    return seconds


def output_file(*names: str, help: str) -> Decorator:
    return _read_by(_file_name, *names, metavar="FILE", help=help)


def whole_number(name: str, help: str, metavar: str = "N", default: str | None = None) -> Decorator:
    """It may be typed as 1000, 1,000, 1e3 or 10^3."""
    return _read_by(count, name, metavar=metavar, default=default, help=help)


def seconds(help: str, name: str = "--time-limit") -> Decorator:
    return _read_by(_seconds, name, metavar="SECONDS", help=help)


def time_limit(command: Callable[..., Any]) -> Callable[..., Any]:
    """The option, which bounds all that the command does. The command gets its value too."""

    @wraps(command)
    def bounded(**given: Any) -> None:
        if given["time_limit"] is None:
            command(**given)
            return
        from exactgame.cli.deadline import whole_command
        from exactgame.cli.output.report import deliver, undecided

        try:
            with whole_command(given["time_limit"]):
                command(**given)
        except (OutOfTime, Overdue) as reason:
            deliver(undecided(reason), given["as_json"])

    return seconds("Give up as undecided (exit 3) after this long.")(bounded)


def _digit_count(text: str, place: str) -> int:
    if not 1 <= (number := count(text, place)) <= _MOST_DIGITS:
        raise InputError.at(place, f"must be from 1 to {_MOST_DIGITS}, got {describe(text)}")
    return number


def digits(command: Callable[..., Any]) -> Callable[..., Any]:
    """The option, which holds for all that the command prints. The command does not get it."""

    @wraps(command)
    def styled(digits: int | None, in_full: bool = False, **given: Any) -> None:
        with printing(digits or DIGITS, in_full):
            command(**given)

    told = f"Round long fractions in the report to N significant digits. Default: {DIGITS}."
    return _read_by(_digit_count, "--digits", metavar="N", help=told)(styled)


def together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@contextmanager
def as_options(*names: str) -> Iterator[None]:
    """Where the library blames one of these arguments, blame the option of the same name."""
    try:
        yield
    except InputError as error:
        # A place may be qualified, as is "difficulty of lp".
        if (error.place or "").partition(" of ")[0] in names:
            raise error.within("--", separator="") from None
        raise


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a report.")
certificate = output_file("--certificate", "certificate_file", help="Save the proof in FILE.")
exact = click.option("--exact", "in_full", is_flag=True, help="Report long fractions in full.")
# What every command that looks for a proof ends with.
proving = together(exact, digits, time_limit, as_json, certificate)
