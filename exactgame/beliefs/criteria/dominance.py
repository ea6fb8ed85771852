"""The criteria that keep an option unless a rival earns more at every belief."""

from collections import deque
from collections.abc import Sequence
from itertools import compress, count
from operator import ge, sub

from exactgame.beliefs.criteria.options import BeliefList, CriterionResult, Options
from exactgame.beliefs.replies.decision_problem import Beaten
from exactgame.beliefs.replies.evidence import refusal_json
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import FewWeights, Weights, generator_weights
from exactgame.budget import checkpoint
from exactgame.certificates import Json

# Comparisons are solved this many at a time: enough for a batch, and few enough that later options
# profit from the beliefs that earlier ones found.
COMPARISONS = 64


class Unbeaten(CriterionResult):
    """Each option has a defeat, or beliefs such that no rival earns more at all of them."""

    def __init__(self, options: Options, verdicts: Sequence[list[Weights] | Beaten]) -> None:
        super().__init__(options)
        self._verdicts = verdicts
        self.chosen = tuple([a for a, verdict in enumerate(verdicts) if isinstance(verdict, list)])

    def beliefs(self, option: int) -> Sequence[Weights]:
        verdict = self._verdicts[option]
        return verdict if isinstance(verdict, list) else []

    def rival(self, option: int) -> Weights:
        verdict = self._verdicts[option]
        assert isinstance(verdict, Beaten)
        return verdict.by.weights

    def proof(self, listed: BeliefList, all_scores: bool) -> tuple[Json, Json]:
        entries = [
            refusal_json(self._options.decision, verdict)
            if isinstance(verdict, Beaten)
            else list(map(listed.belief, verdict))
            for verdict in self._verdicts
        ]
        return {}, {"options": entries}


def e_admissibility(options: Options) -> Unbeaten:
    """By the minimax theorem, an option is best at some belief or a mixture beats it at all."""
    return Unbeaten(options, [v if isinstance(v, Beaten) else [v] for v in options.replies])


def maximality(options: Options) -> Unbeaten:
    """Most rivals are answered by a belief that is already known. The others need a program."""
    table, known = options.table, _KnownBeliefs(options)
    verdicts: list[list[Weights] | Beaten] = [[] for _ in table]
    # The strongest rival is tried first: it is the likeliest to win, and its answer answers most.
    strongest = sorted(range(len(table)), key=lambda a: -sum(known.by_option[a]))
    waiting = deque((a, strongest) for a in strongest)
    while waiting:
        checkpoint("options", len(table) - len(waiting))
        pairs: list[tuple[int, list[int]]] = []
        while waiting and len(pairs) < COMPARISONS:
            a, rivals = waiting.popleft()
            answers = verdicts[a]
            assert isinstance(answers, list)
            if rivals := known.unanswered(a, rivals, answers):
                pairs.append((a, rivals))
        leads = options.lowest([list(map(sub, table[rivals[0]], table[a])) for a, rivals in pairs])
        for (a, rivals), lead in zip(pairs, leads):
            if lead.value > 0:
                weights = FewWeights(len(table), zip(rivals, lead.plan.weights))
                verdicts[a] = Beaten((a,), Plan(weights, lead.plan.multipliers))
                continue
            if known.answer(a, rivals[0]) is None:
                known.add(lead.belief)
            waiting.appendleft((a, rivals))
    return Unbeaten(options, verdicts)


class _KnownBeliefs:
    """Beliefs of the set, and the payoffs at them both by belief and by option."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._beliefs: list[Weights] = []
        self._by_belief: list[Sequence[int]] = []
        self.by_option: list[list[int]] = [[] for _ in options.table]
        size = len(options.table[0])
        if options.decision.M.constraints:
            # Two opposite corners, between which lies a fair middle.
            for end in options.lowest([range(size), range(0, -size, -1)]):
                self.add(end.belief)
        else:
            self._by_belief += zip(*options.table)
            self.by_option = list(map(list, options.table))

    def add(self, belief: Weights) -> None:
        payoffs = self._options.decision.payoffs(belief)
        self._beliefs.append(belief)
        self._by_belief.append(payoffs)
        for row, payoff in zip(self.by_option, payoffs):
            row.append(payoff)

    def answer(self, option: int, rival: int) -> int | None:
        """The number of the first belief at which the rival earns no more than the option."""
        answers = map(ge, self.by_option[option], self.by_option[rival])
        return next(compress(count(), answers), None)

    def unanswered(self, option: int, rivals: list[int], answers: list[Weights]) -> list[int]:
        """Add to `answers` until no rival is left, or the first of them has no known answer."""
        while rivals and (k := self.answer(option, rivals[0])) is not None:
            payoffs = self._by_belief[k]
            own = payoffs[option]
            rivals = [rival for rival in rivals if payoffs[rival] > own]
            size = len(self._by_belief)
            answers.append(self._beliefs[k] if self._beliefs else generator_weights(k, size))
        return rivals
