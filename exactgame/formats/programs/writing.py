"""What the writers of MPS and CPLEX LP share: exact numerals, safe names and one-sided rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.programs.constants import CONSTANT_NOTICE
from exactgame.formats.programs.names import column_names, row_names, unused_name
from exactgame.formats.remedies import ALLOW_FRACTIONS, RENAME_PROGRAM
from exactgame.lp.program import Exact, Program
from exactgame.numbers import describe, numeral, rational

FRACTION_NOTICE = "Some numbers are fractions p/q, which only exact solvers read correctly."
# GLPK reads 255 bytes, which must also hold a row's suffix and colon.
_LONGEST_NAME = 240


class Speller:
    """Spells numbers exactly, and remembers whether one of them needed a fraction."""

    def __init__(self, fractions: bool) -> None:
        self._fractions = fractions
        self.used_fraction = False

    def __call__(self, number: Exact) -> str:
        value = rational(number)
        # A denominator 2^a 5^b divides this power of ten, and no other does.
        places = value.denominator.bit_length() - 1
        multiplier, remainder = divmod(10**places, value.denominator)
        if remainder or not places:
            text = numeral(value)
        else:
            digits = numeral(abs(value.numerator) * multiplier).zfill(places + 1)
            text = f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:].rstrip('0')}"
        if len(text) > limits.DIGITS:
            raise InputError(f"a number may have at most {limits.DIGITS:,} digits")
        if remainder:
            if not self._fractions:
                raise InputError(f"{describe(text)} has no exact decimal", ALLOW_FRACTIONS)
            self.used_fraction = True
        return text


class WrittenRow(NamedTuple):
    name: str
    entries: Mapping[int, Exact]
    lower: Exact | None
    upper: Exact | None


def notices(program: Program, spell: Speller) -> list[str]:
    """The comments that open the file."""
    return [FRACTION_NOTICE] * spell.used_fraction + [CONSTANT_NOTICE] * bool(program.constant)


def checked_names(program: Program, is_legal: Callable[[str, str], bool]) -> Sequence[str]:
    """The names of the columns, once those of columns and rows are known to read back unchanged."""
    for kind, names in (("row", row_names(program)), ("column", column_names(program))):
        seen = set()
        for name in names:
            legal = isinstance(name, str) and name.isprintable() and is_legal(name, kind)
            legal = legal and len(name.encode()) <= _LONGEST_NAME
            if not legal or name in seen:
                fault = "is used twice" if legal else "is not allowed in this format"
                raise InputError(f"the {kind} name {describe(name)} {fault}", RENAME_PROGRAM)
            seen.add(name)
    return column_names(program)


def writable_rows(program: Program, ranges: bool) -> list[WrittenRow]:
    """The rows, with each that the format cannot hold split into NAME_lower and NAME_upper.

    With `ranges`, the format holds two-sided rows unless their bounds cross.
    """
    names = row_names(program)
    taken, rows = set(names), []
    for name, entries, low, high in zip(names, program.rows, program.row_lower, program.row_upper):
        if low is not None and high is not None:
            low, high = rational(low), rational(high)
            if low > high or (low < high and not ranges):
                for suffix, sides in (("lower", (low, None)), ("upper", (None, high))):
                    rows.append(WrittenRow(unused_name(f"{name}_{suffix}", taken), entries, *sides))
                    taken.add(rows[-1].name)
                continue
        rows.append(WrittenRow(name, entries, low, high))
    return rows
