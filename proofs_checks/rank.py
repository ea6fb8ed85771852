"""A lower bound on the rank of a matrix, from short residues."""

from math import gcd

from proofs_checks.reading import Field


def rank_modulo(rows: list[list[int]], stated: Field) -> int:
    """If every pivot is a unit then so is their minor, whether or not the modulus is prime."""
    modulus, rank = stated.count(), 0
    stated.require(2 <= modulus <= 2**64, "expected a modulus from 2 to 2^64")
    rows = list(rows)
    while rows and rows[0]:
        pivots = [i for i, row in enumerate(rows) if gcd(row[0], modulus) == 1]
        if not pivots:
            rows = [row[1:] for row in rows]
            continue
        head, *tail = rows.pop(pivots[0])
        inverse, rank = pow(head, -1, modulus), rank + 1
        top = [x * inverse % modulus for x in tail]
        rows = [
            [(x - first * y) % modulus for x, y in zip(rest, top)] if first else rest
            for first, *rest in rows
        ]
    return rank
