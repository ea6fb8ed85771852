"""A result of every public function, on inputs with chosen labels and a chosen payoff."""

import json
import tempfile
from fractions import Fraction
from pathlib import Path

import sympy

import exactgame as eg
from exactgame import spaces

EXAMPLES = Path(__file__).parents[2] / "examples"


def at_most_one(n):
    return eg.Evidence(n <= 1, (), "a\x1b note")


def audited_files():
    (case,) = eg.oracle_cases("zero_sum", count=1, seed=1)
    line = {"id": case.id, "kind": case.kind, "input": case.input, "expected": case.expected}
    with tempfile.TemporaryDirectory() as folder:
        cases, answers = Path(folder, "cases.jsonl"), Path(folder, "answers.jsonl")
        cases.write_text(json.dumps(line))
        answers.write_text(json.dumps({"id": case.id, "value": 1000}))
        return tuple(eg.audit_files(cases, answers))


def samples(big=3, labels=("stag", "hare", "left", "right")):
    """Calls by name. The part of a name before any space is the public name that it tries."""
    names = {"row_labels": labels[:2], "column_labels": labels[2:], "title": labels[0]}
    U = [[big, -1], [-1, 1]]
    zero_sum = eg.Game(U, **names)
    game = eg.Game([[big, 0], [0, 1]], [[big, 0], [0, 1]], **names)
    small = Fraction(1, big)
    points = [[small, 1 - small], ["1/2", "1/2"]]
    M = eg.CredalSet(points)
    corners = eg.CredalSet([[1, 0, 0], [0, 0, 1], ["1/2", "1/2", 0], [0, small, 1 - small]])
    even, first, second = ["1/2", "1/2"], [1, 0], [0, 1]
    learner = eg.Learner(eg.PDM(2, even))
    setting = game, learner, learner
    history = [(0, 0), (0, 0)]
    x = sympy.Symbol(labels[0], real=True)
    wrong = {"kind": "zero_sum", "input": {"A": U}}

    def program(lower=1, upper=None, maximise=False):
        bounds = [lower], [upper], [0, 0], [None, None]
        return eg.Program([1, 2], [{0: big, 1: 1}], *bounds, maximise, 0, labels[2:], labels[:1])

    def self_played():
        return eg.self_play(zero_sum, eg.RegretMatcher(), 3)

    def claimed():
        return eg.claim(n=spaces.one_of([0, big]))(at_most_one)

    return {
        "Game": lambda: game,
        "Matrix": lambda: game.A,
        "Program": program,
        "Basis": lambda: eg.solve_lp(program()).basis,
        "CredalSet": lambda: M,
        "CredalSet vacuous": lambda: eg.CredalSet.vacuous(3),
        "CredalSet intervals": lambda: eg.CredalSet.from_intervals([small, 0], [1, 1 - small]),
        "CredalSet inequalities": lambda: eg.CredalSet.from_inequalities([[big, 0]], [1]),
        "CredalSet meeting": lambda: corners & eg.CredalSet.from_inequalities([[1, 2, 0]], [1]),
        "Polytope": lambda: eg.Polytope.from_vertices([(0, 0), (big, 0), (0, 1)]),
        "PDM": lambda: eg.PDM(big, points[0]),
        "IDM": lambda: eg.IDM(big, M),
        "Learner": lambda: learner,
        "FictitiousPlayer": lambda: eg.FictitiousPlayer(1),
        "RegretMatcher": lambda: eg.RegretMatcher(plus=True),
        "FictitiousPlayer weights": lambda: eg.FictitiousPlayer(
            weights={labels[2]: big}, discount=small
        ),
        "Scripted": lambda: eg.Scripted([0, 1]),
        "History": lambda: eg.History.from_runs([((0, 0), big), ((1, 0), 1)]),
        "History empty": eg.History,
        "Enclosure": lambda: eg.Enclosure(small, Fraction(big)),
        "absorbing_strengths": lambda: eg.absorbing_strengths(*setting, history, (0, 0)),
        "admissible_supports": lambda: eg.admissible_supports(U),
        "assert_holds": lambda: eg.assert_holds(eg.claim(n=spaces.integers(0, 1))(at_most_one)),
        "at_most": lambda: eg.at_most(x, big),
        "audit": lambda: eg.audit(zero_sum, [0.5, 0.5], [0.25, 0.75]),
        "audit_case": lambda: eg.audit_case(wrong, {"value": 0.25}),
        "audit_correlated": lambda: eg.audit_correlated(game, [[0.25, 0.25], [0.5, 0.0]]),
        "audit_equilibria": lambda: eg.audit_equilibria(game, [(first, first), (first, second)]),
        "audit_files": audited_files,
        "audit_lp": lambda: eg.audit_lp(program(), [0.0, -0.5]),
        "audit_self_play": lambda: eg.audit_self_play(self_played(), lambda t: ([0.5, 0.5],) * 2),
        "bayes_strategies": lambda: eg.bayes_strategies(U, even),
        "best_replies": lambda: eg.best_replies(U, M),
        "best_reply_regions": lambda: eg.best_reply_regions([[big, 0, 0], [0, 1, 1]]),
        "check_absorption": lambda: eg.check_absorption(*setting, history, (0, 0)),
        "check_absorption fails": lambda: eg.check_absorption(*setting, [(1, 1)], (1, 0)),
        "check_adaptive_beliefs": lambda: eg.check_adaptive_beliefs(*setting, history, 1),
        "check_admissible": lambda: eg.check_admissible(U, even),
        "check_admissible fails": lambda: eg.check_admissible([[big, 1], [0, 0]], even),
        "check_correlated_equilibrium": lambda: eg.check_correlated_equilibrium(game, {(0, 1): 1}),
        "check_dominated": lambda: eg.check_dominated([[big, 1], [0, 0]], 1),
        "check_empirical_beliefs": lambda: eg.check_empirical_beliefs(*setting, history),
        "check_equilibrium": lambda: eg.check_equilibrium(game, even, first),
        "check_frequency_equilibrium": lambda: eg.check_frequency_equilibrium(*setting, history),
        "check_history": lambda: eg.check_history(*setting, history),
        "check_history fails": lambda: eg.check_history(*setting, [(0, 0), (1, 0)]),
        "check_near_best_replies": lambda: eg.check_near_best_replies(*setting, history),
        "check_nondegenerate fails": lambda: eg.check_nondegenerate(
            eg.Game([[big, 0]] * 2, **names)
        ),
        "check_nondegenerate": lambda: eg.check_nondegenerate(game),
        "check_potential fails": lambda: eg.check_potential(zero_sum),
        "check_potential": lambda: eg.check_potential(game),
        "check_property": lambda: eg.check_property(*setting, 3, eg.Sometimes(eg.Plays((0, 0)))),
        "check_repetition_limit": lambda: eg.check_repetition_limit(*setting, history),
        "check_symmetric fails": lambda: eg.check_symmetric(zero_sum),
        "check_symmetric": lambda: eg.check_symmetric(game),
        "compatible_strengths": lambda: eg.compatible_strengths(*setting, history),
        "correlated_equilibrium": lambda: eg.correlated_equilibrium(game),
        "correlated_polytope": lambda: eg.correlated_polytope(game),
        "count_histories": lambda: eg.count_histories(*setting, 3),
        "decide": lambda: eg.decide(U, M, "maximality"),
        "eliminate_dominated": lambda: eg.eliminate_dominated(eg.Game([[big, 2], [0, 1]], **names)),
        "equal": lambda: eg.equal(x, big),
        "equilibria": lambda: eg.equilibria(game),
        "equilibria one": lambda: eg.equilibria(zero_sum),
        "equilibria components": lambda: eg.equilibria(game).components,
        "equilibria convex sets": lambda: eg.equilibria(game).convex_sets,
        "explore": lambda: eg.explore(*setting, 3, [eg.Never(eg.Plays((1, 1)))]),
        "falsify": lambda: eg.falsify(claimed()),
        "find_entry": lambda: eg.find_entry("qdc.eq1"),
        "less": lambda: eg.less(x, big),
        "long_run": lambda: eg.long_run(game, *[eg.FictitiousPlayer()] * 2),
        "check_property all rounds": lambda: eg.check_property(
            game, *[eg.FictitiousPlayer()] * 2, None, eg.Never(eg.Plays((1, 1)))
        ),
        "linprog": lambda: eg.linprog([-1, -1], [[big, 1]], [1]),
        "lpmax": lambda: eg.lpmax(x, [x <= big]),
        "lpmin": lambda: eg.lpmin(x, [x <= big]),
        "maximal_strategies": lambda: eg.maximal_strategies(U, M),
        "maximin": lambda: eg.maximin(U, M),
        "minimax": lambda: eg.minimax(zero_sum),
        "rank_strategies": lambda: eg.rank_strategies(
            eg.Game([[0, big], [-big, 0]], row_labels=labels[:2])
        ),
        "one_equilibrium": lambda: eg.one_equilibrium(game),
        "optimal_strategies": lambda: eg.optimal_strategies(zero_sum),
        "oracle_cases": lambda: tuple(eg.oracle_cases("zero_sum", count=1, seed=1)),
        "play periodic": lambda: eg.play(
            zero_sum, *[eg.FictitiousPlayer(memory=1)] * 2, 60, max_runs=20
        ),
        "play": lambda: eg.play(zero_sum, learner, learner, 20),
        "playable_moves": lambda: eg.playable_moves(*setting),
        "prove": lambda: eg.prove(eg.at_most(0, sympy.Symbol(labels[0], positive=True))),
        "read_gains": lambda: eg.read_gains(EXAMPLES / "forecasts.csv"),
        "read_game": lambda: eg.read_game(EXAMPLES / "stag-hunt.csv"),
        "read_history": lambda: eg.read_history(
            EXAMPLES / "stag-hunt-rounds.csv", eg.read_game(EXAMPLES / "stag-hunt.csv")
        ),
        "read_lp": lambda: eg.read_lp(EXAMPLES / "workshop.lp"),
        "read_lp mps": lambda: eg.read_lp(EXAMPLES / "workshop.mps"),
        "read_observations": lambda: eg.read_observations(EXAMPLES / "inspections.csv", "grade"),
        "read_study": lambda: eg.read_study(EXAMPLES / "stag-hunt.toml"),
        "run_entries": lambda: eg.run_entries([eg.Entry("id", labels[0], claims=(claimed(),))]),
        "run_study": lambda: eg.run_study(EXAMPLES / "stag-hunt.toml"),
        "security_levels": lambda: eg.security_levels(game),
        "self_play": self_played,
        "solve_lp": lambda: eg.solve_lp(program()),
        "solve_lp infeasible": lambda: eg.solve_lp(program(None, -1)),
        "solve_lp unbounded": lambda: eg.solve_lp(program(maximise=True)),
        "state_at": lambda: eg.state_at(game, history, 2, learner, learner),
        "states_at": lambda: eg.states_at(game, history, [0, 2]),
        "value_program": lambda: eg.value_program(zero_sum),
        "weighted_majority": lambda: eg.weighted_majority([[1, 0], [small, 1]], "1/2", 1),
        "weighted_majority_game": lambda: eg.weighted_majority_game(zero_sum, 3, "1/2"),
        "worst_case": lambda: eg.worst_case(*setting, 3),
    }
