import pytest

import exactgame as eg
from exactgame.claims.catalogue.qdc_models.certificates import UpdatedModels
from tests.support import assert_rejected, verified

UPDATE = UpdatedModels((eg.PDM(1, ["1/2", "1/2"]), eg.PDM(2, ["1/2", "1/2"])), (1, 0))


def test_the_claim_is_the_one_worked_by_hand():
    assert verified(UPDATE).claim == {
        "means": [["3/4", "1/4"], ["2/3", "1/3"]],
        "likelihoods": ["1/2", "1/2"],
        "factors": ["2", "2"],
        "spread": ["0", "1/12"],
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"problem.means": []}, "no prior"),
        ({"problem.means.0": ["1", "0"]}, "not positive"),
        ({"problem.means.0": ["1", "1"]}, "sum to 1"),
        ({"problem.strengths.0": "-1"}, "not positive"),
        ({"problem.counts.0": "1/2"}, "a count"),
        ({"problem.counts.0": "9" * 30}, "too long"),
        ({"claim.means.0": ["2/3", "1/3"]}, "posterior means"),
        ({"claim.likelihoods.1": "1"}, "probabilities of the counts"),
        ({"claim.factors.0": "1"}, "unnormalised densities"),
        ({"claim.spread.0": "1/12"}, "distances"),
        ({"claim.spread.1": "0"}, "distances"),
    ],
)
def test_a_forgery_is_rejected(changes, message):
    assert_rejected(UPDATE.certificate, changes, message)
