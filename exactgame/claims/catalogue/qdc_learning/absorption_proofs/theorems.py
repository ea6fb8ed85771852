"""The theorems that the entries name. Each is about one player, and any real number of repeats."""

from typing import TYPE_CHECKING, Any

from exactgame.symbolic.proving.sized import theorem

if TYPE_CHECKING:
    from exactgame.claims.catalogue.qdc_learning.absorption_proofs.statements import Repeats

_SIZES = "2x2x2,2x2x3,2x3x3,3x2x3,3x3x3"
_LARGER = _SIZES + ",4x4x3"
_RULES = ("maximality", "maximin", "pdm")


def _repeats(rows: int, columns: int, points: int, rule: str) -> "Repeats":
    from exactgame.claims.catalogue.qdc_learning.absorption_proofs.statements import Repeats

    return Repeats(rows, columns, points, rule)


def _each_rule(rows: int, columns: int, points: int) -> list["Repeats"]:
    return [_repeats(rows, columns, points, rule) for rule in _RULES]


@theorem(sizes="2x2,2x3,3x2,3x3,4x4")
def precise_learner_keeps_strict_equilibrium(rows: int, columns: int) -> Any:
    """A PDM's playable part of a strict equilibrium is forced after any real k >= 1 repeats."""
    return _repeats(rows, columns, 1, "pdm").played_is_kept()


@theorem(sizes=_LARGER)
def only_best_reply_stays_forced(rows: int, columns: int, points: int) -> Any:
    """Under each rule, the only best reply, if part of a strict equilibrium, stays forced.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return [each.only_best_reply_is_kept() for each in _each_rule(rows, columns, points)]


@theorem(sizes=_SIZES)
def only_admissible_reply_stays_forced(rows: int, columns: int, points: int) -> Any:
    """Under each rule, the only admissible best reply stays forced at a strict equilibrium.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return [each.only_admissible_reply_is_kept() for each in _each_rule(rows, columns, points)]


@theorem(sizes=_LARGER)
def only_maximin_stays_forced(rows: int, columns: int, points: int) -> Any:
    """The only admissible maximin strategy, if part of a strict equilibrium, stays forced.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    repeats = _repeats(rows, columns, points, "maximin")
    return repeats.forced_is_kept(repeats.strict)


@theorem(sizes=_LARGER)
def maximin_move_is_forced_once_played(rows: int, columns: int, points: int) -> Any:
    """A maximin part of a strict equilibrium is forced after any k >= 1 repeats.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return _repeats(rows, columns, points, "maximin").maximin_is_kept_once_played()


@theorem(sizes=_LARGER)
def best_move_is_only_best_once_played(rows: int, columns: int, points: int) -> Any:
    """A part of a strict equilibrium, best at every belief, is alone best after k >= 1 repeats.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return _repeats(rows, columns, points, "maximality").ties_are_broken()


@theorem(sizes=_SIZES)
def forced_equilibrium_stays_forced(rows: int, columns: int, points: int) -> Any:
    """Under each rule, the only playable move, if part of any equilibrium, stays forced.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return [each.forced_is_kept(each.equilibrium) for each in _each_rule(rows, columns, points)]


@theorem(sizes=_SIZES)
def lasting_move_is_best_reply(rows: int, columns: int, points: int) -> Any:
    """Under each rule, a move that stays playable as a column repeats is best against it.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return [each.lasting_is_best_reply() for each in _each_rule(rows, columns, points)]


@theorem(sizes=_SIZES)
def only_best_reply_iff_locked_in(rows: int, columns: int, points: int) -> Any:
    """A move is the only best reply after k repeats iff the lock-in inequalities hold.

    A size is own moves x opposing moves x points of the prior, which may coincide.
    """
    return _repeats(rows, columns, points, "maximality").lock_in()
