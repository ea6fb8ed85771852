"""The checker's own listing of vertices: complete, and limited in its work."""

import random

import pytest

import exactgame as eg
from proofs_checks.beliefs.listing import vertices
from proofs_checks.reading import Rejected
from tests import naive
from tests.support import assert_rejected


@pytest.mark.parametrize("seed", range(30))
def test_it_lists_the_vertices_of_degenerate_sets(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 5)
    cuts = [[rng.randint(-1, 2) for _ in range(size)] for _ in range(rng.randint(0, 4))]
    assert tuple(sorted(map(tuple, vertices(cuts, size, 10**6)))) == naive.vertices(cuts, size)


def test_a_stored_certificate_still_needs_every_cap():
    M = eg.CredalSet.from_intervals(["1/4", "1/4"])
    stored = eg.decide([[1, 0], [0, 1]], M, "hurwicz", optimism="1/2", mixed=True).certificate
    del stored["evidence"]["complete"]
    assert_rejected(stored, {"evidence.caps": stored["evidence"]["caps"][:1]}, "vertex has no cap")


def test_a_simplex_too_large_to_write_down_is_refused():
    with pytest.raises(Rejected, match="too many vertices"):
        vertices([], 10**6, 10**7)


def test_a_short_certificate_about_countless_vertices_is_refused():
    size = 40
    even = eg.CredalSet([[f"1/{size}"] * size])
    true = eg.decide([[0] * size], even, "hurwicz", optimism="1/2", mixed=True).certificate
    del true["evidence"]["complete"]
    # No probability is above 1/20, which leaves 40-choose-20 vertices.
    capped = eg.CredalSet.from_intervals(None, ["1/20"] * size)
    changes = {
        "problem.credal_set": capped.to_json(),
        "evidence.beliefs": [[f"1/{size}"] * size],
        "evidence.worst.multipliers": ["0"] * size,
        "evidence.best.multipliers": ["0"] * size,
    }
    assert_rejected(true, changes, "too many vertices")
