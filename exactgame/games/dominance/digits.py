"""Vectors of integers as the digits of one integer, to add or compare all entries at once."""

import struct
from collections.abc import Sequence

_FORMATS = {2: "h", 4: "i", 8: "q"}


class Digits:
    """For vectors of `length` entries, none larger in size than `most`. Packed vectors add."""

    def __init__(self, length: int, most: int) -> None:
        # Room for a difference of two entries, and its sign.
        needed = (most.bit_length() + 9) // 8
        self._bytes = next((size for size in _FORMATS if size >= needed), needed)
        self._ones = int.from_bytes((1).to_bytes(self._bytes) * length)
        # A set of places is the top bits of their digits.
        self.everywhere = self._ones << (8 * self._bytes - 1)

    def packed(self, vector: Sequence[int]) -> int:
        if code := _FORMATS.get(self._bytes):
            digits = struct.pack(f">{len(vector)}{code}", *vector)
        else:
            digits = b"".join(entry.to_bytes(self._bytes, signed=True) for entry in vector)
        return (int.from_bytes(digits) ^ self.everywhere) - self.everywhere

    def constant(self, entry: int) -> int:
        return entry * self._ones

    def at_least(self, x: int, y: int) -> int:
        """The places where x's entry is at least y's."""
        return (self.everywhere + x - y) & self.everywhere
