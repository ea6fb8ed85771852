"""What the plots draw, read back from their Axes."""

import math
import sys
from fractions import Fraction
from xml.etree import ElementTree

import matplotlib
import matplotlib.colors
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactgame as eg
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.errors import InputError
from exactgame.games.game import Game
from exactgame.learning.experts.majority import weighted_majority
from exactgame.learning.histories.history import History
from exactgame.learning.rules.learner import Learner
from exactgame.plots.canvas import save_plot
from exactgame.plots.frequencies import plot_frequencies
from exactgame.plots.regret import plot_regret
from exactgame.plots.triangle import best_reply_regions, plot_triangle

MATCHING = Game([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
HEIGHT = math.sqrt(3) / 2


def test_regions_of_matching():
    half, third = Fraction(1, 2), Fraction(1, 3)
    corners = {(1, 0, 0), (half, half, 0), (half, 0, half), (third, third, third)}
    assert set(best_reply_regions(MATCHING.A)[0]) == corners


@given(st.lists(st.lists(st.integers(-1, 1), min_size=3, max_size=3), min_size=1, max_size=4))
def test_a_region_holds_just_the_beliefs_with_that_best_reply(U):
    for own, region in zip(U, best_reply_regions(U)):
        for weights in [(1, 0, 0), (0, 1, 1), (1, 1, 1), (1, 2, 1), (3, 1, 2)]:
            earned = [sum(u * w for u, w in zip(row, weights)) for row in [own, *U]]
            belief = [Fraction(w, sum(weights)) for w in weights]
            assert (bool(region) and belief in CredalSet(region)) == (earned[0] == max(earned))


def test_frequencies_beyond_the_range_of_floats():
    history = History.from_runs([((0, 1), 10**399), ((2, 1), 9 * 10**399)])
    first, second, third = plot_frequencies(MATCHING, history).lines
    curve = dict(first.get_xydata())
    assert (curve[0], curve[399], curve[400]) == (1, 1, 0.1)
    assert (max(second.get_ydata()), third.get_ydata()[-1]) == (0, 0.9)
    late = plot_frequencies(MATCHING, history, "column", span=(10**398, 10**400))
    assert (late.get_xlim(), min(late.lines[1].get_ydata())) == ((398, 400), 1)


def test_many_runs_are_sampled():
    history = History([(t % 3, 0) for t in range(30_000)])
    x, y = plot_frequencies(MATCHING, history).lines[0].get_data()
    assert len(x) < 8000
    assert list(y) == [math.ceil(round(10**power) / 3) / round(10**power) for power in x]


def test_path_and_credal_sets():
    observer = Learner(IDM(2, CredalSet.vacuous(3)))
    ax = plot_triangle(MATCHING, [(0, 0), (1, 0), (2, 0), (2, 0)], observer=observer, at=[2])
    (path,) = ax.findobj(lambda artist: artist.get_gid() == "path")
    assert path.get_xydata().ravel().tolist() == pytest.approx([0, 0, 0.5, 0, 0.5, HEIGHT / 2])
    # After counts (1, 1, 0) the set is half the triangle's size, on the middle of its base.
    (credal,) = (patch for patch in ax.patches if patch.get_gid() == "credal set")
    assert {tuple(xy) for xy in credal.get_xy()} == {(0.25, 0), (0.75, 0), (0.5, HEIGHT / 2)}


@pytest.mark.parametrize("unit", [1, 10**400])
def test_regret_under_its_bound(unit):
    run = weighted_majority([[2 * unit, 0], [0, 2 * unit]], 1, 2 * unit)
    regret, bound, _ = plot_regret(run).lines
    assert list(regret.get_ydata()) == pytest.approx([0, 1, 1 / 3])
    assert list(bound.get_ydata()) == pytest.approx([k + 2 * math.log(2) for k in (0, 1, 1)])


@pytest.mark.parametrize("plot", [plot_frequencies, plot_triangle])
def test_labels_stay_text_and_nothing_global_changes(plot, tmp_path):
    labels = [r"$\bad{$", "_<b>", "a\x01"]
    game = Game(MATCHING.A, row_labels=labels, column_labels=labels)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        before = matplotlib.rcParams.copy()
        save_plot(plot(game, [(0, 0), (1, 1)]), tmp_path / "p.svg")
        assert dict.items(matplotlib.rcParams) == dict.items(before)
    texts = set(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    assert {r"$\bad{$", "_<b>", r"a\x01"} <= texts
    assert "matplotlib.pyplot" not in sys.modules


def test_the_gap_and_a_bound_beyond_the_range_of_floats():
    """After (0, 1) once and (0, 0) ever since, only the column regrets, and by 1/t."""
    history = History.from_runs([((0, 1), 1), ((0, 0), 10**400 - 1)])
    game = Game([[1, 1], [0, 0]], [[1, 0], [0, 0]])
    gap, bound = eg.plot_gap(game, history, bound=lambda t: Fraction(100, t)).get_lines()
    assert gap.get_xdata()[-1] == 400
    assert list(gap.get_ydata()) == pytest.approx([-x for x in gap.get_xdata()])
    assert list(bound.get_ydata()) == pytest.approx([2 - x for x in bound.get_xdata()])
    with pytest.raises(InputError, match="range of floats"):
        eg.plot_gap(game, history, bound=lambda t: t**-0.5)
    for slip in None, -1, math.nan:
        with pytest.raises(InputError, match="bound, at round 1: must return a finite number"):
            eg.plot_gap(game, history, bound=lambda t, slip=slip: slip)


def test_a_periodic_play_is_drawn_without_listing_its_runs():
    game = Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])
    result = eg.play(game, *[eg.FictitiousPlayer(memory=1)] * 2, 10**100, max_runs=5000)
    assert eg.plot_gap(game, result).get_xlim() == (0, 100)
    (path,) = (line for line in plot_triangle(game, result).lines if line.get_gid() == "path")
    assert list(path.get_xydata()[-1]) == pytest.approx([1 / 2, HEIGHT / 3])


def test_the_worst_case_lies_above_its_witness_and_meets_it():
    setting = MATCHING, *[eg.FictitiousPlayer(None)] * 2
    worst = eg.worst_case(*setting, 12)
    drawn = eg.plot_gap(MATCHING, worst.witness, worst=worst).get_lines()
    gap, largest = (line.get_ydata() for line in drawn if line.get_gid() != "zero")
    assert not any(gap > largest)
    assert gap[-1] == largest[-1] == pytest.approx(math.log10(worst.value))
    with pytest.raises(InputError, match="not about the gap"):
        eg.plot_gap(MATCHING, worst=eg.worst_case(*setting, 3, of=lambda at: at.round))


def test_a_gap_of_0_is_marked():
    line, zeros = eg.plot_gap(MATCHING, [(0, 0), (1, 1), (2, 2)]).get_lines()
    assert line.get_ydata()[1] == pytest.approx(math.log10(1 / 2))
    assert list(zeros.get_xdata()) == [math.log10(3)]


def test_the_learners_regret_under_the_bound_of_theorem_7():
    setting = MATCHING, eg.FictitiousPlayer(0), eg.FictitiousPlayer(1)
    result = eg.play(*setting, 40)
    lines = [line for line in plot_regret(result).get_lines() if line.get_gid() != "zero"]
    readings = eg.check_frequency_equilibrium(*setting, result, round=20).readings
    expected = [math.log10(x) for reading in readings for x in (reading.actual, reading.bound)]
    assert [line.get_ydata()[19] for line in lines] == pytest.approx(expected)
    with pytest.raises(InputError, match="simultaneous"):
        plot_regret(eg.play(*setting, 5, order="alternating"))
    with pytest.raises(InputError, match="classical fictitious play"):
        plot_regret(eg.play(MATCHING, eg.RegretMatcher(), eg.RegretMatcher(), 5))


def test_one_colour_is_one_move_of_one_player():
    game = Game([[0, 0, 0], [2, 0, 1], [0, 2, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    rows, _, columns, replies = eg.plot_play(eg.play(game, *[eg.FictitiousPlayer()] * 2, 9)).axes
    colours = [line.get_color() for ax in (rows, columns) for line in ax.get_lines()]
    assert len(set(colours)) == 6
    # The first row is never a best reply, which must not shift the colours of the others.
    for region, colour in zip(replies.patches[1:], colours[1:3], strict=True):
        pale = [0.72 + 0.28 * channel for channel in matplotlib.colors.to_rgb(colour)]
        assert list(region.get_facecolor()[:3]) == pytest.approx(pale)


def test_a_failed_drawing_leaves_the_old_file(tmp_path):
    (path := tmp_path / "p.png").write_text("old")
    ax = plot_triangle(MATCHING)
    ax.set_title(r"$\bad{$")
    with pytest.raises(ValueError, match="bad"):
        save_plot(ax, path)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot_frequencies(MATCHING, []), "nothing to plot"),
        (lambda: plot_frequencies(MATCHING, [(0, 3)]), "has no move 3"),
        (lambda: plot_frequencies(MATCHING, [(0, 0)], "left"), "player"),
        (lambda: plot_frequencies(MATCHING, [(0, 0)], span=(0, 1)), "span"),
        (lambda: plot_triangle(Game([[1, 2]])), "three strategies"),
        (lambda: plot_triangle(MATCHING, at=[0]), "observer"),
        (lambda: plot_regret([1]), "weighted majority"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
