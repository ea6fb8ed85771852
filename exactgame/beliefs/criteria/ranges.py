"""The criteria that judge by lower and upper expectations alone."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactgame.beliefs.criteria.options import BeliefList, CriterionResult, Extreme, Options
from exactgame.beliefs.replies.maximin_set import admissible_optimum
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import Weights, combination
from exactgame.budget import checkpoint
from exactgame.certificates import Json
from exactgame.numbers import Vector, numerals


class _ByEnds(CriterionResult):
    """A score that gives the weight `optimism` to the upper expectation, the rest to the lower."""

    value: Fraction

    def __init__(self, options: Options, optimism: Fraction) -> None:
        super().__init__(options)
        self._optimism = optimism

    def _ends(self) -> Iterator[tuple[str, Fraction, list[Extreme]]]:
        """An end of no weight is not computed."""
        if self._optimism < 1:
            yield "lower", 1 - self._optimism, self._options.lower
        if self._optimism > 0:
            yield "upper", self._optimism, self._options.upper

    def beliefs(self, option: int) -> Sequence[Weights]:
        return [ends[option].belief for _, _, ends in self._ends()]


class Hurwicz(_ByEnds):
    """Over pure options. Maximin and maximax are the cases of optimism 0 and 1."""

    scores: Vector

    def __init__(self, options: Options, optimism: Fraction) -> None:
        super().__init__(options, optimism)
        terms = ([weight * end.value for end in ends] for _, weight, ends in self._ends())
        self.scores = tuple([sum(rest, first) for first, *rest in zip(*terms)])
        self.value = max(self.scores)
        self.chosen = tuple([a for a, score in enumerate(self.scores) if score == self.value])

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        evidence = {key: listed.extremes(ends) for key, _, ends in self._ends()}
        return {"scores": numerals(self.scores)}, evidence


class MixedHurwicz(_ByEnds):
    """The score is a concave function plus a convex one, so a local optimum may not be best.

    Some optimum has its upper expectation at a vertex v. With v fixed the score is concave, and
    the best mixture solves a game.
    """

    strategy: Weights

    def __init__(self, options: Options, optimism: Fraction) -> None:
        super().__init__(options, optimism)
        self._caps: list[tuple[Weights, Weights]] = []
        if optimism == 0:
            self.strategy = admissible_optimum(options.problem).weights
        elif optimism == 1:  # the score is convex
            self.strategy = options.pure(Hurwicz(options, optimism).chosen[0])
        else:
            self.strategy = self._best_over_vertices()
        gamble, total = combination(self.strategy, options.table), sum(self.strategy)
        (self._worst,) = options.lowest([gamble], total)
        (self._best,) = options.highest([gamble], total)
        self.value = optimism * self._best.value + (1 - optimism) * self._worst.value
        self.chosen = Plan(self.strategy).support

    def _best_over_vertices(self) -> Weights:
        options, constraints = self._options, self._options.decision.M.constraints
        hope, whole = self._optimism.as_integer_ratio()
        best: tuple[Fraction, Weights] | None = None
        for done, vertex in enumerate(constraints.corners()):
            checkpoint("vertices", done)
            fear = (whole - hope) * sum(vertex)
            pairs = zip(options.table, options.decision.payoffs(vertex))
            rows = [[hope * there + fear * payoff for payoff in row] for row, there in pairs]
            solution = constraints.solve(rows)
            self._caps.append((vertex, solution.belief))
            score = Fraction(solution.value, solution.denominator * sum(vertex))
            if best is None or score > best[0]:
                best = score, solution.plan.weights
        assert best is not None
        return best[1]

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        if self._optimism == 0:
            cap = listed.belief(self._options.problem.solution.belief)
            return {}, {"worst": listed.extreme(self._worst), "cap": cap}
        best = listed.extreme(self._best)
        if self._optimism == 1:
            return {}, {"best": best, "upper": listed.extremes(self._options.upper)}
        from exactgame.polytopes.completeness import mixtures_proof

        caps = [list(map(listed.belief, pair)) for pair in self._caps]
        evidence = {"worst": listed.extreme(self._worst), "best": best, "caps": caps}
        corners = [vertex for vertex, _ in self._caps]
        complete = mixtures_proof(self._options.decision.M.constraints, corners)
        return {}, evidence | {"complete": complete}


class IntervalDominance(CriterionResult):
    """An option is out if its best falls short of what maximin secures."""

    def __init__(self, options: Options, mixed: bool) -> None:
        super().__init__(options)
        self._maximin = (MixedHurwicz if mixed else Hurwicz)(options, Fraction(0))
        self.value, self.strategy = self._maximin.value, self._maximin.strategy
        bar = self._maximin.value
        self.chosen = tuple([a for a, end in enumerate(options.upper) if end.value >= bar])

    def beliefs(self, option: int) -> Sequence[Weights]:
        return [self._options.upper[option].belief]

    def rival(self, option: int) -> Weights:
        return self._maximin.rival(option)

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        ends = {"lower": self._options.lower, "upper": self._options.upper}
        claim = {key: numerals(end.value for end in side) for key, side in ends.items()}
        evidence: Json = {key: listed.extremes(side) for key, side in ends.items()}
        if self.strategy is not None:
            evidence |= self._maximin.proof(listed, all_scores)[1]
        return claim, evidence
