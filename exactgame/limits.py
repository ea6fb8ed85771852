"""Sizes beyond which input is refused at once. All lie far above real use."""

from typing import Final

DIGITS: Final = 1_000_000  # characters in one numeral
EXPONENT: Final = 10_000  # size of the exponent in a numeral such as 1e300
STRATEGIES: Final = 1_000_000  # strategies of one player, or outcomes of a credal set
CELLS: Final = 25_000_000  # entries of one dense matrix
FILE_BYTES: Final = 256 * 2**20  # one input file, after decompression
