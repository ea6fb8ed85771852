import pytest
from hypothesis import Phase, find, given, settings

import exactgame as eg
from exactgame import testing


def drawn(strategy, count=60):
    values = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        values.append(value)

    collect()
    return values


def test_sizes_are_as_asked():
    assert {game.shape for game in drawn(testing.games(2, (3, 4)))} == {(2, 3), (2, 4)}
    assert {(len(p), sum(p), min(p) >= 0) for p in drawn(testing.mixed_strategies(3))} == {
        (3, 1, True)
    }
    assert {M.outcomes for M in drawn(testing.credal_sets((2, 3)))} == {2, 3}
    assert {(len(P.rows), len(P.objective)) for P in drawn(testing.programs(2, 3))} == {(2, 3)}
    precise = drawn(testing.learners(3, precise=True, rule="maximin"))
    kinds = {(type(x.model), x.model.credal_set.outcomes, x.rule) for x in precise}
    assert kinds == {(eg.PDM, 3, "maximin")}
    with pytest.raises(eg.InputError, match="size: must be at least 1"):
        testing.mixed_strategies(0)


def test_games_are_doubles_and_often_degenerate():
    games = drawn(testing.games(3, 3))
    assert all(float(x) == x for game in games for row in (*game.A, *game.B) for x in row)
    tied = [any(line.count(max(line)) > 1 for line in game.A.transposed()) for game in games]
    assert len(games) / 3 < sum(tied) < len(games)
    assert {game.constant_sum == 0 for game in games} == {True, False}


def test_programs_have_every_outcome():
    statuses = {eg.solve_lp(program).status for program in drawn(testing.programs())}
    assert statuses == {"optimal", "infeasible", "unbounded"}


def test_histories_are_compatible():
    plays = drawn(testing.plays(rounds=(2, 5)), 25)
    assert all(eg.check_history(*play) and 2 <= len(play.history) <= 5 for play in plays)
    game, learner = eg.Game([[1, 0], [0, 1]]), eg.Learner(eg.PDM(1, ["1/2", "1/2"]))
    histories = drawn(testing.compatible_histories(game, learner, learner, 3), 10)
    assert len(set(histories)) > 1
    assert all(eg.check_history(game, learner, learner, history) for history in histories)


def test_a_game_without_a_saddle_point_shrinks_to_the_smallest():
    def has_none(game):
        return max(map(min, game.A)) < min(map(max, game.A.transposed()))

    game = find(testing.games(zero_sum=True), has_none, settings=settings(max_examples=300))
    assert game.A.integers in (((0, 1), (1, 0)), ((1, 0), (0, 1)))


def test_hypothesis_reports_the_payoffs():
    @settings(phases=[Phase.generate])
    @given(
        testing.games(1, 2, ["1/2"], zero_sum=False), testing.learners(1), testing.credal_sets(1)
    )
    def fails(game, learner, beliefs):
        raise ValueError

    with pytest.raises(ValueError) as caught:
        fails()
    report = "".join(caught.value.__notes__)
    assert "Game([['1/2', '1/2']], [['1/2', '1/2']])" in report
    assert "generators" not in report
