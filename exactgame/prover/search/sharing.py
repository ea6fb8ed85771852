"""A tree of cases that serves in several places is written once, as a lemma."""

from collections import Counter

from exactgame.prover.search.algebra import as_formula
from exactgame.prover.search.expansion import signs_of
from exactgame.prover.search.leaves import identity
from exactgame.prover.trees import Branch, Cases, Fact, Identity, Tree, Workspace, assumed, cases
from proofs_checks.theorems.formulas import Some, negation


def with_lemmas(whole: Tree, workspace: Workspace, root: frozenset[Fact]) -> Tree:
    """The lemma for a repeated tree denies the signs that it assumes, beyond those at the root."""
    uses = Counter[int]()
    ranks: dict[Fact, int] = {}  # a fixed order, so that a certificate is reproducible
    done: dict[int, tuple[Tree, int]] = {}

    def count(tree: Tree) -> None:
        uses[id(tree)] += 1
        if isinstance(tree, Cases) and uses[id(tree)] == 1:
            for branch in tree.branches:
                for fact in branch.facts:
                    ranks.setdefault(fact, len(ranks))
                count(branch.tree)

    def rebuilt(tree: Tree) -> tuple[Tree, int]:
        """With the number of its leaves."""
        if isinstance(tree, Identity):
            return tree, 1
        if id(tree) not in done:
            trees, sizes = (
                zip(*(rebuilt(b.tree) for b in tree.branches)) if tree.branches else ((), ())
            )
            new = cases(
                tree.disjunction, [Branch(b.facts, t) for b, t in zip(tree.branches, trees)]
            )
            local = sorted(signs_of(new.needs.assumptions - root), key=ranks.__getitem__)
            size, times = sum(sizes), uses[id(tree)]
            if local and (times - 1) * size > times * len(local):
                new, size = _by_lemma(new, local, workspace), len(local)
            done[id(tree)] = new, size
        return done[id(tree)]

    count(whole)
    return rebuilt(whole)[0]


def _by_lemma(tree: Tree, local: list[Fact], workspace: Workspace) -> Tree:
    denied, parts = [], []
    for fact, sign in signs_of(local).items():
        stated = as_formula(sign)
        parts.append(["not", stated])
        if sign.relation != "=":
            denied.append(fact)
            continue
        # An equation that is denied twice comes back as two inequalities.
        differs = negation(sign)
        denied += (bounds := assumed(negation(differs)))
        other = Branch(unequal := assumed(differs), _closed(unequal[0], bounds, workspace))
        tree = cases(workspace.split(stated), [other, Branch([fact], tree)])
    [clause] = workspace.have(["or", *parts], Branch(denied, tree))
    return _closed(clause, local, workspace)


def _closed(denial: Fact, signs: list[Fact], workspace: Workspace) -> Tree:
    """Each case of the denial contradicts one of the signs."""
    if isinstance(denial.formula, Some):
        parts = map(assumed, denial.formula.parts)
        return cases(denial, [Branch(part, _closed(part[0], signs, workspace)) for part in parts])
    found = (identity(signs_of([denial, sign]), 1) for sign in signs)
    return workspace.identity(next(filter(None, found)))
