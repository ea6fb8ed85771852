"""The one rule for users' functions: each returns its stated type, or that is an error.

Python would take a list, a generator or a number for a truth value, and so turn a slip in a
function into a verdict. `source` says which function it was, and where it was called.
"""

import sys
from typing import Any, TypeVar

from exactgame.errors import InputError
from exactgame.numbers import describe

T = TypeVar("T")


def as_truth(value: Any) -> bool | None:
    """The value if it is True or False in Python, NumPy or SymPy, and otherwise None."""
    if value is True or value is False:
        return value
    numpy, sympy = sys.modules.get("numpy"), sys.modules.get("sympy")
    if numpy and isinstance(value, numpy.bool_):
        return bool(value)
    if sympy and (value is sympy.true or value is sympy.false):
        return bool(value)
    return None


def returned_truth(value: Any, source: str) -> bool:
    """What a predicate returned.

    >>> returned_truth([False], "the event")
    Traceback (most recent call last):
    exactgame.errors.InputError: the event: must return True or False, but returned [False]
    """
    if (truth := as_truth(value)) is None:
        raise wrong_return(value, source, "True or False")
    return truth


def returned(value: Any, kind: type[T], source: str) -> T:
    """What a function returned that must return a `kind`."""
    if not isinstance(value, kind):
        raise wrong_return(value, source, f"a {kind.__name__}")
    return value


def wrong_return(value: Any, source: str, expected: str) -> InputError:
    return InputError.at(source, f"must return {expected}, but returned {describe(value)}")
