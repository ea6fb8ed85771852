"""The guard that ends an enumeration before it outgrows memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from exactgame import limits
from exactgame.errors import Undecided

# What an enumeration counts: the vertices of the cuts so far, which later cuts may remove.
CANDIDATES = "candidate vertices"

_most: ContextVar[int | None] = ContextVar("most", default=None)


class TooMany(Exception):
    """An enumeration under `at_most` gave up."""


@contextmanager
def at_most(count: int) -> Iterator[None]:
    """For a caller with another method: inside, a longer list, or a lack of room, is `TooMany`."""
    token = _most.set(count)
    try:
        yield
    finally:
        _most.reset(token)


def require_room(count: int, bytes_each: int, unit: str) -> None:
    """Stop as undecided if so many items, of about that size, are too many to hold."""
    full, most = count * bytes_each > limits.LISTING_BYTES, _most.get()
    if most is not None and (full or count > most):
        raise TooMany
    if full:
        raise Undecided.because(f"a list of {count:,} {unit} would pass the memory limit")


def vector_bytes(length: int, bits: int) -> int:
    """A tuple of Python integers of that many bits, with its place in a table."""
    return 200 + length * (40 + bits // 7)
