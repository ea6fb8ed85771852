"""Where a floating-point implementation of a learning rule first leaves the true iterates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactgame.budget import checkpoint
from exactgame.callbacks import wrong_return
from exactgame.enclosures import Enclosure, short
from exactgame.errors import InputError, Undecided
from exactgame.games.game import PLAYERS, Game, Player
from exactgame.labels import distinct_labels
from exactgame.learning.self_play.estimates import Estimate
from exactgame.learning.self_play.result import SelfPlay
from exactgame.numbers import ZERO, Vector, approximate, describe, is_frame, scaled, sequence
from exactgame.oracles.audits.judging import (
    BadAnswer,
    Judgement,
    read_point,
    read_tolerance,
    reading_answer,
)


@dataclass(frozen=True, repr=False)
class IteratesAudit(Judgement):
    """The first `round` in which a weight is off by more than the tolerance, or None.

    There the `player`'s `move` is furthest off: it has the weight `given`, which is `error` away
    from the `true` one. `earlier_error` bounds the errors of all rounds that passed.
    """

    earlier_error: Fraction
    tolerance: Fraction
    game: Game = field(repr=False)
    round: int | None = None
    player: Player | None = None
    move: int | None = None
    given: Fraction | None = None
    true: Enclosure | None = None
    error: Enclosure | None = None

    _labelled_by = "game"

    def _faults(self) -> Iterator[str]:
        if self.player and self.true and self.error:
            name = self.game.names(self.player)[self.move or 0]
            earlier = "" if self.round == 1 else f"; until then {self._measures()}"
            yield (
                f"in round {self.round:,} the {self.player} player's {name} has "
                f"~{approximate(self.given or 0)} for {short(self.true)}, off by "
                f"{short(self.error)}{earlier}"
            )

    def _measures(self) -> str:
        return f"no weight is off by more than ~{approximate(self.earlier_error, 2)}"


def audit_self_play(
    run: SelfPlay, row: Any, column: Any = None, *, tolerance: Any = 1e-9
) -> IteratesAudit:
    """Compare your mixtures with those of `self_play`. Floats count at their binary values.

    `row` and `column` are tables with a line for each round, of which one may be None. Or `row` is
    a function, called with 1, 2, ... in turn, that returns both mixtures of that round.
    """
    if not isinstance(run, SelfPlay):
        raise InputError.at("run", f"expected the result of self_play, got {describe(run)}")
    bound, game, earlier = read_tolerance(tolerance), run.game, ZERO
    for t, (claimed, truths) in enumerate(zip(_claims(run, row, column), run._iterates), 1):
        checkpoint("rounds", t)
        errors = []
        for player, line in claimed.items():
            place, truth = f"{player}, round {t}", truths[PLAYERS.index(player)]
            with reading_answer():
                entries = game.aligned(player, line, place)
            given = read_point(entries, place, len(entries))
            errors.append((*_worst_error(given, truth), player, given, truth))
        least, most, move, player, given, truth = max(errors, key=lambda error: error[0])
        if least > bound:
            true, error = truth.mixture()[move], Enclosure(least, most)
            return IteratesAudit(earlier, bound, game, t, player, move, given[move], true, error)
        earlier = max(earlier, *(error[1] for error in errors))
        if earlier > bound:
            raise Undecided.because(
                f"in round {t:,} an error is too near the tolerance to tell; "
                "raise the tolerance, or give self_play a smaller width"
            )
    return IteratesAudit(earlier, bound, game)


def _worst_error(given: Vector, truth: Estimate) -> tuple[Fraction, Fraction, int]:
    """Bounds on the largest error of a weight, and a move that is off by the lower one or more."""
    numerators, scale = scaled(given)
    least, most = [], []
    for k, numerator in enumerate(numerators):
        low, high = (end * scale - numerator * truth.scale for end in truth.ends(k))
        least.append(max(low, -high, 0))
        most.append(max(high, -low))
    scale *= truth.scale
    return Fraction(max(least), scale), Fraction(max(most), scale), least.index(max(least))


def _claims(run: SelfPlay, row: Any, column: Any) -> Iterator[dict[Player, Any]]:
    """For each round, the mixtures to be judged."""
    if callable(row) and column is None:
        for t in range(1, run.rounds + 1):
            pair = row(t)
            if (not isinstance(pair, tuple | list) and getattr(pair, "ndim", 0) != 2) or len(
                pair
            ) != 2:
                raise wrong_return(pair, f"the function, in round {t}", "a pair of mixtures")
            yield dict(zip(PLAYERS, pair))
        return
    given = {player: table for player, table in zip(PLAYERS, (row, column)) if table is not None}
    if not given:
        raise InputError.at("row", "there is nothing to audit", "give a player's mixtures")
    for lines in zip(*(_lines(run, player, table) for player, table in given.items())):
        yield dict(zip(given, lines))


def _lines(run: SelfPlay, player: Player, table: Any) -> Sequence[Any]:
    with reading_answer():
        lines = sequence(table, player)
        if is_frame(table) and len(lines):
            # The heading is matched once: it tells where each move stands in a line.
            distinct_labels(table.columns, player, "columns")
            heading = type(table.iloc[0])(range(1, table.shape[1] + 1), index=table.columns)
            places = run.game.aligned(player, heading, player)
            lines = [[line[k - 1] if k else 0 for k in places] for line in lines]
    if len(lines) != run.rounds:
        raise BadAnswer.at(
            player,
            f"has {len(lines):,} rounds, but the run has {run.rounds:,}",
            "give a line for each round, beginning with the starting mixture",
        )
    return lines
