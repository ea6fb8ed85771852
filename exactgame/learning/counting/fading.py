"""The scores of a player's moves when old rounds count less, or not at all.

`columns[j]` is what a round against j adds to the scores. The last column belongs to round 0.
`piece(j)` is a number of further rounds against j (None: all) in which every lead moves one way.
`leaders_after` looks ahead within that piece.
"""

from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import Undecided

# Leads above 2^-_SPARE_BITS of a unit of payoff are settled without the exact sum.
_SPARE_BITS = 64


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    best = max(scores)
    return tuple([move for move, score in enumerate(scores) if score == best])


class WindowScores:
    """The last m rounds under the discount p/q, which may be 1. Scores are times q^(m-1).

    The window is always full: it begins with rounds that add nothing.
    """

    def __init__(self, columns: list[list[int]], memory: int, discount: Fraction) -> None:
        self._p, self._q = p, q = discount.as_integer_ratio()
        new, old = q**memory, p**memory
        self._entering = [[new * u for u in column] for column in columns]
        self._leaving = [[old * u for u in column] for column in [*columns, [0] * len(columns[0])]]
        zero = len(columns) - 1
        self._scores = [u // q for u in self._entering[zero]]
        self._window = deque(run for run in ([zero + 1, memory - 1], [zero, 1]) if run[1])

    def leaders(self) -> tuple[int, ...]:
        return leaders(self._scores)

    def piece(self, opposing: int) -> int | None:
        oldest, rounds = self._window[0]
        return None if oldest == opposing and len(self._window) == 1 else rounds

    def leaders_after(self, opposing: int, rounds: int) -> tuple[int, ...]:
        return leaders(self._after(opposing, rounds))

    def _after(self, opposing: int, rounds: int) -> list[int]:
        terms = zip(self._scores, self._entering[opposing], self._leaving[self._window[0][0]])
        if self._p == self._q:
            return [score + rounds * (new - old) for score, new, old in terms]
        kept, whole = self._p**rounds, self._q**rounds
        added = (whole - kept) // (self._q - self._p)
        return [(kept * score + added * (new - old)) // whole for score, new, old in terms]

    def observe(self, opposing: int, rounds: int) -> None:
        window = self._window
        while rounds and (piece := self.piece(opposing)):
            span = min(rounds, piece)
            self._scores = self._after(opposing, span)
            if window[-1][0] == opposing:
                window[-1][1] += span
            else:
                window.append([opposing, span])
            window[0][1] -= span
            if not window[0][1]:
                window.popleft()
            rounds -= span


@lru_cache(4096)
def _power(p: int, q: int, exponent: int, bits: int) -> int:
    """2^bits (p/q)^exponent, less than 2 too low. Each squaring doubles the error at most."""
    guard = exponent.bit_length() + 2
    places = bits + guard
    power, base = 1 << places, (p << places) // q
    for digit in bin(exponent)[2:]:
        power = power * power >> places
        if digit == "1":
            power = power * base >> places
    return power >> guard


class DiscountedScores:
    """All rounds under a discount d < 1. Exact scores would grow by some digits in each round.

    So (1 - d) times the scores are kept in fixed point. A run shrinks their error by d at least,
    and adds under 2 to it. Moves that this leaves too close to call are compared exactly.
    """

    def __init__(self, columns: list[list[int]], discount: Fraction) -> None:
        self._columns, self._d = columns, discount
        self._p, self._q = p, q = discount.as_integer_ratio()
        self._doubt = 2 * ceil(2 / (1 - discount))
        places = _SPARE_BITS + 2 * self._doubt.bit_length()
        self._targets = [[u << places for u in column] for column in columns]
        self._bits = max(max(map(abs, column)) for column in self._targets).bit_length() + 3
        self._rough = [u * (q - p) // q for u in self._targets[-1]]
        self._runs = [(len(columns) - 1, 1)]
        self._signs: dict[tuple[int, int, int, Fraction], int] = {}

    def leaders(self) -> tuple[int, ...]:
        return self._leaders(self._rough, 0, 0)

    def piece(self, opposing: int) -> int | None:
        return None

    def leaders_after(self, opposing: int, rounds: int) -> tuple[int, ...]:
        return self._leaders(self._after(opposing, rounds), opposing, rounds)

    def observe(self, opposing: int, rounds: int) -> None:
        self._rough = self._after(opposing, rounds)
        self._runs.append((opposing, rounds))

    def _after(self, opposing: int, rounds: int) -> list[int]:
        bits = self._bits
        power = _power(self._p, self._q, rounds, bits)
        return [u + ((x - u) * power >> bits) for x, u in zip(self._rough, self._targets[opposing])]

    def _leaders(self, rough: list[int], opposing: int, rounds: int) -> tuple[int, ...]:
        bar = max(rough) - self._doubt
        first, *others = [move for move, score in enumerate(rough) if score >= bar]
        best = [first]
        for move in others:
            if (sign := self._compare(move, best[0], (opposing, rounds))) >= 0:
                best = [move] if sign else [*best, move]
        return tuple(best)

    def _compare(self, a: int, b: int, ahead: tuple[int, int]) -> int:
        """The sign of a's lead over b after one more run, summed from the latest round backwards.

        What remains to be found is the sign of `carry` + (1 - d) (the lead after `left` runs).
        Answers are kept, since a lead that cancels in each period would be summed to the start.
        """
        d, leads = self._d, [column[a] - column[b] for column in self._columns]
        reach = 2 * max(map(abs, leads))
        carry, left, (opposing, rounds) = Fraction(0), len(self._runs), ahead
        asked, sign = [], None
        while sign is None:
            # Before this run the sum is (total / d^rounds - lead) + the rest.
            if total := carry + leads[opposing]:
                if rounds * (1 - d) >= (reach // abs(total)).bit_length():
                    sign = 1 if total > 0 else -1
                    break
                self._require_short(rounds)
                total /= d**rounds
            carry = total - leads[opposing]
            if not left:
                sign = (carry > 0) - (carry < 0)
                break
            asked.append(question := (a, b, left, carry))
            sign, left = self._signs.get(question), left - 1
            opposing, rounds = self._runs[left]
        self._signs.update(dict.fromkeys(asked, sign))
        return sign

    def _require_short(self, rounds: int) -> None:
        checkpoint("runs", len(self._runs))
        if rounds * self._q.bit_length() > limits.DISCOUNTED_BITS:
            raise Undecided(
                "undecided: two moves are so nearly tied that it takes a power of the discount "
                f"of over {limits.DISCOUNTED_BITS:,} bits to tell them apart"
            )
