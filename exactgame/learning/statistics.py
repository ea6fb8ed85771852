"""Counts, beliefs, payoffs and regret after any round of a history, without expanding its runs."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactgame.beliefs.dirichlet.models import IDM
from exactgame.budget import checkpoint
from exactgame.games.game import Game, Player
from exactgame.games.labelled import LabelledResult
from exactgame.labels import Labels
from exactgame.learning import measures
from exactgame.learning.histories.history import Counts, History, indexed_in
from exactgame.learning.rules.rule import require_rule
from exactgame.matrices import Matrix
from exactgame.numbers import Vector, normalised, sequence


@dataclass(frozen=True, repr=False)
class State(LabelledResult):
    """Where play stands after `round` rounds. What divides by the round is None at round 0.

    beliefs: the learner's updated model of the opponent; None for a player who holds no model.
    payoff: the total so far.
    regret: the total that the best fixed move would have earned, less the payoff.
    swap_regret: the total gain from replacing each move, wherever it was played, by the best one.
    joint: the share of the rounds in which each profile was played, as `joint[row][column]`.
    gap: what both players together could gain by deviating from the pair of frequencies.
    lower, upper: in a constant-sum game, bounds on its value to the row player: what the row
    frequencies secure, and what the column frequencies concede.
    """

    round: int
    row_counts: Counts
    column_counts: Counts
    row_frequencies: Vector | None
    column_frequencies: Vector | None
    row_beliefs: IDM | None
    column_beliefs: IDM | None
    row_payoff: Fraction
    column_payoff: Fraction
    row_mean_payoff: Fraction | None
    column_mean_payoff: Fraction | None
    row_regret: Fraction
    column_regret: Fraction
    lower: Fraction | None
    upper: Fraction | None
    row_swap_regret: Fraction
    column_swap_regret: Fraction
    gap: Fraction | None
    joint: Matrix | None

    # A slot keeps the labels out of comparisons, and out of `vars`, which reports list as figures.
    __slots__ = ("__dict__", "__weakref__", "_sides")

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_sides": self._labels()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        object.__setattr__(self, "_sides", state.pop("_sides"))
        super().__setstate__(state)

    def _labels(self) -> tuple[Labels | None, Labels | None]:
        return getattr(self, "_sides", (None, None))


def state_at(
    game: Game, history: Any, round: Any = None, row: Any = None, column: Any = None
) -> State:
    """The state after a round, by default the last. The learners are needed only for beliefs.

    >>> state = state_at(Game([[1, 0], [0, 1]]), [(0, 0), (0, 1), (0, 1), (1, 1)], 3)
    >>> state.column_counts, state.row_regret, state.upper
    ((1, 2), Fraction(1, 1), Fraction(2, 3))
    """
    past = indexed_in(game, history)
    return _state(game, past, past.read_round(round), _models(game, row, column))


def states_at(
    game: Game, history: Any, rounds: Any, row: Any = None, column: Any = None
) -> tuple[State, ...]:
    """The states after many rounds, in the order given. One pass over the runs serves them all."""
    past = indexed_in(game, history)
    models = _models(game, row, column)
    states: list[State] = []
    for index, given in enumerate(sequence(rounds, "rounds")):
        checkpoint("states", index)
        states.append(_state(game, past, past.read_round(given, f"rounds[{index}]"), models))
    return tuple(states)


def _models(game: Game, row: Any, column: Any) -> tuple[IDM | None, IDM | None]:
    return model_of(game, "row", row), model_of(game, "column", column)


def model_of(game: Game, player: Player, learner: Any) -> IDM | None:
    """The learner's prior model in the order of the opposing moves, or None if it holds none."""
    if learner is None:
        return None
    return require_rule(learner, player).in_game(game, player).dirichlet_model()


def counts_at(shape: tuple[int, int], history: History, rounds: int) -> tuple[Counts, Counts]:
    """The counts of every row and every column of a game after the first rounds."""
    rows, columns = (
        tuple([seen.get(move, 0) for move in range(size)])
        for seen, size in zip(history.tally.counts(rounds), shape)
    )
    return rows, columns


def _state(
    game: Game, history: History, rounds: int, models: tuple[IDM | None, IDM | None]
) -> State:
    rows, columns = counts_at(game.shape, history, rounds)
    joint = history.tally.joint_counts(rounds)
    earned = measures.total_payoff(game, 0, joint), measures.total_payoff(game, 1, joint)
    best = measures.best_total(game, 0, columns), measures.best_total(game, 1, rows)
    lower = upper = None
    if rounds and game.constant_sum is not None:
        lower, upper = game.constant_sum - best[1] / rounds, best[0] / rounds
    state = State(
        round=rounds,
        row_counts=rows,
        column_counts=columns,
        row_frequencies=normalised(rows) if rounds else None,
        column_frequencies=normalised(columns) if rounds else None,
        row_beliefs=None if models[0] is None else models[0].update(columns),
        column_beliefs=None if models[1] is None else models[1].update(rows),
        row_payoff=earned[0],
        column_payoff=earned[1],
        row_mean_payoff=earned[0] / rounds if rounds else None,
        column_mean_payoff=earned[1] / rounds if rounds else None,
        row_regret=best[0] - earned[0],
        column_regret=best[1] - earned[1],
        lower=lower,
        upper=upper,
        row_swap_regret=measures.swap_regret(game, 0, joint),
        column_swap_regret=measures.swap_regret(game, 1, joint),
        gap=measures.gap(game, rows, columns) if rounds else None,
        joint=measures.joint_distribution(game, joint) if rounds else None,
    )
    object.__setattr__(state, "_sides", game.A.labels)
    return state
