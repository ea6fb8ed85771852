"""Unknown real numbers, and exact terms in them."""

import math
import re
from typing import Any

import sympy

from exactgame import limits
from exactgame.errors import InputError
from exactgame.numbers import Floats, describe, natural, rational

# The indices that follow must still fit into the name of a certificate.
_STEM = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,47}")
_NOT_FINITE = (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo)


def unknowns(name: str, *shape: int) -> Any:
    """A real symbol; with one size a tuple of them, and with two a SymPy matrix.

    >>> unknowns("b"), unknowns("p", 2), unknowns("U", 1, 2)
    (b, (p_0, p_1), Matrix([[U_0_0, U_0_1]]))
    """
    if not isinstance(name, str) or not _STEM.fullmatch(name):
        raise InputError.at(
            "name",
            f"{describe(name)} cannot name an unknown",
            "use an ASCII letter, then at most 47 letters, digits and underscores",
        )
    sizes = [natural(size, "size") for size in shape]
    if len(sizes) > 2 or not 0 < math.prod(sizes) <= limits.SYMBOLIC_CELLS:
        raise InputError.at(
            "size",
            f"cannot make unknowns of the shape {describe(tuple(sizes))}",
            f"give at most two sizes, for 1 to {limits.SYMBOLIC_CELLS:,} entries",
        )
    if not sizes:
        return sympy.Symbol(name, real=True)
    if len(sizes) == 1:
        return tuple(sympy.Symbol(f"{name}_{i}", real=True) for i in range(sizes[0]))
    return sympy.ImmutableMatrix(*sizes, lambda i, j: sympy.Symbol(f"{name}_{i}_{j}", real=True))


def name_of(entries: Any) -> str | None:
    """The name that `unknowns` made this vector, or these rows, from.

    >>> name_of(unknowns("p", 2)), name_of(unknowns("U", 2, 2).tolist()), name_of([1, 2])
    ('p', 'U', None)
    """
    stems = set()
    for index, entry in enumerate(entries):
        if isinstance(entry, list | tuple | sympy.Tuple):
            name = name_of(entry)
        else:
            name = entry.name if isinstance(entry, sympy.Symbol) else None
        stem, _, suffix = (name or "").rpartition("_")
        stems.add(stem if suffix == str(index) else "")
    return stems.pop() or None if len(stems) == 1 else None


def exact_term(value: Any, place: str, floats: Floats = None) -> Any:
    """A number, a numeral or a SymPy term, as a SymPy term without floats."""
    if isinstance(value, sympy.Expr) and not value.is_Matrix and not value.is_Number:
        if not is_finite(value, place):
            raise InputError.at(place, f"{value} is not finite", "avoid a zero denominator")
        return value
    is_float = isinstance(value, float | sympy.Float) or _kind(value) == "f"
    if is_float and floats is None:
        raise _float_error(value, place)
    return sympy.Rational(*rational(value, place, floats).as_integer_ratio())


def is_finite(expression: Any, place: str) -> bool:
    """Whether every number in it is. A float is refused."""
    numbers = expression.atoms(sympy.Number, type(sympy.zoo))
    for number in numbers:
        if number.is_Float:
            raise _float_error(number, place)
    return bool(numbers.isdisjoint(_NOT_FINITE))


def _float_error(value: Any, place: str) -> InputError:
    return InputError.at(place, f"{value} is a float", "use an int, a Fraction or a Rational")


def _kind(value: Any) -> str | None:
    return getattr(getattr(value, "dtype", None), "kind", None)
