"""One learner of an accepted certificate, and its evidence, as Lean terms."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate

from exactgame.certificates import Json
from exactgame.errors import InputError
from exactgame.exports.lean.literals import credal_set, lines, listed, mixture, number, vector
from proofs_checks.reading import Field

Run = tuple[int, int, int]  # own move, opposing move, rounds

# The learners that have no export, by a key that only their statement has.
REFUSED = {
    "assessments": "a general learner",
    "memory": "a fictitious player with a bounded memory",
    "discount": "a fictitious player who discounts",
    "plus": "a regret matcher",
}


def refusal(what: str) -> InputError:
    return InputError(
        f"a certificate about {what} has no export to Lean",
        "the export covers PDM and maximality learners, fictitious players and scripts, "
        "moving at the same time",
    )


def count(stated: object) -> int:
    return Field(stated, "a count").count()


def truth(value: bool) -> str:
    return "true" if value else "false"


def tally(counts: list[int]) -> str:
    return f"⟨{number(sum(counts))}, {listed(map(number, counts))}⟩"


class Player:
    """The side with m moves against n. The terms have the types of library/learners_*.lean."""

    def __init__(self, side: str, m: int, n: int, problem: Json, evidence: Json) -> None:
        self.side, self.m, self.n = side, m, n
        self.stated, self.evidence = problem[side], evidence[side]
        for key, what in REFUSED.items():
            if key in self.stated:
                raise refusal(what)
        if self.stated.get("rule", "maximality") != "maximality":
            raise refusal(f"a {self.stated['rule']} learner")
        self.admissible = "beta" in self.stated and self.stated.get("admissible", True)
        self.again = self.stated.get("repeat", False)
        self.script = [(move, count(rounds)) for move, rounds in self.stated.get("script", [])]
        if self.stated.get("opening") is not None:
            self.script = [(self.stated["opening"], 1)]
        self._ends = list(accumulate(rounds for _, rounds in self.script))
        self._constant = self.again and len({move for move, _ in self.script}) == 1

    def learner(self) -> str:
        if "beta" in self.stated:
            strength = number(self.stated["beta"])
            return f"dirichlet {strength} {self.side}Prior {truth(self.admissible)}"
        model = "blind" if "script" in self.stated else f"(fictitious ({self._weights()}))"
        if not self.script:
            return model
        return f"{model}.following {self._script()} (again := {truth(self.again)})"

    def prior(self) -> str:
        if "beta" in self.stated:
            return credal_set(self.stated["prior"])
        if "script" in self.stated:
            return "⟨0, matrix [], 0, matrix []⟩"
        return f"⟨1, fun _ => {self._weights()}, 0, matrix []⟩"

    def _weights(self) -> str:
        return vector(self.stated.get("weights", [0] * self.n))

    def _script(self) -> str:
        return listed(f"({move}, {number(rounds)})" for move, rounds in self.script)

    def data(self, U: str, legal: list[Run]) -> str:
        prior = f"{self.side}Prior" if "beta" in self.stated else self.prior()
        admitted = lines(f"({move}, {x})" for move, x in self._positive_beliefs(legal).items())
        return (
            f"⟨{self.m}, {self.n}, {U}, {number(self.stated.get('beta', 1))}, {prior}, "
            f"{truth(self.admissible)}, {self._script()}, {truth(self.again)}, {admitted}⟩"
        )

    def _positive_beliefs(self, legal: list[Run]) -> dict[int, str]:
        """For each move that must be shown admissible, positive weights that it is best against."""
        if not self.admissible:
            return {}
        shown = {
            move: vector(strategy["positive_belief"])
            for strategy in self.evidence["strategies"]
            for move, _ in strategy["mixture"]
        }
        # A move with no strategy was made at a positive precise prior. The belief then will serve.
        for (move, _, _), counts in zip(legal, self.counts(legal)):
            if move not in shown:
                (point,) = self.stated["prior"].get("points", [["1"]])
                beta, *mean = Field([self.stated["beta"], *point], "the model").vector(self.n + 1)
                shown[move] = vector(beta * q + Fraction(k) for q, k in zip(mean, counts))
        return shown

    def counts(self, runs: Iterable[Run]) -> Iterator[list[int]]:
        """The counts of the opposing moves before each run, and after the last."""
        counts = [0] * self.n
        for _, opposing, rounds in runs:
            yield counts.copy()
            counts[opposing] += rounds
        yield counts

    def tally_after(self, runs: Iterable[Run]) -> str:
        *_, counts = self.counts(runs)
        return tally(counts)

    def trail(self, legal: list[Run]) -> Iterator[str]:
        """For each run, the tally before it and the segments that cover it."""
        stated = self.evidence["history"]["segments"]
        remaining = iter(stated or [])
        for (_, _, rounds), counts in zip(legal, self.counts(legal)):
            if stated is None:
                segments = listed(self._plain_segments(sum(counts), rounds))
            else:
                segments = self.segments(remaining, rounds)
            yield f"({tally(counts)}, {segments})"

    def segments(self, remaining: Iterator[list[Json]], rounds: int) -> str:
        """The next of the certificate's segments that cover so many rounds."""
        taken = []
        while rounds > 0:
            stated, _, first, last = next(remaining)
            length = rounds if stated is None else count(stated)
            taken.append(f"⟨{number(length)}, {self._belief(first)}, {self._belief(last)}⟩")
            rounds -= length
        return listed(taken)

    def _plain_segments(self, played: int, rounds: int) -> Iterator[str]:
        """With one belief or none, a run is cut only where a run of the script ends."""
        end = played + rounds
        while played < end:
            length = end - played
            position = played % self._ends[-1] if self.again else played
            run = bisect_right(self._ends, position)
            if run < len(self._ends) and not self._constant:
                length = min(length, self._ends[run] - position)
            yield f"⟨{number(length)}, only 0, only 0⟩"
            played += length

    def _belief(self, index: Json) -> str:
        return vector(self.evidence["beliefs"][index])

    def reasons(self, options: list[Json]) -> str:
        return lines(map(self._reason, options))

    def _reason(self, option: Json) -> str:
        if "strategy" in option:
            return f".best ({self._belief(option['belief'])})"
        if "dominated" in option:
            return f".dominated ({mixture(option['by'], self.m)})"
        plan = option["by"]
        return f".beaten ({mixture(plan['mixture'], self.m)}) ({vector(plan['multipliers'])})"
