"""What is claimed of all rounds: when each statement fails, and how it reads."""

from proofs_checks.algebra import show
from proofs_checks.all_rounds.players import combination
from proofs_checks.all_rounds.rounds import Mode, Profile, Rounds, Step, Values
from proofs_checks.reading import Field
from proofs_checks.theorems.formulas import (
    Formula,
    at_most,
    both,
    either,
    every,
    less,
    negation,
    some,
)
from proofs_checks.theorems.polynomials import constant
from proofs_checks.theorems.statements import formula
from proofs_checks.theorems.theorem import written


def read_profiles(listed: Field, play: Rounds) -> list[Profile]:
    pairs = (profile.items(2) for profile in listed.items())
    return [(a.index(len(play.moves[0])), b.index(len(play.moves[1]))) for a, b in pairs]


def failure(stated: Field, play: Rounds, mode: Mode, values: Values, steps: list[Step]) -> Formula:
    """It holds in any state with this mode and these values at which the statement fails."""
    after, stated = stated.split("after")
    scope = play.scope(values)
    late = at_most(constant(after.count()), scope["round"])
    if stated.has("holds"):
        return both(late, negation(formula(stated.fields("holds")[0], scope)))
    if stated.has("gap"):
        after.require(after.count(), "there is no gap before round 1")
        return both(late, _no_costly_move(stated, play, values))
    if stated.has("stays"):
        kept = mode.last in read_profiles(stated.fields("stays")[0], play)
        wrong = [step for step in steps if kept and step.profile != mode.last]
    else:
        cycle = stated.fields("plays")[0].items()
        allowed = read_profiles(cycle[mode.phase % len(cycle)], play)
        wrong = [step for step in steps if step.profile not in allowed]
    return both(late, some(guard for step in wrong for guard, _ in step.branches))


def _no_costly_move(stated: Field, play: Rounds, values: Values) -> Formula:
    """The gap is the sum, over all moves, of a move's share times its loss against a best reply."""
    gap, share = (number.rational() for number in stated.fields("gap", "share"))
    stated.require(gap > 0 and share > 0, "expected positive numbers")
    rounds, parts = play.scope(values)["round"], []
    for side, U in enumerate(play.payoffs):
        scores = [combination(row, play.made(values, 1 - side)) for row in U]
        for count, own in zip(play.made(values, side), scores):
            cheap = every(less(score - own, constant(gap / share) * rounds) for score in scores)
            parts.append(either(less(count, constant(share) * rounds), cheap))
    return every(parts)


def in_words(stated: Field, play: Rounds) -> str:
    """Of a statement that `failure` has read."""
    after, stated = stated.split("after")
    played = after.count()
    if stated.has("holds"):
        return f"after {show(played)} or more rounds, {written(stated.fields('holds')[0].value)}"
    if stated.has("gap"):
        gap = show(stated.split("gap")[0].rational())
        return f"after {show(played)} or more rounds, the gap is at least {gap}"
    if stated.has("stays"):
        kept = read_profiles(stated.fields("stays")[0], play)
        return f"from round {show(max(played, 1))} on, no profile in {kept} is left"
    cycle = [str(read_profiles(listed, play)) for listed in stated.fields("plays")[0].items()]
    first = played % len(cycle)
    lists = ", then in ".join(cycle[first:] + cycle[:first]) + ", and so again" * (len(cycle) > 1)
    return f"from round {show(played + 1)} on, the profile is in {lists}"
