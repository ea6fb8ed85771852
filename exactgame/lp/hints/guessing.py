"""The one rule for floating-point guesses: if one breaks down, the exact route goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

import numpy as np

from exactgame.budget import checkpoint

# What overflow, NaN, a singular matrix or a failure of HiGHS turns into, sooner or later.
_BREAKDOWNS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)


@contextmanager
def guessing() -> Iterator[None]:
    """Leave the block quietly if it breaks down. What a progress listener raises passes through."""
    try:
        with np.errstate(all="ignore"):
            yield
    except _BREAKDOWNS as error:
        if any(frame.f_code is checkpoint.__code__ for frame, _ in walk_tb(error.__traceback__)):
            raise
