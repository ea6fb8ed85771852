"""What is not redundant in one description of a cone, given the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from exactgame.budget import checkpoint
from exactgame.numbers import dot
from exactgame.polytopes.rays import Ray

Vectors = Sequence[Sequence[int]]

# From so many products on, NumPy is worth its loading.
_MANY_PRODUCTS = 50_000


def essential(given: Sequence[Ray], duals: Sequence[Ray]) -> list[Ray]:
    """The facets among cuts, or the extreme ones among rays, given all of the other kind.

    They are those that touch a maximal set of the others, short of all.
    """
    candidates = dict(zip(touching(given, duals), given))
    candidates.pop(frozenset(range(len(duals))), None)
    maximal: list[frozenset[int]] = []
    holding: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
    for done, touched in enumerate(sorted(candidates, key=len, reverse=True)):
        checkpoint("redundancy tests", done)
        rivals = min(map(holding.__getitem__, touched), key=len, default=maximal)
        if not any(map(touched.__lt__, rivals)):
            maximal.append(touched)
            for k in touched:
                holding[k].append(touched)
    return [candidates[touched] for touched in maximal]


def touching(given: Vectors, duals: Vectors) -> Iterator[frozenset[int]]:
    """For each given vector, the positions of the duals whose product with it is 0."""
    for done, (vector, suspects) in enumerate(zip(given, _suspects(given, duals))):
        checkpoint("incidences", done)
        yield frozenset([k for k in suspects if not dot(vector, duals[k])])


def _suspects(given: Vectors, duals: Vectors) -> Iterator[Iterable[int]]:
    """For each given vector, the duals whose product with it may be 0: it is 0 modulo 2^64."""
    if len(given) * len(duals) < _MANY_PRODUCTS:
        yield from [range(len(duals))] * len(given)
        return
    import numpy as np

    left, right = ((np.array(rows, object) % 2**64).astype(np.uint64) for rows in (given, duals))
    for words in left:
        yield np.flatnonzero(right @ words == 0).tolist()
