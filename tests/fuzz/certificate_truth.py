"""Whether a certificate's claim is true, by solving its problem afresh. No evidence is read."""

from fractions import Fraction

import exactgame as eg
from tests import naive
from tests.fuzz.horizon_truth import assert_horizon_holds, assert_strengths_hold
from tests.fuzz.invariant_truth import assert_statements_hold
from tests.fuzz.theorem_truth import is_true
from tests.support import exact


def assert_true(problem, claim):
    JUDGES[problem["kind"]](problem, claim)


def _game(stated):
    return eg.Game(stated["A"], stated.get("B"))


def _credal_set(stated):
    points = exact(stated["points"]) if "points" in stated else naive.units(stated["outcomes"])
    weights = naive.vertices(list(exact(stated.get("constraints", []))), len(points))
    return eg.CredalSet([naive.mix(w, points) for w in weights])


def _learner(stated, opposing):
    if "opening" in stated:
        return eg.FictitiousPlayer(**stated)
    if "script" in stated:
        moves = [move for move, rounds in stated["script"] for _ in range(int(rounds))]
        return eg.Scripted(moves, stated["repeat"])
    behaviour = stated["rule"], stated.get("admissible", True)
    if "assessments" in stated:
        sets = [*map(_credal_set, stated["assessments"]), eg.CredalSet.vacuous(opposing)]
        return eg.GeneralLearner(lambda seen: sets[min(len(seen), len(sets) - 1)], *behaviour)
    return eg.Learner(eg.IDM(stated["beta"], _credal_set(stated["prior"])), *behaviour)


def _lp(problem, claim):
    rows = [dict(zip(row["columns"], exact(row["entries"]))) for row in problem["rows"]]
    keys = ("row_lower", "row_upper", "lower", "upper")
    bounds = ([None if b is None else Fraction(b) for b in problem[key]] for key in keys)
    maximise, constant = problem["direction"] == "maximise", exact(problem["constant"])
    found = eg.solve_lp(eg.Program(exact(problem["objective"]), rows, *bounds, maximise, constant))
    assert found.status == claim["status"]
    assert found.status != "optimal" or found.objective == exact(claim["objective"])


def _minimax(problem, claim):
    game = _game(problem)
    assert eg.minimax(game).value == exact(claim["value"])
    assert eg.check_equilibrium(game, claim["row"], claim["column"])


def _optimal_strategies(problem, claim):
    assert eg.optimal_strategies(_game(problem)).unique == claim["unique"]
    for p in claim["rows"]:
        for q in claim["columns"]:
            _minimax(problem, {"value": claim["value"], "row": p, "column": q})


def _value_interval(problem, claim):
    lower, upper = exact(claim["value"])
    assert lower <= eg.minimax(_game(problem)).value <= upper


def _equilibrium(problem, claim):
    found = eg.check_equilibrium(_game(problem["game"]), problem["row"], problem["column"])
    _assert_same(found, claim, "equilibrium", "strict", "row_regret", "column_regret")


def _equilibria(problem, claim):
    for i, j in claim["pairs"]:
        assert eg.check_equilibrium(_game(problem["game"]), claim["rows"][i], claim["columns"][j])


def _all_equilibria(problem, claim):
    listed = [(exact(claim["rows"][i]), exact(claim["columns"][j])) for i, j in claim["pairs"]]
    assert sorted(listed) == [(e.row, e.column) for e in eg.equilibria(_game(problem["game"]))]


def _correlated(problem, claim):
    game, coarse = _game(problem["game"]), problem["coarse"]
    found = eg.check_correlated_equilibrium(game, (problem | claim)["distribution"], coarse)
    if "objective" not in problem:
        _assert_same(found, claim, "equilibrium", "row_regret", "column_regret")
    else:
        goal = {problem["direction"].replace("ise", "ize"): problem["objective"]}
        assert eg.audit_correlated(game, found, coarse, value=claim["value"], **goal)


def _admissibility(problem, claim):
    _assert_same(eg.check_admissible(problem["U"], problem["strategy"]), claim, *claim)


def _strict_dominance(problem, claim):
    _assert_same(eg.check_dominated(problem["U"], problem["strategy"]), claim, *claim)


def _elimination(problem, claim):
    _assert_same(eg.eliminate_dominated(_game(problem["game"]), problem["strict"]), claim, *claim)


def _best_reply(problem, claim):
    found = eg.best_replies(problem["U"], _credal_set(problem["credal_set"]), problem["admissible"])
    assert list(found.pure) == claim["pure"]
    if "supports" in claim:
        assert sorted(map(list, found.supports)) == sorted(claim["supports"])


def _maximin(problem, claim):
    M = _credal_set(problem["credal_set"])
    secured = M.lower(naive.mix(exact(claim["strategy"]), exact(problem["U"])))
    assert eg.maximin(problem["U"], M).value == exact(claim["value"]) == secured
    assert eg.check_admissible(problem["U"], claim["strategy"])


def _decision(problem, claim):
    options = {key: problem.get(key) for key in ("criterion", "mixed", "optimism")}
    found = eg.decide(problem["U"], _credal_set(problem["credal_set"]), **options)
    # Several mixtures may be best.
    assert "strategy" in claim or list(found.chosen) == claim["chosen"]
    for key in claim.keys() - {"chosen", "strategy"}:
        assert getattr(found, key) == exact(claim[key])


def _play(problem):
    game = _game(problem["game"])
    m, n = len(problem["game"]["A"]), len(problem["game"]["A"][0])
    history = eg.History.from_runs([((a, b), int(exact(k))) for a, b, k in problem["history"]])
    return game, _learner(problem["row"], n), _learner(problem["column"], m), history


def _history(problem, claim):
    found = eg.check_history(*_play(problem)).certificate["claim"]["violation"]
    stated = claim["violation"]
    assert (found is None) == (stated is None) == claim["compatible"]
    if stated:
        assert exact(found["round"]) == exact(stated["round"])
        # If both players are at fault, either may be named.
        assert found["player"] != stated["player"] or found["playable"] == stated["playable"]


def _absorption(problem, claim):
    _history(problem, claim)
    found = eg.check_absorption(*_play(problem), problem["profile"])
    keys = ("absorbed", "equilibrium", "strict", "playable", "lock_in", "max_run")
    _assert_same(found, claim, *keys)


def _experts(problem, claim):
    gains = [[x / exact(problem["denominator"]) for x in row] for row in exact(problem["gains"])]
    keys = ("epsilon", "g_max", "update", "normalise", "signed", "target")
    found = eg.weighted_majority(gains, **{key: problem[key] for key in keys})
    lower, upper = exact(claim["expected_gain"])
    assert (found.holds, found.best_gain) == (claim["holds"], exact(claim["best_gain"]))
    assert lower <= found.enclosure.upper and found.enclosure.lower <= upper


def _dirichlet(problem, claim):
    counts = [int(count) for count in exact(problem["counts"])]
    priors = list(map(eg.PDM, problem["strengths"], problem["means"]))
    assert tuple(prior.update(counts).rho for prior in priors) == exact(claim["means"])
    assert tuple(prior.likelihood(counts) for prior in priors) == exact(claim["likelihoods"])


def _invariant(problem, claim):
    game = _game(problem["game"])
    row, column = map(_learner, (problem["row"], problem["column"]), game.shape[::-1])
    assert_statements_hold(game, row, column, problem, claim["statements"])


def _horizon(problem, claim):
    game = _game(problem["game"])
    row, column = map(_learner, (problem["row"], problem["column"]), game.shape[::-1])
    assert_horizon_holds(game, row, column, problem["order"], claim["statements"])


def _strengths(problem, claim):
    game, profile = _game(problem["game"]), problem.get("profile")
    history = [(a, b) for a, b, rounds in problem["history"] for _ in range(int(exact(rounds)))]

    def holds_at(beta):
        rules = (problem["row"], problem["column"])
        varied = ({"beta": beta} | rule if "prior" in rule else rule for rule in rules)
        played = game, *map(_learner, varied, game.shape[::-1]), history
        return bool(eg.check_absorption(*played, profile) if profile else eg.check_history(*played))

    assert_strengths_hold(holds_at, claim["intervals"], closed=not profile)


def _theorem(problem, claim):
    assert is_true(problem, claim["counterexample"])


def _bundle(problem, claim):
    for part in zip(problem["parts"], claim["parts"], strict=True):
        assert_true(*part)


def _assert_same(result, claim, *keys):
    """The result's own claim has the same values, however the numerals are written."""
    own = result.certificate["claim"]
    for key in keys:
        read = exact if isinstance(claim[key], str) else lambda value: value
        assert read(own[key]) == read(claim[key]), key


def _sure_loss(problem, claim):
    stated = zip(exact(problem["gambles"]), problem["bounds"], exact(problem["prices"]))
    gains = [[x - price if side == "lower" else price - x for x in g] for g, side, price in stated]
    assert not naive.vertices(gains, len(gains[0]))
    assert max(naive.mix(exact(problem["stakes"]), gains)) == -exact(claim["loss"])


def _prevision(problem, claim):
    M, gamble = _credal_set(problem["credal_set"]), exact([problem["gamble"]])[0]
    for step in problem.get("steps", []):
        points = M.points
        if "blocks" in step:
            M = eg.CredalSet(
                [[sum(q[j] for j in block) for block in step["blocks"]] for q in points]
            )
            continue
        kept = [[x * (j in step["given"]) for j, x in enumerate(q)] for q in points]
        if step["rule"] == "natural" and not all(map(any, kept)):
            kept = [naive.units(M.outcomes)[j] for j in step["given"]]
        M = eg.CredalSet([[Fraction(x) / sum(q) for x in q] for q in kept if any(q)])
    if after := problem.get("after"):
        M = eg.IDM(after["strength"], M).update(list(map(Fraction, after["counts"]))).credal_set
    means = [naive.dot(gamble, q) for q in M.points]
    assert (min(means), max(means)) == (Fraction(claim["lower"]), Fraction(claim["upper"]))


def _vertices(problem, claim):
    def same(key, found):
        assert sorted(map(tuple, exact(claim[key]))) == sorted(found)

    of, size = problem["of"], problem.get("coordinates")
    if of == "polytope":
        rows = problem["inequalities"], problem["equalities"]
        same("vertices", eg.Polytope.from_inequalities(*rows, coordinates=size).vertices)
    elif of == "hull":
        same("vertices", eg.Polytope.from_vertices(problem["points"], coordinates=size).vertices)
    elif of == "credal_set":
        same("vertices", _credal_set(problem["credal_set"]).vertices)
    elif of == "correlated":
        same("vertices", eg.correlated_polytope(_game(problem["game"]), problem["coarse"]).vertices)
    elif of == "maximin":
        found = eg.maximin(problem["U"], _credal_set(problem["credal_set"]))
        flags = dict(zip(map(tuple, exact(claim["vertices"])), claim["admissible"]))
        assert found.value == Fraction(claim["value"])
        assert flags == dict(zip(found.vertices, found.admissible))
    else:
        found = eg.optimal_strategies(eg.Game(problem["A"]))
        assert found.value == Fraction(claim["value"])
        same("rows", found.row_vertices)
        same("columns", found.column_vertices)


JUDGES = {
    judge.__name__[1:]: judge
    for judge in (
        *(_lp, _minimax, _optimal_strategies, _value_interval, _equilibrium, _equilibria),
        *(_admissibility, _strict_dominance, _elimination, _best_reply, _maximin, _decision),
        *(_history, _absorption, _invariant, _experts, _dirichlet, _theorem, _bundle),
        _correlated,
        *(_prevision, _sure_loss, _vertices),
        *(_horizon, _strengths),
        _all_equilibria,
    )
}
