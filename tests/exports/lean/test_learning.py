"""The text of exports about learners. test_lean.py runs Lean on them."""

import json
import re

import pytest

import exactgame as eg
from exactgame.exports.lean.export import to_lean
from tests.exports.lean.drawn.learning import GAME, IGNORANT, PRECISE, after, pairs


def test_the_drawn_certificates_have_each_form_of_evidence():
    text = json.dumps([true for true, _ in pairs()])
    for evidence in ("beaten", "dominated", "constraints", "outcomes", '"admissible": false'):
        assert evidence in text


def test_an_export_grows_with_the_digits_of_the_rounds_alone():
    short, long = (re.sub(r"\d+", "N", to_lean(after(rounds))) for rounds in (10, 10**100))
    assert short == long


@pytest.mark.parametrize(
    ("row", "order", "name"),
    [
        (eg.Learner(IGNORANT.model, "maximin"), None, "a maximin learner"),
        (eg.GeneralLearner(eg.CredalSet.vacuous(2)), None, "a general learner"),
        (eg.FictitiousPlayer(0, memory=2), None, "bounded memory"),
        (eg.FictitiousPlayer(0, discount="1/2"), None, "who discounts"),
        (eg.RegretMatcher(), None, "a regret matcher"),
        (PRECISE, "alternating", "alternating order"),
    ],
)
def test_other_learners_are_refused_by_name(row, order, name):
    result = eg.check_history(GAME, row, PRECISE, [(0, 0)], order=order)
    with pytest.raises(eg.InputError, match=name):
        to_lean(result.certificate)
