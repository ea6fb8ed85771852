"""Credal sets on the triangle."""

import math

import pytest

import exactgame as eg

pytest.importorskip("matplotlib")


def test_sets_are_matched_by_label_and_may_be_points():
    prior = eg.CredalSet.from_intervals(["1/5"] * 3, labels=["a", "b", "c"])
    ax = eg.plot_credal_sets({"prior": prior, "_$c": eg.CredalSet([{"c": 1, "b": 0, "a": 0}])})
    (polygon,), (dot,) = (
        [part for part in parts if part.get_gid() == "credal set"]
        for parts in (ax.patches, ax.lines)
    )
    # The abscissa is P(b) + P(c) / 2, at the arrangements of (3, 1, 1) / 5.
    assert sorted(polygon.get_xy()[:-1, 0]) == pytest.approx([0.3, 0.5, 0.7])
    assert list(dot.get_xydata()[0]) == pytest.approx([0.5, math.sqrt(3) / 2])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["prior", "_$c"]


def test_only_three_outcomes_fit():
    with pytest.raises(eg.InputError, match=r"has 4; draw its marginal"):
        eg.plot_credal_sets(eg.CredalSet.vacuous(4))
