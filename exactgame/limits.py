"""Sizes beyond which input is refused at once. All lie far above real use."""

from typing import Final

DIGITS: Final = 1_000_000  # characters in one numeral
EXPONENT: Final = 10_000  # size of the exponent in a numeral such as 1e300
STRATEGIES: Final = 1_000_000  # strategies of one player, or outcomes of a credal set
CELLS: Final = 25_000_000  # entries of one dense matrix
SCALED_BITS: Final = 2**35  # growth of one matrix (4 GB) when put over a common denominator
PROGRAM_LINES: Final = 5_000_000  # rows, or columns, of one linear program
FILE_BYTES: Final = 256 * 2**20  # one input file, after decompression
