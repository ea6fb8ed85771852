"""Observations as Python holds them."""

import pickle
import re
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import exactgame as eg

TRIAL = pd.DataFrame({"arm": ["new"] * 3 + ["old"] * 2, "end": ["ok", "ok", "ok", "ill", "ok"]})


@pytest.mark.parametrize("hold", [list, iter, np.array, pd.Series, pd.Categorical, pd.DataFrame])
def test_any_column_is_counted(hold):
    assert eg.Observations(hold(["b", "a", "b"])).to_dict() == {"a": 1, "b": 2}


def test_unseen_categories_are_declared():
    ordered = pd.Series(pd.Categorical(["low", "low"], ["low", "high"]))
    for model in (
        eg.IDM.from_observations(2, ordered),
        eg.IDM.from_observations(2, ["low", "low"], categories=["low", "high"]),
        eg.IDM(2, eg.CredalSet.vacuous(["low", "high"])).observe(["low", "low"]),
    ):
        assert (model.labels, model.upper({"high"})) == (("low", "high"), F(1, 2))
    assert eg.PDM(2, ["1/2", "1/2"]).observe([1, 1]).rho == (F(1, 4), F(3, 4))
    assert eg.Observations([10, 9, -1]).categories == ("-1", "9", "10")


def test_two_columns_and_their_crosstab_agree():
    shuffled = eg.Observations(TRIAL.end, by=TRIAL.arm[::-1])
    assert (shuffled.rows, shuffled.counts) == (("new", "old"), (0, 3, 1, 1))
    for margins in (False, True):
        table = pd.crosstab(TRIAL.arm, TRIAL.end, margins=margins)
        assert eg.Observations.from_counts(table) == shuffled
    assert eg.Observations.from_counts(TRIAL.value_counts()).to_dict() == shuffled.to_dict()
    assert shuffled.given("new").to_dict() == {"ill": 0, "ok": 3}
    assert eg.IDM.from_observations(2, shuffled).lower(shuffled.event(column="ok")) == F(4, 7)
    assert pickle.loads(pickle.dumps(shuffled)) == shuffled
    assert "old" in shuffled._repr_html_()


def test_spellings_are_merged_or_parted_only_by_declaring():
    values = ["Red", "red"]
    with pytest.warns(UserWarning, match="'Red' is counted as 'red'"):
        assert eg.Observations(values, categories=["red", "blue"]).counts == (2, 0)
    assert eg.Observations(values, categories=values).counts == (1, 1)
    assert eg.Observations(["NA"], categories=["NA", "EU"]).counts == (1, 0)


@pytest.mark.parametrize(
    ("values", "options", "said"),
    [
        (["a", None], {}, "observations[1]: the value is missing"),
        (["a"] * 20_000 + [" "], {}, "observations[20000]: the value is missing"),
        (pd.Series([1, np.nan], ["x", "y"]), {}, "observations['y']: the value is missing"),
        (pd.Series(["a", None], dtype="string"), {}, "observations[1]: the value is missing"),
        (["a", "b"], {"by": ["x", None]}, "by[1]: the value is missing"),
        (["a", "b"], {"by": ["x"]}, "by: it needs one entry for each"),
        (["a", "c"], {"categories": ["a", "b"]}, "observations[1]: unknown category 'c'"),
        (["dark red", "Darkred "], {}, "'Darkred ' differs from 'dark red' only in case"),
        (TRIAL, {}, "observations or counts"),
        (TRIAL.end.value_counts(), {}, "seem to be counts"),
        (TRIAL.groupby("end").size(), {}, "seem to be counts"),
        ("data.csv", {}, "read_observations"),
        ([], {}, "no observations"),
    ],
)
def test_bad_observations(values, options, said):
    with pytest.raises(eg.InputError, match=re.escape(said)):
        eg.Observations(values, **options)


def test_one_category_is_not_made_certain():
    with pytest.raises(eg.InputError, match="categories="):
        eg.IDM.from_observations(2, ["win"] * 9)


def test_a_category_called_all_is_not_dropped_as_a_total():
    counts = {"none": 2, "some": 3, "all": 5}
    with pytest.raises(eg.InputError, match="may be a category"):
        eg.Observations.from_counts(counts)
    assert eg.Observations.from_counts(counts, categories=list(counts)).to_dict() == counts
    assert eg.Observations.from_counts(counts | {"all": 4}).counts == (2, 3, 4)


def test_hundreds_of_categories():
    model = eg.IDM.from_observations(2, [*range(297), 0])
    assert (model.lower({0, 1}), model.upper({0, 1})) == (F(3, 300), F(5, 300))
    # The chances of 0 and 1 are as Beta(2, 3) at worst, which needs 3 of 4 fair tosses.
    assert model.lower_exceedance({0}, {1}).value == F(5, 16)


def test_an_index_declares_the_categories_of_observations():
    model = eg.IDM.from_observations(2, eg.Observations(["a", "b"]), categories=pd.Index([*"cab"]))
    assert model.labels == ("c", "a", "b")


def test_proportions_are_no_counts():
    with pytest.raises(eg.InputError, match=r"counts\['a'\]: expected a whole number, got 0.6"):
        eg.Observations.from_counts(pd.Series([*"aab"]).value_counts(normalize=True))
