import pickle
from fractions import Fraction
from itertools import permutations, product
from math import comb
from random import Random

import pytest

from exactgame import PDM, CredalSet, Game, History, InputError, check_history, spaces
from exactgame.spaces import Product, box

GAME = Game([[1, 0, 2], [0, 1, 0]])


@pytest.mark.parametrize(
    ("space", "count"),
    [
        (spaces.games(), 3**4),
        (spaces.games((1, 2), (1, 2), [0, 5]), 2 + 2 * 2**2 + 2**4),
        (spaces.games(zero_sum=False), 2**8),
        (spaces.games(1, 2, [-1, 0, 1], zero_sum=None), 3**4),  # the zero-sum ones come once
        (spaces.payoffs(2, 3, [0, "1/2", 7, 7]), 3**6),
        (spaces.strategies(3, weights=1), 2**3 - 1),
        (spaces.beliefs(3, weights=3), (4**3 - 1) - 2 * (2**3 - 1)),  # less multiples of 2 and 3
        (spaces.beliefs(3, weights=2, interior=True), 2**3 - 1),
        (spaces.counts(3, total=(0, 4)), comb(4 + 3, 3)),
        (spaces.gains(2, (1, 2), range(3)), 9 + 9**2),
        (spaces.integers(-2, 5), 8),
        (spaces.rationals(0, 1, denominator=5), 11),  # the Farey sequence
        (spaces.strengths(), 2),
    ],
)
def test_a_box_lists_each_value_once(space, count):
    values = list(space.listing())
    assert len(values) == len(set(values)) == count


def test_programs_are_listed_once():
    listed = [repr(vars(program)) for program in spaces.programs().listing()]
    assert len(listed) == len(set(listed)) == 3 * (3**3 + 3**5)


def test_credal_sets_are_listed_once_by_their_vertices():
    points = list(spaces.beliefs(3, weights=1).listing())
    expected = {frozenset(CredalSet(chosen).vertices) for chosen in product(points, repeat=3)}
    space = spaces.credal_sets(3, points=(1, 3), vacuous=True)
    listed = [frozenset(M.vertices) for M in space.listing()]
    assert len(listed) == len(expected) and set(listed) == expected


def test_vectors_take_their_size_from_earlier_values():
    def size(space, **known):
        return {len(value) for value in space.listing(**known)}

    assert size(spaces.strategies("row"), game=GAME) == {2}
    assert size(spaces.beliefs("row"), game=GAME) == {3}
    assert size(spaces.strategies("column"), game=GAME) == {3}
    assert size(spaces.counts("column", game="G"), G=GAME) == {2}
    for U in (GAME.A, [[1, 0, 2], [0, 1, 0]]):
        assert size(spaces.strategies("U"), U=U) == {2}
        assert size(spaces.beliefs("U"), U=U) == {3}
    for value in (4, (1, 2, 3, 4), CredalSet.vacuous(4), PDM(1, ["1/4"] * 4)):
        assert size(spaces.counts("x"), x=value) == {4}


def test_compatible_histories_are_those_that_the_check_accepts():
    every = list(spaces.histories((0, 3)).listing(game=GAME))
    assert len(set(every)) == 1 + 6 + 6**2 + 6**3
    rows = spaces.learners("row", strength=1).listing(game=GAME)
    columns = list(spaces.learners("column", strength=2).listing(game=GAME))
    for row, column in zip(rows, reversed(columns)):
        listed = spaces.histories((0, 3), compatible=True).listing(
            game=GAME, row=row, column=column
        )
        assert list(listed) == [h for h in every if check_history(GAME, row, column, h)]


def test_precise_learners_have_a_pdm():
    listed = list(spaces.learners("row", precise=True, rule="maximin").listing(game=GAME))
    assert len(listed) == 7 * 2
    assert all(isinstance(each.model, PDM) and each.rule == "maximin" for each in listed)


def test_the_smallest_come_first():
    assert list(spaces.integers(-3, 1).listing()) == [0, 1, -1, -2, -3]
    assert list(spaces.integers(-1, 3).listing()) == [0, 1, -1, 2, 3]
    assert list(spaces.integers(-4, -2).listing()) == [-2, -3, -4]
    assert list(spaces.rationals(0, 1).listing()) == [0, 1, Fraction(1, 2)]
    tables = spaces.payoffs((1, 3), (1, 2), [2, 0, 1]).listing()
    sizes = [(U.shape[0] * U.shape[1], U.shape, max(map(max, U))) for U in tables]
    assert sizes == sorted(sizes)
    lengths = [history.rounds for history in spaces.histories().listing(game=GAME)]
    assert lengths == sorted(lengths)


def orbit(game, *others):
    """The least relabelling of a game, with a row strategy and a history if given."""
    rows, columns = map(range, game.shape)
    forms = []
    for R, C in product(permutations(rows), permutations(columns)):
        form = [tuple(tuple((game.A[r][c], game.B[r][c]) for c in C) for r in R)]
        if others:
            p, history = others
            form.append(tuple(p[r] for r in R))
            form.append(tuple((R.index(r), C.index(c), n) for (r, c), n in history.runs))
        forms.append(tuple(form))
    return min(forms)


@pytest.mark.parametrize(
    ("rows", "columns", "values", "zero_sum"),
    [(2, 3, [0, 1], True), (3, 2, [0, 1], True), (2, 2, [0, 1, 2], True), (2, 2, [0, 1], False)],
)
def test_one_game_is_listed_for_each_orbit(rows, columns, values, zero_sum):
    every = spaces.games(rows, columns, values, zero_sum=zero_sum)
    reduced = spaces.games(rows, columns, values, zero_sum=zero_sum, up_to_relabelling=True)
    assert sorted(map(orbit, reduced.listing())) == sorted(set(map(orbit, every.listing())))


def test_binary_matrices_up_to_relabelling_match_oeis_a028657():
    listed = spaces.payoffs(3, 4, [0, 1], up_to_relabelling=True).listing()
    assert sum(1 for _ in listed) == 87


def learning(**settings):
    return Product(
        {
            "game": spaces.games(values=[0, 1], **settings),
            "p": spaces.strategies("row", weights=1),
            "row": spaces.learners("row", rule="maximality", strength=1),
            "column": spaces.learners("column", rule="maximin", strength=1),
            "history": spaces.histories((0, 1), compatible=True),
        }
    )


def test_relabelling_loses_no_orbit_of_whole_instances():
    def orbits(space):
        return {
            (orbit(x["game"], x["p"], x["history"]), type(x["row"].model), type(x["column"].model))
            for x in space.listing()
        }

    assert orbits(learning(up_to_relabelling=True)) == orbits(learning())


@pytest.mark.parametrize("chunks", [2, 7, 100])
def test_the_chunks_make_up_the_listing(chunks):
    space = Product(
        {
            "U": spaces.payoffs((1, 2), 2, [0, 1], up_to_relabelling=True),
            "p": spaces.strategies("U"),
            "n": spaces.counts("U"),
        }
    )
    parts = [list(space.listing(chunk, chunks)) for chunk in range(chunks)]
    assert [instance for part in parts for instance in part] == list(space.listing())
    assert sum(map(bool, parts)) > chunks // 4


def test_a_late_chunk_of_a_vast_box_starts_at_once():
    space = Product({"gains": spaces.gains(4, 10, range(10))})
    assert next(space.listing(10**40 - 1, 10**40))["gains"] == ((9,) * 4,) * 10


def test_a_pickled_product_lists_draws_and_reads_the_same():
    space = Product(
        {
            **learning().spaces,
            "M": spaces.credal_sets("row"),
            "lp": spaces.programs(),
            "gains": spaces.gains(),
            "s": spaces.profiles(),
            "x": spaces.rationals(),
        }
    )
    copy = pickle.loads(pickle.dumps(space))
    assert next(copy.listing(5, 9), None) == next(space.listing(5, 9), None) is not None
    assert copy.draw(Random(1)) == space.draw(Random(1))
    assert (copy.listed_text, copy.drawn_text) == (space.listed_text, space.drawn_text)


def test_the_text_tells_given_values_apart():
    first, second = list(spaces.programs().listing())[:2]
    for one, other in [(GAME, Game([[1, 0, 2], [0, 1, 1]])), (first, second)]:
        assert repr(spaces.one_of([(one, 1)])) != repr(spaces.one_of([(other, 1)]))
    assert "0x" not in repr(spaces.one_of([orbit, len]))


def test_derived_gives_a_value_or_a_space():
    space = Product(
        {
            "n": spaces.integers(1, 2),
            "square": spaces.derived(lambda n: n * n),
            "k": spaces.derived(lambda square: spaces.integers(3, 2 + square)),
        }
    )
    listed = [tuple(instance.values()) for instance in space.listing()]
    assert listed == [(1, 1, 3), (2, 4, 3), (2, 4, 4), (2, 4, 5), (2, 4, 6)]


REDUCED = spaces.games(up_to_relabelling=True)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: spaces.games(rows=0), "rows: must be at least 1"),
        (lambda: spaces.games(columns=(3, 2)), "columns: nothing lies"),
        (lambda: spaces.games(rows=(1, 2, 3)), "least, most"),
        (lambda: spaces.games(rows=box(2, 10**9)), "at most 1,000"),
        (lambda: spaces.games(values=[]), "values: it is empty"),
        (lambda: spaces.games(values=range(10**30)), "at most 1,000,000"),
        (lambda: spaces.games(values=[0.1]), "values"),
        (lambda: spaces.games(zero_sum="no"), "zero_sum"),
        (lambda: spaces.games(2, 9, up_to_relabelling=True), "at most 7 columns"),
        (lambda: spaces.strengths([1, 0]), "positive"),
        (lambda: spaces.beliefs(2, weights=0), "weights"),
        (lambda: spaces.integers(3, 2), "no integers"),
        (lambda: spaces.rationals("1/5", "1/4"), "raise denominator"),
        (lambda: spaces.learners("left"), "player"),
        (lambda: spaces.learners("row", rule="minimax"), "rule"),
        (lambda: spaces.learners("row", prior=CredalSet.vacuous(2)), "prior: expected a space"),
        (lambda: spaces.histories(game=GAME), "name of an earlier value"),
        (lambda: spaces.histories().listing(), "pass it as game="),
        (lambda: Product({"h": spaces.histories(), "game": REDUCED}), "declare that before it"),
        (lambda: Product({"game": spaces.games}), "call a constructor"),
        (lambda: Product({"game": REDUCED, "other": REDUCED}), "one only"),
        (lambda: Product({"game": REDUCED, "h": spaces.one_of([History()])}), "closed"),
        (lambda: Product({"game": REDUCED, "x": spaces.derived(lambda game: 0)}), "closed"),
        (lambda: Product({"game": REDUCED}).listing(3, 3), "chunk"),
    ],
)
def test_a_box_that_makes_no_sense_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
