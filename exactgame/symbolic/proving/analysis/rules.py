"""The three rules of proof: by algebra, by lemmas, and by a derivative and a base point."""

from dataclasses import replace

import sympy

from exactgame.symbolic.proving.analysis.regions import Region, Unproved, product, total
from exactgame.symbolic.proving.statements import (
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    Expression,
    Signs,
    Statement,
)

DERIVATIVES = 6  # enough for a Taylor polynomial of degree 5; each one lengthens the expression
CALCULUS = "SymPy's derivatives, and the mean value theorem"


def establish(statement: Statement, laws: set[str]) -> None:
    """Returns if the statement is proved, and raises Unproved if not. `laws` gains those used."""
    region = Region(statement.hypotheses, laws)
    if region.shows(statement):
        return
    rest, parts = statement.gap, []
    for multiple, lemma in statement.lemmas:
        for hypothesis in lemma.hypotheses:
            establish(replace(hypothesis, hypotheses=statement.hypotheses), laws)
        establish(replace(lemma, hypotheses=statement.hypotheses + lemma.hypotheses), laws)
        rest -= multiple * lemma.gap
        parts.append(product(region.signs(multiple), lemma.allowed))
    signs = region.signs(rest)
    if statement.path is not None:
        laws.add(CALCULUS)
        signs &= _signs_along(rest, *statement.path, statement, region)
    for part in parts:
        signs = total(signs, part)
    if not signs <= statement.allowed:
        raise Unproved(f"no rule gives {statement}; give a hint with .using or .along")


def _signs_along(
    gap: Expression, variable: Expression, start: Expression, statement: Statement, region: Region
) -> Signs:
    """Every value of the variable lies on a ray from the start, at some step >= 0."""
    step = sympy.Dummy("step", nonnegative=True)
    side = region.signs(variable - start)
    rays = []
    if side <= NONNEGATIVE or not side <= NONPOSITIVE:
        rays.append(start + step)
    if not side <= NONNEGATIVE:
        # A positive variable gets a ray that stays positive, where its logarithm is defined.
        rays.append(start / (1 + step) if region.signs(variable) == POSITIVE else start - step)
    # A hypothesis about the variable need not hold all along a ray.
    kept = (h for h in statement.hypotheses if not (h.left.has(variable) or h.right.has(variable)))
    fixed = Region(kept, region.laws)
    each = (_signs_on_ray(gap.xreplace({variable: ray}), step, fixed, DERIVATIVES) for ray in rays)
    return frozenset().union(*each)


def _signs_on_ray(function: Expression, step: Expression, region: Region, depth: int) -> Signs:
    """By the mean value theorem f(s) = f(0) + s f'(r), since f is smooth wherever s >= 0."""
    signs = region.signs(function)
    if signs <= NONNEGATIVE or signs <= NONPOSITIVE or depth == 0:
        return signs
    slope = _signs_on_ray(function.diff(step), step, region, depth - 1)
    return total(region.signs(function.xreplace({step: sympy.S.Zero})), product(NONNEGATIVE, slope))
