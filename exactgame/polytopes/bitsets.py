"""Sets of indices as integers, whose bit i says whether i is a member."""

from collections.abc import Iterable, Iterator, Sequence


def bitset(indices: Iterable[int]) -> int:
    return sum(1 << index for index in indices)


def members(bits: int) -> Iterator[int]:
    """From the highest down."""
    while bits:
        member = bits.bit_length() - 1
        yield member
        bits ^= 1 << member


def holders(sets: Sequence[int], size: int) -> list[int]:
    """For each index below `size`, the set of the positions of the sets that hold it.

    >>> holders([0b01, 0b11, 0b00], 2)
    [3, 2]
    """
    layout = f"0{size}b"
    digits = "".join([format(bits, layout) for bits in reversed(sets)])
    return [int(digits[size - 1 - index :: size] or "0", 2) for index in range(size)]
