"""Claims about two conventions: leaving out dominated strategies, and closing an open prior."""

from fractions import Fraction

from exactgame import spaces
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.replies.best_replies import maximal_strategies
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.claims.catalogue.qdc_decisions.definitions import at_points, centre, mixture, pure
from exactgame.claims.claim import claim
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.game import Game
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import Learner
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.matrices import Matrix
from exactgame.numbers import Vector
from exactgame.spaces import box
from exactgame.verdicts.evidence import Evidence, truth

_STRENGTHS = box(spaces.strengths([1]), spaces.strengths())


def _unfiltered(player: str) -> spaces.Space:
    rule = box("maximality", ("maximality", "maximin"))
    return spaces.learners(player, rule=rule, strength=_STRENGTHS, admissible=False)


_GAME = spaces.games(up_to_relabelling=True)
_ROW, _COLUMN = _unfiltered("row"), _unfiltered("column")
_HISTORY = spaces.histories(box((1, 2), (1, 6)), compatible=True)


@claim(game=_GAME, row=_ROW, column=_COLUMN, history=_HISTORY)
def bounds_need_no_admissibility(
    game: Game, row: Learner, column: Learner, history: History
) -> bool:
    """Moves are nearly best, runs out of equilibrium end, and frequencies are nearly stable."""
    play = game, row, column, history
    checks = [check_near_best_replies(*play), check_frequency_equilibrium(*play)]
    # Its premise is a run out of equilibrium, which a history need not have.
    if (repetition := check_repetition_limit(*play)).premise_met:
        checks.append(repetition)
    return all(map(truth, checks))


@claim(game=_GAME, row=_ROW, column=_COLUMN, history=_HISTORY, exists=True)
def admissibility_changes_histories(
    game: Game, row: Learner, column: Learner, history: History
) -> Evidence:
    """The history is compatible with these learners, but not once they must play admissibly."""
    free = check_history(game, row, column, history)
    careful_row, careful_column = (Learner(x.model, x.rule) for x in (row, column))
    filtered = check_history(game, careful_row, careful_column, history)
    return Evidence(bool(free) and not filtered, free, filtered)


def shrunk_towards_centre(M: CredalSet, delta: Fraction) -> CredalSet:
    """A closed set within the relative interior of M. Such sets fill it as delta tends to 0."""
    middle = centre(M.points)
    return CredalSet([mixture([middle, point], [delta, 1 - delta]) for point in M.points])


@claim(
    U=spaces.payoffs(values=box(range(2), range(-4, 10))),
    M=spaces.credal_sets("U"),
    p=spaces.strategies("U", weights=box(1, 6)),
    delta=spaces.one_of(box([Fraction(1, 10)], [Fraction(1, 10**k) for k in (1, 3, 9)])),
    inside=spaces.derived(shrunk_towards_centre),
)
def interior_has_same_previsions(
    U: Matrix, M: CredalSet, p: Vector, delta: Fraction, inside: CredalSet
) -> bool:
    """Inside M, p's lower prevision is higher by at most delta times the range of its payoffs."""
    gamble = mixture(U, p)
    paid = mixture(at_points(U, M), p)
    return min(paid) <= inside.lower(gamble) <= min(paid) + delta * (max(gamble) - min(gamble))


@claim(
    U=spaces.payoffs(up_to_relabelling=True),
    beta=spaces.strengths(),
    seen=spaces.counts("U"),
    exists=True,
)
def reply_on_boundary_alone(U: Matrix, beta: Fraction, seen: tuple[int, ...]) -> Evidence:
    """After near-ignorance is updated, a maximal row is best at none of the open set's beliefs."""
    M = IDM(beta, CredalSet.vacuous(len(seen))).update(seen).credal_set
    maximal = maximal_strategies(U, M)
    for row in maximal.pure:
        # Beliefs inside M weight all its points, so a row is best at one iff admissible on them.
        inside = check_admissible(at_points(U, M), pure(row, len(U)))
        if not inside:
            note = f"row {row} is maximal, and weakly dominated on the vertices of the updated set"
            return Evidence(True, maximal, inside, note=note)
    return Evidence(False, maximal)
