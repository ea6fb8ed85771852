"""One player's part of a certificate, as docs/certificates/history.md specifies it."""

from collections.abc import Iterable, Sequence

from exactgame.beliefs.replies.decision_problem import Witness
from exactgame.beliefs.replies.evidence import (
    belief_json,
    plan_json,
    positive_belief_json,
    refusal_json,
)
from exactgame.beliefs.sets.constraints import Plan
from exactgame.beliefs.sets.weights import generator_weights
from exactgame.certificates import Json
from exactgame.learning.counting.player import CountingPlayer, MoveVerdicts, Refusal, Segment
from exactgame.numbers import coprime, numeral


class EvidenceWriter:
    """Writes a player's evidence. Strategies and beliefs recur, so they are listed once each."""

    def __init__(self, player: CountingPlayer) -> None:
        self._decision = player.decision
        self._player = player
        self._strategies: list[Json] = []
        self._strategy_numbers: dict[tuple[int, ...], int] = {}
        self._belief_numbers: dict[tuple[int, ...], int] = {}

    def finish(self, **evidence: object) -> Json:
        beliefs = [belief_json(belief) for belief in self._belief_numbers]
        return {"strategies": self._strategies, "beliefs": beliefs, **evidence}

    def segments(self, segments: Iterable[Segment]) -> list[list[object]]:
        return [
            [
                None if rounds is None else numeral(rounds),
                self._strategy(plan),
                self._belief(first),
                self._belief(last),
            ]
            for rounds, plan, first, last in segments
        ]

    def admit(self, moves: Iterable[int]) -> None:
        """List these moves as pure strategies, which shows them admissible."""
        # A maximin strategy has a multiplier for each constraint. With one point, zeros suffice.
        multipliers = [0] * len(self._decision.M.constraints) if self._player.maximin else []
        for move in sorted(moves):
            self._strategy(Plan(generator_weights(move, len(self._player.moves)), multipliers))

    def options(self, options: MoveVerdicts) -> list[Json]:
        return [self.verdict(verdict) for verdict in options]

    def verdict(self, verdict: Witness | Refusal) -> Json:
        if not isinstance(verdict, Witness):
            return refusal_json(self._decision, verdict)
        return {"strategy": self._strategy(verdict.plan), "belief": self._belief(verdict.belief)}

    def _strategy(self, plan: Plan) -> int:
        key = tuple(coprime([*plan.weights, *plan.multipliers]))
        if key not in self._strategy_numbers:
            self._strategy_numbers[key] = len(self._strategies)
            admissible = self._player.admissible
            positive = positive_belief_json(self._decision, plan.support) if admissible else None
            self._strategies.append(
                {**plan_json(self._decision, plan), "positive_belief": positive}
            )
        return self._strategy_numbers[key]

    def _belief(self, belief: Sequence[int]) -> int:
        return self._belief_numbers.setdefault(tuple(coprime(belief)), len(self._belief_numbers))
