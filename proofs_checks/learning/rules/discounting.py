"""Best replies to discounted counts. See docs/certificates/rules.md."""

from fractions import Fraction
from functools import lru_cache

from proofs_checks.learning.rules import computed
from proofs_checks.reading import Field, Matrix, require


class Discounting(computed.Computed):
    def __init__(self, U: Matrix, stated: Field, evidence: Field) -> None:
        super().__init__(U, stated, evidence)
        self.opening, self.opens, weights, stated = computed.read_opening(U, stated)
        self.columns = computed.whole_columns(U, weights)
        _, self.discount = computed.read_forgetting(stated)

    def follower(self) -> "Averages":
        return Averages(self.columns, self.discount)


@lru_cache(4096)
def enclosed_power(p: int, q: int, k: int, places: int) -> tuple[int, int]:
    """Whole numbers below and above 2^places (p/q)^k."""
    low = high = 1 << places
    for digit in bin(k)[2:]:
        top, bottom = (p, q << places) if digit == "1" else (1, 1 << places)
        low, high = low * low * top // bottom, -(-high * high * top // bottom)
    return low, high


class Averages:
    """(1 - d) times the scores: k rounds that pay u take x to d^k x + (1 - d^k) u.

    Exact values grow too long, so each is enclosed, in units of 2^-places, with payoffs shifted to
    be non-negative. The weights are round 0. Moves whose enclosures meet are compared exactly.
    """

    def __init__(self, columns: list[list[int]], d: Fraction) -> None:
        self.columns = [
            [u - least for u in column] for column in columns for least in [min(column)]
        ]
        self.d, self.ratio = d, d.as_integer_ratio()
        longest = max(map(max, self.columns)).bit_length()
        self.places = 64 + longest + 3 * (1 // (1 - d)).bit_length()
        self.low = self.high = [0] * len(columns[0])
        self.runs: list[tuple[int, int]] = []
        self.signs: dict[tuple[int, int, int, Fraction], int] = {}
        self.observe(0, len(columns) - 1, 1)

    def piece(self, opposing: int) -> int | None:
        """Each lead goes straight towards its value against the opposing move."""
        return None

    def observe(self, move: int, opposing: int, rounds: int) -> None:
        places, column, one = self.places, self.columns[opposing], 1 << self.places
        low, high = enclosed_power(*self.ratio, rounds, places)
        self.low = [(low * x >> places) + (one - high) * u for x, u in zip(self.low, column)]
        self.high = [(high * x >> places) + 1 + (one - low) * u for x, u in zip(self.high, column)]
        self.runs.append((opposing, rounds))

    def best(self) -> list[int]:
        bar = max(self.low)
        near = [a for a, x in enumerate(self.high) if x >= bar]
        top = near[0]
        for a in near[1:]:
            top = a if self.sign(a, top) > 0 else top
        return [a for a in near if a == top or not self.sign(a, top)]

    def sign(self, a: int, b: int) -> int:
        """Of a's lead over b. Let x(n) be that lead after n runs; the question is c + x(n).

        If the last of those has k rounds with the lead g, this is c + g + d^k (x(n-1) - g). So the
        sign is that of c + g if d^k is small, and otherwise that of (c + g) / d^k - g + x(n-1).
        """
        d, leads = self.d, [column[a] - column[b] for column in self.columns]
        reach = 2 * max(map(abs, leads))
        c, n, asked = Fraction(0), len(self.runs), []
        while n and (a, b, n, c) not in self.signs:
            asked.append((a, b, n, c))
            opposing, k = self.runs[n - 1]
            if c := c + leads[opposing]:
                if k * (1 - d) >= (reach // abs(c)).bit_length():  # d^k < 2^(-k (1 - d))
                    n = 0
                    break
                require(
                    k * d.denominator.bit_length() <= computed.MAX_POWER_BITS, "too large to check"
                )
                c /= d**k
            c, n = c - leads[opposing], n - 1
        sign = self.signs[a, b, n, c] if n else (c > 0) - (c < 0)
        self.signs.update(dict.fromkeys(asked, sign))
        return sign
