from random import Random

import pytest
from hypothesis import Phase, find, given, settings

from exactgame import Game, check_history, solve_lp, spaces, weighted_majority
from exactgame.spaces import Product

SEARCH = settings(max_examples=3000, derandomize=True, phases=[Phase.generate, Phase.shrink])


def draws(space, count=400, **known):
    random = Random(0)
    return [space.draw(random, **known) for _ in range(count)]


def share(values, condition):
    return sum(map(bool, map(condition, values))) / len(values)


def has_tie(game):
    return any(len(set(column)) < len(column) for column in zip(*game.A))


def test_games_are_often_degenerate_and_often_not():
    games = draws(spaces.games())
    assert {game.shape for game in games} == {(m, n) for m in range(1, 5) for n in range(1, 5)}
    assert 0.3 < share(games, has_tie) < 0.8
    assert 0.1 < share(games, lambda game: len(set(game.A)) < len(game.A)) < 0.5
    assert 0.3 < share(games, lambda game: game.constant_sum is None) < 0.7


def test_learners_have_boundary_priors_and_fractional_strengths():
    models = [x.model for x in draws(spaces.learners("row"), game=Game([[1, 2, 3]]))]
    assert 0.3 < share(models, lambda m: any(0 in v for v in m.credal_set.vertices)) < 0.95
    assert 0.3 < share(models, lambda m: m.beta.denominator > 1) < 0.7
    assert 0.1 < share(models, lambda m: len(m.credal_set.vertices) == 1) < 0.5


def test_programs_have_every_outcome():
    outcomes = [solve_lp(program).status for program in draws(spaces.programs(), 150)]
    for status in ("optimal", "infeasible", "unbounded"):
        assert share(outcomes, status.__eq__) > 0.15


@pytest.mark.parametrize(
    "space",
    [
        spaces.games((1, 2), 2, [3, "1/2"], zero_sum=True),
        spaces.games(1, 2, [0, 1], zero_sum=False),
        spaces.beliefs(3, weights=2),
        spaces.beliefs(2, weights=3, interior=True),
        spaces.counts(3, total=(2, 3)),
        spaces.gains(1, (3, 4), [1, 2]),
        spaces.rationals(-1, "1/2", denominator=3),
    ],
)
def test_a_plain_setting_draws_exactly_what_it_lists(space):
    assert set(draws(space, 1000)) == set(space.listing())


@pytest.mark.parametrize("rounds", [(0, 0), (0, 1), (0, 10), (5, 5), (5, 7)])
def test_runs_add_up_to_every_allowed_length(rounds):
    histories = draws(spaces.histories(rounds), game=Game([[1, 2], [3, 4]]))
    assert {history.rounds for history in histories} == set(range(rounds[0], rounds[1] + 1))


LEARNING = {
    "game": spaces.games(),
    "row": spaces.learners("row", admissible=(True, False)),
    "column": spaces.learners("column"),
    "history": spaces.histories(compatible=True),
}


@given(spaces.instances(**LEARNING))
def test_drawn_histories_are_compatible(case):
    assert check_history(*case.values())


def test_a_seed_fixes_the_draw():
    space = Product(LEARNING)
    assert space.draw(Random(4)) == space.draw(Random(4)) != space.draw(Random(5))


def test_a_game_shrinks_to_the_smallest():
    def has_no_saddle(game):
        return max(map(min, game.A)) < min(map(max, zip(*game.A)))

    game = find(spaces.games().strategy(), has_no_saddle, settings=SEARCH)
    assert game in (Game([[0, 1], [1, 0]]), Game([[1, 0], [0, 1]]))


def test_a_history_shrinks_to_the_shortest():
    strategy = spaces.instances(game=spaces.games(), history=spaces.histories())
    found = find(strategy, lambda case: len(case["history"].runs) > 1, settings=SEARCH)
    assert found["history"].rounds == 2 and sorted(found["game"].shape) == [1, 2]


def breaks_the_printed_bound(gains):
    if not all(map(any, gains)):
        return False
    return not weighted_majority(gains, 1, max(map(max, gains)), normalise="sum").holds


def test_runs_of_gains_break_the_bound_for_weights_normalised_by_the_sum():
    search = settings(SEARCH, phases=[Phase.generate])
    gains = find(spaces.gains().strategy(), breaks_the_printed_bound, settings=search)
    assert len(set(gains)) > 1
