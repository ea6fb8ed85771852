"""Both orders of play, and a tie rule for each player, against the round-by-round definition."""

from itertools import product
from random import Random

import pytest

import exactgame as eg
from exactgame import limits
from exactgame.learning.rules.pair import Pair
from proofs_checks import verify

ORDERS = ("simultaneous", "alternating")
FIXED = ("lowest", "highest", "keep")
SHAPLEY = eg.Game([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]])


class Stubborn(eg.LearningRule):
    """Reads its own move, and counts its observations, so a misplaced one shows."""

    def start(self, U):
        return 0, 0

    def playable(self, U, state):
        seen, move = state
        return [move] if seen else [move, len(U) - 1]

    def after(self, U, state, own, opposing):
        return (state[0] + 1) % 3, own if U[own][opposing] else (own + opposing) % len(U)


def _contrary(size):
    return lambda seen: [int(j == sum(seen) % size) for j in range(size)]


def _interval(size):
    return eg.IDM(1, eg.CredalSet.vacuous(size))


# Each rule for n moves against m, and whether it makes its first move without looking.
RULES = {
    "fictitious": (lambda n, m: eg.FictitiousPlayer(n - 1), True),
    "any opening": (lambda n, m: eg.FictitiousPlayer(None), True),
    "weights": (lambda n, m: eg.FictitiousPlayer(weights=range(m)), False),
    "weights and opening": (lambda n, m: eg.FictitiousPlayer(1, weights=range(m)), True),
    "memory": (lambda n, m: eg.FictitiousPlayer(1, memory=2), True),
    "memory and weights": (lambda n, m: eg.FictitiousPlayer(weights=range(m), memory=3), False),
    "discount": (lambda n, m: eg.FictitiousPlayer(None, discount="1/2"), True),
    "regret": (lambda n, m: eg.RegretMatcher(), True),
    "regret plus": (lambda n, m: eg.RegretMatcher(plus=True), True),
    "precise": (lambda n, m: eg.Learner(eg.PDM(2, [f"1/{m}"] * m)), False),
    "corner": (lambda n, m: eg.Learner(eg.IDM(1, eg.CredalSet([[1] + [0] * (m - 1)]))), False),
    "maximality": (lambda n, m: eg.Learner(_interval(m)), False),
    "maximin": (lambda n, m: eg.Learner(_interval(m), "maximin"), False),
    "general": (lambda n, m: eg.GeneralLearner(_contrary(m)), False),
    "script": (lambda n, m: eg.Scripted([0, 0, n - 1]), True),
    "own": (lambda n, m: Stubborn(), True),
}


def pick(ties, side, moves, last):
    if ties[side] == "keep" and last and last[side] in moves:
        return last[side]
    return moves[-1 if ties[side] == "highest" else 0]


class Naive:
    def __init__(self, game, names, order):
        n, m = game.shape
        self.game, self.order, self.opens = game, order, RULES[names[1]][1]
        self.row, self.column = RULES[names[0]][0](n, m), RULES[names[1]][0](m, n)
        self.setting = game, self.row, self.column
        self.second = order == "alternating" and names[1] != "script"

    def _offered(self, rule, player, observations):
        U = tuple(self.game.own_payoffs(player))
        state = rule.start(U)
        for own, opposing in observations:
            state = rule.after(U, state, own, opposing)
        return tuple(sorted(set(rule.playable(U, state))))

    def rows(self, past):
        return self._offered(self.row, "row", past)

    def columns(self, past, a):
        if not self.second or (self.opens and not past):
            return self._offered(self.column, "column", [(b, a) for a, b in past])
        own = [b for _, b in past[:1] + past] or [0]
        return self._offered(self.column, "column", zip(own, [a for a, _ in past] + [a]))

    def profiles(self, past):
        return [(a, b) for a in self.rows(past) for b in self.columns(past, a)]

    def play(self, rounds, ties):
        past, tied = [], {}
        for now in range(1, rounds + 1):
            last = past[-1] if past else None
            a = pick(ties, 0, rows := self.rows(past), last)
            b = pick(ties, 1, columns := self.columns(past, a), last)
            past.append((a, b))
            if len(rows) + len(columns) > 2:
                tied[now] = rows, columns
        return past, tied


def cases(name, order, count):
    """The rule as either player, against others, in games full of ties."""
    random = Random(f"{name} {order}")
    for number in range(count):
        n, m = random.randint(2, 3), random.randint(2, 3)
        A, B = ([[random.randint(0, 2) for _ in range(m)] for _ in range(n)] for _ in "AB")
        names = random.choice(list(RULES)), name
        yield random, Naive(eg.Game(A, B), names if number % 3 else names[::-1], order)


def certify(result):
    if (certificate := result.certificate) is not None:
        verify(certificate)
    return certificate


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", RULES)
def test_play(name, order):
    for random, naive in cases(name, order, 9):
        ties = random.choice(FIXED), random.choice(FIXED)
        expected, tied = naive.play(16, ties)
        given = random.choice([0, 0, 1, 2, 5])
        played = eg.play(*naive.setting, 16 - given, ties, order=order, history=expected[:given])
        assert list(played) == expected
        found = {t: (x.rows, x.columns) for x in played.ties for t in range(x.first, x.last + 1)}
        assert found == {t: moves for t, moves in tied.items() if t > given}
        assert eg.check_history(*naive.setting, played, order=order)
        certify(played)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", RULES)
def test_histories(name, order):
    for random, naive in cases(name, order, 15):
        past, fault = [], None
        everything = list(product(*map(range, naive.game.shape)))
        pair = Pair(*naive.setting, order)
        state = pair.start()
        for now in range(random.randint(0, 6)):
            profiles = naive.profiles(past)
            steps = dict(pair.steps(state, now))
            assert list(steps) == profiles
            rows, columns = eg.playable_moves(*naive.setting, past, order=order)
            assert (set(rows), set(columns)) == tuple(map(set, zip(*profiles)))
            a, b = profile = random.choice(profiles if random.randrange(4) else everything)
            if profile not in profiles and not fault:
                blamed = ("column", naive.columns(past, a)) if a in rows else ("row", rows)
                fault = (now + 1, *blamed)
            past.append((a, b))
            state = pair.after(state, profile, now)
            assert state == steps.get(profile, state) == pair.state_after(eg.History(past))
        check = eg.check_history(*naive.setting, past, order=order)
        found = check.violation
        assert (found and (found.round, found.player, found.playable)) == fault
        certify(check)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", [name for name in RULES if name != "general"])
def test_absorption(name, order, monkeypatch):
    monkeypatch.setattr(limits, "GENERAL_ROUNDS", 40)
    for random, naive in cases(name, order, 15):
        past = naive.play(random.randint(0, 3), ("lowest", "highest"))[0]
        profile = random.choice(naive.profiles(past))
        try:
            check = eg.check_absorption(*naive.setting, past, profile, order=order)
        except eg.Undecided:
            continue
        except eg.InputError as error:
            assert not past and "opening" in str(error)
            continue
        certify(check)
        later = [naive.profiles(past + [profile] * k) for k in range(7)]
        assert check.playable == (naive.rows(past), naive.columns(past, profile[0]))
        if check.holds:
            assert later == [[profile]] * 7
        else:
            escape = list(check.escape)
            assert escape[-1] != profile
            assert all(step in naive.profiles(past + escape[:k]) for k, step in enumerate(escape))
        if check.certificate:
            ends = [k for k, profiles in enumerate(later) if profile not in profiles]
            assert min(ends, default=7) == min(7 if check.max_run is None else check.max_run, 7)
            if check.strict and check.lock_in is None:  # a regret matcher may never lock in
                assert naive.profiles(past + [profile] * 30) != [profile]
            elif check.strict:
                forced = [x == [profile] for x in later]
                assert [all(forced[k:]) for k in range(7)] == [k >= check.lock_in for k in range(7)]


def test_alternating_play_jumps_in_shapleys_game():
    setting = SHAPLEY, eg.FictitiousPlayer(0), eg.FictitiousPlayer(1)
    played = eg.play(*setting, 10**100, order="alternating")
    assert played.rounds == 10**100
    assert "alternate" in verify(played.certificate).statement


@pytest.mark.parametrize("ties", list(product(FIXED, repeat=2)))
@pytest.mark.parametrize("size", [3, 13])
def test_scores_agree_with_choosing_in_each_round(size, ties):
    def function(side):
        return lambda moves: pick(ties, side, moves, moves.previous)

    random = Random(f"{size} {ties}")
    game = eg.Game([[random.randint(-2, 2) for _ in range(size)] for _ in range(size)])
    setting = game, eg.FictitiousPlayer(), eg.FictitiousPlayer(), 1100
    fast = eg.play(*setting, ties, order="alternating")
    slow = eg.play(*setting, (function(0), function(1)), order="alternating")
    assert (fast.runs, fast.ties) == (slow.runs, slow.ties)


@pytest.mark.parametrize("name", [name for name in RULES if name != "general"])
def test_long_alternating_play_with_its_skipped_periods(name):
    for random, naive in cases(name, "alternating", 6):
        ties = random.choice(FIXED), random.choice(FIXED)
        pair, expected = Pair(*naive.setting, "alternating"), []
        state = pair.start()
        for now in range(150):
            last = expected[-1] if expected else None
            a = pick(ties, 0, pair.rows(state, now), last)
            expected.append((a, pick(ties, 1, pair.columns(state, a, now), last)))
            state = pair.after(state, expected[-1], now)
        assert list(eg.play(*naive.setting, 150, ties, order="alternating")) == expected


def test_a_play_brings_its_order():
    setting = SHAPLEY, eg.FictitiousPlayer(0), eg.FictitiousPlayer(1)
    played = eg.play(*setting, 20, order="alternating")
    assert eg.check_history(*setting, played)
    assert not eg.check_history(*setting, played, order="simultaneous")
    whole = eg.play(*setting, 50, order="alternating")
    assert eg.play(*setting, 30, history=played).runs == whole.runs


def test_a_tie_function_is_told_the_move_that_was_seen():
    asked = []

    def last(moves):
        asked.append((moves.player, moves.round, moves.opposing))
        return moves[-1]

    flat, player = eg.Game([[0, 0], [0, 0]]), eg.FictitiousPlayer()
    played = eg.play(flat, player, player, 3, ("highest", last), order="alternating")
    assert asked == [("column", 2, 1), ("column", 3, 1)]
    assert played.tie_rule == ("highest", "function")


@pytest.mark.parametrize(
    ("options", "place"),
    [({"order": "alternate"}, "order"), ({"ties": ("lowest", 1)}, r"ties\[1\]")],
)
def test_bad_options(options, place):
    with pytest.raises(eg.InputError, match=place):
        eg.play(SHAPLEY, eg.FictitiousPlayer(), eg.FictitiousPlayer(), 1, **options)
