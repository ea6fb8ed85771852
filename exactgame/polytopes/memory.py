"""The guard that ends an enumeration before it outgrows memory."""

from exactgame import limits
from exactgame.errors import Undecided

# What an enumeration counts: the vertices of the cuts so far, which later cuts may remove.
CANDIDATES = "candidate vertices"


def require_room(count: int, bytes_each: int, unit: str) -> None:
    """Stop as undecided if so many items, of about that size, are too many to hold."""
    if count * bytes_each > limits.LISTING_BYTES:
        raise Undecided.because(f"a list of {count:,} {unit} would pass the memory limit")


def vector_bytes(length: int, bits: int) -> int:
    """A tuple of Python integers of that many bits, with its place in a table."""
    return 200 + length * (40 + bits // 7)
