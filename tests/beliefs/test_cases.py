import pytest

import exactgame as eg
from tests.support import cases, exact, verified


@pytest.mark.parametrize("admissible", [False, True])
@pytest.mark.parametrize(("given", "expected"), cases("decisions", "best_reply"))
def test_best_replies(given, expected, admissible):
    prefix = "admissible_" if admissible else ""
    replies = eg.best_replies(given["U"], eg.CredalSet(given["M"]), admissible=admissible)
    assert list(replies.pure) == expected[f"{prefix}pure"]
    assert list(map(list, replies.supports)) == expected[f"{prefix}maximal_supports"]
    assert verified(replies).claim["pure"] == expected[f"{prefix}pure"]


@pytest.mark.parametrize(("given", "expected"), cases("decisions", "maximin"))
def test_maximin(given, expected):
    result = eg.maximin(given["U"], eg.CredalSet(given["M"]))
    assert result.value == exact(expected["value"])
    assert result.vertices == exact(expected["vertices"])
    assert list(result.admissible) == expected["admissible"]
    assert verified(result).claim["value"] == expected["value"]


@pytest.mark.parametrize(("given", "expected"), cases("decisions", "idm_update"))
def test_update(given, expected):
    model = eg.IDM(given["beta"], eg.CredalSet(given["M"])).update(given["counts"])
    assert model.beta == exact(expected["beta"])
    assert model.credal_set.points == exact(expected["M"])
    assert model.credal_set.lower_probabilities == exact(expected["lower"])
    assert model.credal_set.upper_probabilities == exact(expected["upper"])
