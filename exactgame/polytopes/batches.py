"""Double description on arrays, for cones with many rays and at most 64 cuts.

A ray's labels are one word, whose bit i says that it lies on cut i. Entries are int64 while a
bound shows that nothing can overflow, and Python integers from then on.
"""

from collections.abc import Iterator
from math import gcd
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactgame.budget import checkpoint
from exactgame.matrix_input import Rows
from exactgame.polytopes.memory import CANDIDATES, require_room, vector_bytes

RayArray: TypeAlias = NDArray[Any]

_WORD = 2**63
# Items in one step: enough to hide the cost of a call, few enough to stay in the cache.
_STEP = 2**16
# Rows enough to judge the length of the entries, and pairs enough to be worth a call of NumPy.
_SAMPLE, _LEAST_RUN = 32, 64
# CPython's int with a pointer to it, and the bits that each further byte holds.
_INT_BYTES, _BITS_PER_BYTE = 44, 7
# The table of hashes takes at most 64 MB.
_MOST_TABLE_BITS = 26
_ONE = np.uint64(1)
# 2^64 over the golden ratio, as in Knuth's multiplicative hashing.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def finish(
    rays: Rows, normals: Rows, done: int, rank: int, *, need_rays: bool
) -> tuple[list[int], RayArray | None]:
    """The labels and rays after all cuts, from the rays after the first `done`, of this rank.

    Unless the rays are needed, they are dropped once they outgrow a word. Their heights over the
    cuts to come then stand in for them, and those are fewest when the rays are most.
    """
    cuts, values = _array(normals), _array(rays)
    on_cut = _product(values, cuts[:done]) == 0
    labels = on_cut @ (_ONE << np.arange(done, dtype=np.uint64))
    are_heights = False
    for index in range(done, len(cuts)):
        checkpoint(CANDIDATES, len(labels))
        if not (need_rays or are_heights):
            few_left = len(cuts) - index <= cuts.shape[1]
            if few_left and values.dtype == object:
                values, are_heights = _product(values, cuts[index:]), True
        if are_heights:
            heights, values = values[:, 0], values[:, 1:]
        else:
            heights = _product(values, cuts[index : index + 1])[:, 0]
        labels, values = _cut(labels, values, heights, _ONE << np.uint64(index), rank)
    if need_rays:
        require_room(len(values), vector_bytes(values.shape[1], _bits(values)), "vertices")
    return labels.tolist(), None if are_heights else values


def _array(rows: Rows) -> RayArray:
    exact = np.array(rows, dtype=object)
    return exact.astype(np.int64) if _largest(exact) < _WORD else exact


def _largest(array: RayArray) -> int:
    return max(int(array.max(initial=0)), -int(array.min(initial=0)))


def _bits(values: RayArray) -> int:
    """The length of the entries, judged from a sample of the rows."""
    return _largest(values[:: len(values) // _SAMPLE + 1]).bit_length()


def _product(rays: RayArray, normals: RayArray) -> RayArray:
    if rays.dtype != object and _largest(rays) * _largest(normals) * rays.shape[1] >= _WORD:
        rays = rays.astype(object)
    heights: RayArray = rays @ normals.T
    return heights


def _cut(
    labels: RayArray, values: RayArray, heights: RayArray, label: np.uint64, rank: int
) -> tuple[RayArray, RayArray]:
    """Keep the rays at height 0 or more, and add those where an edge crosses height 0."""
    is_below, is_above = heights < 0, heights > 0
    stays = ~is_below
    new_labels = [np.where(is_above, labels, labels | label)[stays]]
    if values.dtype != object and 2 * _largest(values) * _largest(heights) >= _WORD:
        values = values.astype(object)
    if values.dtype == object or heights.dtype == object:
        values, heights = values.astype(object, copy=False), heights.astype(object, copy=False)
    new_values = [values[stays]]
    width = values.shape[1]
    entry_bytes = _INT_BYTES + _bits(values) // _BITS_PER_BYTE if values.dtype == object else 8
    # A ray also has its labels, its height, and a key for each of its edges.
    ray_bytes = (width + 1) * entry_bytes + 8 * rank + 64
    count = len(labels)
    for lost, kept in _edges(labels, is_below, is_above, rank):
        count += len(lost)
        require_room(count, ray_bytes, CANDIDATES)
        new_labels.append(labels[lost] & labels[kept] | label)
        step = _STEP // (width + 1)
        for start in range(0, len(lost), step):
            checkpoint(CANDIDATES, len(labels))
            u, v = kept[start : start + step], lost[start : start + step]
            crossings = heights[u, None] * values[v] - heights[v, None] * values[u]
            new_values.append(_coprime(crossings) if width else crossings)
    return np.concatenate(new_labels), np.concatenate(new_values)


def _coprime(rows: RayArray) -> RayArray:
    if rows.dtype == object:
        divisors = np.array([gcd(*row) or 1 for row in rows.tolist()], dtype=object)
    else:
        divisors = np.gcd.reduce(rows, axis=1)
    reduced: RayArray = rows // divisors[:, None]
    return reduced


def _edges(
    labels: RayArray, is_below: RayArray, is_above: RayArray, rank: int
) -> Iterator[tuple[RayArray, RayArray]]:
    """Batches of adjacent pairs: the indices of the rays below, and of the rays above.

    A ray is simple if it lies on just rank - 1 cuts, and otherwise crowded. A simple ray is
    adjacent to every ray with which it shares rank - 2 cuts.
    """
    is_crowded = np.bitwise_count(labels) >= rank
    below, above = (np.flatnonzero(side & ~is_crowded) for side in (is_below, is_above))
    if len(below) <= len(above):
        yield from _simple_edges(labels, below, above, rank)
    else:
        yield from ((lost, kept) for kept, lost in _simple_edges(labels, above, below, rank))
    if is_crowded.any():
        crowded_below, crowded_above = (
            np.flatnonzero(side & is_crowded) for side in (is_below, is_above)
        )
        yield from _near_pairs(labels, crowded_below, above, rank)
        yield from _near_pairs(labels, below, crowded_above, rank)
        crowded = labels[is_crowded]
        for lost, kept in _near_pairs(labels, crowded_below, crowded_above, rank):
            adjacent = _only_two_share(labels[lost], labels[kept], crowded, rank)
            yield lost[adjacent], kept[adjacent]


def _simple_edges(
    labels: RayArray, few: RayArray, many: RayArray, rank: int
) -> Iterator[tuple[RayArray, RayArray]]:
    """Two simple rays are adjacent when they have an edge key in common. No third has that key."""
    if not len(few):
        return
    keys = _edge_keys(labels[few], rank)
    order = keys.argsort()
    keys = keys[order]
    # A table of hashes, an eighth full at most, spares most keys the binary search.
    table_bits = min(len(keys).bit_length() + 3, _MOST_TABLE_BITS)
    shift = np.uint64(64 - table_bits)
    may_occur = np.zeros(1 << table_bits, dtype=bool)
    may_occur[(keys * _SCATTER >> shift).view(np.int64)] = True
    step = 4 * _STEP // rank
    for start in range(0, len(many), step):
        checkpoint(CANDIDATES, len(labels))
        rays = many[start : start + step]
        sought = _edge_keys(labels[rays], rank)
        likely = np.flatnonzero(may_occur[(sought * _SCATTER >> shift).view(np.int64)])
        likely = likely[sought[likely].argsort()]
        places = keys.searchsorted(sought[likely]).clip(max=len(keys) - 1)
        found = keys[places] == sought[likely]
        yield few[order[places[found]] % len(few)], rays[likely[found] % len(rays)]


def _edge_keys(labels: RayArray, rank: int) -> RayArray:
    """The labels of simple rays with each one left out in turn; key i is of ray i % len(labels)."""
    keys = np.empty((rank - 1, len(labels)), dtype=np.uint64)
    rest = labels.copy()
    for row in keys:
        lowest = rest & -rest
        rest ^= lowest
        np.bitwise_xor(labels, lowest, out=row)
    return keys.ravel()


def _near_pairs(
    labels: RayArray, first: RayArray, second: RayArray, rank: int
) -> Iterator[tuple[RayArray, RayArray]]:
    """The pairs that share at least rank - 2 cuts."""
    if not len(second):
        return
    others, step = labels[second], _STEP // len(second) + 1
    for start in range(0, len(first), step):
        checkpoint(CANDIDATES, len(labels))
        rays = first[start : start + step]
        near = np.flatnonzero(np.bitwise_count(labels[rays, None] & others) >= rank - 2)
        if len(near):
            yield rays[near // len(second)], second[near % len(second)]


def _only_two_share(lost: RayArray, kept: RayArray, crowded: RayArray, rank: int) -> RayArray:
    """Whether no third ray lies on all the cuts that each pair of crowded rays shares.

    Only a crowded ray could: the cuts of a simple one are independent, and leave an edge.
    """
    shared = lost & kept
    adjacent = np.empty(len(shared), dtype=bool)
    # The pairs come grouped by the lost ray, so a short run has few rays near it.
    run = max(_STEP // len(crowded), _LEAST_RUN)
    for start in range(0, len(shared), run):
        ends = np.unique(lost[start : start + run])
        near = crowded[(np.bitwise_count(ends[:, None] & crowded) >= rank - 2).any(axis=0)]
        cuts = shared[start : start + run, None]
        adjacent[start : start + run] = (cuts & near == cuts).sum(axis=1) == 2
    return adjacent
