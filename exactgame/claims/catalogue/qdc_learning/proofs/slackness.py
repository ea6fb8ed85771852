"""Complementary slackness, as a script: where a mixture is best, so is a move that it uses."""

from exactgame.prover.goals import Goal
from exactgame.prover.search.algebra import as_term, degree
from exactgame.prover.search.expansion import signs_of
from exactgame.prover.trees import Fact
from proofs_checks.theorems.formulas import All, Condition, Formula, Sign, Some


def same_beliefs_serve(goal: Goal) -> None:
    """From "a maximin learner can play the first move" to "so can a maximality learner"."""
    denied = goal.every(Some)[-1]
    _, facts = goal.obtain(goal.unfold(goal.the(Condition))[0])
    mixture = goal.every(Sign, facts)
    maximin, admissible = goal.every(Condition, facts)
    *weights, _ = _belief_without_slack(goal, maximin, mixture)
    positive = _belief_without_slack(goal, admissible, mixture)
    _offer(goal, denied, weights, positive)


def _belief_without_slack(goal: Goal, condition: Fact, mixture: list[Fact]) -> list[str]:
    """The dual form's belief. The first of its bounds on a move is shown to be met."""
    names, facts = goal.obtain(goal.unfold(condition, "duality")[0])
    slack = next(s.polynomial for s in signs_of(facts).values() if degree(s.polynomial) > 1)
    goal.have(["<=", as_term(slack), "0"], using=[*mixture, *facts])
    return names


def _offer(goal: Goal, denied: Fact, weights: list[str], positive: list[str]) -> None:
    """Try the beliefs on each condition that is denied."""
    match denied.formula:
        case Condition("admissible"):
            goal.apply(goal.unfold(denied, "duality")[0], positive)
        case Condition():
            goal.apply(goal.unfold(denied)[0], weights)
        case Some() if _has_condition(denied.formula):
            for case in goal.cases(denied):
                for fact in case.added:
                    _offer(case, fact, weights, positive)


def _has_condition(formula: Formula) -> bool:
    if isinstance(formula, All | Some):
        return any(map(_has_condition, formula.parts))
    return isinstance(formula, Condition)
