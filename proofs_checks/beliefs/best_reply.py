"""The best replies to a credal set. See docs/certificates/best_reply.md."""

from collections import defaultdict
from itertools import groupby

from proofs_checks.beliefs.optimality import Decision
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    U, credal_set, filtered = problem.fields("U", "credal_set", "admissible")
    decision, admissible = Decision(U.matrix(), credal_set), filtered.boolean()
    keys = ("pure", "supports") if claim.has("supports") else ("pure",)
    claims, proofs = claim.fields(*keys), evidence.fields(*keys)

    pure = claims[0].indices(decision.size)
    claims[0].require(pure, "some row is always a best reply")
    replies = set(pure)
    for row, proof in enumerate(proofs[0].items(decision.size)):
        if row in replies:
            _require_reply(decision, [row], proof, admissible)
        else:
            refused = decision.refused_rows(proof, decision.nothing, admissible)
            proof.require(refused == [row], "the refusal is about other rows")
    what = "admissible best replies" if admissible else "best replies"
    statement = f"The pure {what} are exactly the rows {pure}"
    if len(keys) == 1:
        return f"{statement}."
    supports = _check_supports(decision, pure, claims[1], proofs[1], admissible)
    return f"{statement}, and the maximal supports exactly {supports}."


def _require_reply(decision: Decision, rows: list[int], witness: Field, admissible: bool) -> None:
    if admissible:
        positive, witness = witness.split("positive_belief")
        decision.require_admissible(rows, positive)
    belief = decision.belief(witness.fields("belief")[0])
    best = decision.are_best(rows, belief, decision.nothing)
    witness.require(best, "a row is not a best reply to this belief")


def _check_supports(
    decision: Decision, pure: list[int], claim: Field, evidence: Field, admissible: bool
) -> list[list[int]]:
    """Each listed set is a support, none holds another, and every support lies within one."""
    witnesses, refusals, cases = evidence.fields("witnesses", "refusals", "cases")
    listed = [rows.indices(decision.size) for rows in claim.items()]
    for rows, witness in zip(listed, witnesses.items(len(listed)), strict=True):
        _require_reply(decision, rows, witness, admissible)
    supports = [frozenset(rows) for rows in listed]
    claim.require(_none_within_another(listed), "a support is not maximal")

    refused = [decision.refused_rows(r, decision.nothing, admissible) for r in refusals.items()]
    # A case stands for the supports that hold all of `held` and lie within `possible`.
    pending = [(frozenset[int](), frozenset(pure))]
    for case in cases.items():
        case.require(pending, "no case is open")
        held, possible = pending.pop()
        if case.has("split"):
            row = case.fields("split")[0].index(decision.size)
            pending += [(held, possible - {row}), (held | {row}, possible)]
        elif case.has("within"):
            around = supports[case.fields("within")[0].index(len(supports))]
            case.require(possible <= around, "the case does not lie within that support")
        else:
            rows = refused[case.fields("refused")[0].index(len(refused))]
            case.require(held.issuperset(rows), "the case does not hold the refused rows")
    cases.require(not pending, "a case is left open")
    return listed


def _none_within_another(supports: list[list[int]]) -> bool:
    """No other support holds all the rows of one. There may be too many to compare in pairs."""
    holders: dict[int, set[int]] = defaultdict(set)  # for each row, the larger supports with it
    larger: set[int] = set()
    for _, group in groupby(sorted(supports, key=len, reverse=True), key=len):
        alike = list(group)
        for rows in alike:
            if set.intersection(*sorted([larger, *(holders[row] for row in rows)], key=len)):
                return False
        for k, rows in enumerate(alike, len(larger)):
            larger.add(k)
            for row in rows:
                holders[row].add(k)
    return len(set(map(tuple, supports))) == len(supports)
