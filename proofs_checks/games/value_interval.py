"""A matrix game's value lies from what one strategy guarantees to what another concedes."""

from proofs_checks.algebra import mix, show, times
from proofs_checks.reading import Field, require


def check(problem: Field, claim: Field, evidence: Field) -> str:
    A = problem.fields("A")[0].matrix()
    lower, upper = claim.fields("value")[0].vector(2)
    row, column = evidence.fields("row", "column")
    p, q = row.distribution(len(A)), column.distribution(len(A[0]))
    guaranteed, conceded = min(mix(p, A)), max(times(A, q))
    require(lower == guaranteed, "the lower end is not what the row strategy guarantees")
    require(upper == conceded, "the upper end is not what the column strategy concedes")
    return (
        f"The value of the {len(A)}x{len(A[0])} matrix game lies from {show(lower)} "
        f"to {show(upper)}."
    )
