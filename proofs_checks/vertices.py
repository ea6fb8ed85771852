"""The vertices of a set, in the terms of its own problem. See docs/certificates/vertices.md."""

from fractions import Fraction
from itertools import permutations, product

from proofs_checks.algebra import mix, scaled, show, support, times, transposed
from proofs_checks.games import read_game
from proofs_checks.polytopes.hulls import require_hull
from proofs_checks.polytopes.mixtures import require_vertices
from proofs_checks.polytopes.rays import always_tight, require_extreme_rays, whole
from proofs_checks.reading import Field, Matrix

MAX_COORDINATES = 100_000


def check(problem: Field, claim: Field, evidence: Field) -> str:
    name, problem = problem.split("of")
    return _SETS[name.choice(*_SETS)](problem, claim, evidence)


def exactly(name: str, vertices: Matrix) -> str:
    if len(vertices) > 1:
        return f"{name} is the hull of the {len(vertices)} listed points, and each is a vertex."
    return f"{name} is {'the one listed point' if vertices else 'empty'}."


def distributions(listed: Field, size: int) -> Matrix:
    return [point.distribution(size) for point in listed.items()]


def _polytope(problem: Field, claim: Field, evidence: Field) -> str:
    """The set is the slice t = 1 of a cone of vectors (t, x), where a.x <= b is the cut (b, -a)."""
    coordinates, inequalities, equalities = problem.fields(
        "coordinates", "inequalities", "equalities"
    )
    size, (listed,) = coordinates.index(MAX_COORDINATES + 1), claim.fields("vertices")
    cuts = [[Fraction(1)] + [Fraction(0)] * size]
    for rows, sign in ((inequalities, 1), (equalities, 1), (equalities, -1)):
        for row in rows.items():
            a, b = row.items(2)
            cuts.append([sign * b.rational(), *(-sign * entry for entry in a.vector(size))])
    vertices = [point.vector(size) for point in listed.items()]
    if vertices:
        require_extreme_rays(cuts, [[Fraction(1), *v] for v in vertices], listed, evidence)
    else:
        tight = always_tight(list(map(whole, cuts)), evidence.fields("multipliers")[0])
        evidence.require(0 in tight, "the constraints are not shown to conflict")
    return exactly("The set of solutions", vertices)


def _hull(problem: Field, claim: Field, evidence: Field) -> str:
    coordinates, points = problem.fields("coordinates", "points")
    size, (listed,) = coordinates.index(MAX_COORDINATES + 1), claim.fields("vertices")
    given, vertices = ([x.vector(size) for x in rows.items()] for rows in (points, listed))
    require_hull(given, vertices, listed, evidence)
    return exactly("The hull of the given points", vertices)


def _credal_set(problem: Field, claim: Field, evidence: Field) -> str:
    from proofs_checks.beliefs.credal import CredalSet

    (stated,), (listed,) = problem.fields("credal_set"), claim.fields("vertices")
    outcomes = len(listed.matrix()[0])
    M, vertices = CredalSet(stated, outcomes), distributions(listed, outcomes)
    if M.points is None:
        require_vertices(M.C, vertices, listed, evidence)
    elif not M.C:
        require_hull(M.points, vertices, listed, evidence)
    else:
        corners, complete, hull = evidence.fields("corners", "complete", "hull")
        weights = distributions(corners, M.size)
        require_vertices(M.C, weights, corners, complete)
        require_hull([mix(w, M.points) for w in weights], vertices, listed, hull)
    return exactly("The credal set", vertices)


def _correlated(problem: Field, claim: Field, evidence: Field) -> str:
    game, flag = problem.fields("game", "coarse")
    (A, B), coarse, (listed,) = read_game(game), flag.boolean(), claim.fields("vertices")
    profiles = list(product(range(len(A)), range(len(A[0]))))
    vertices, zero = distributions(listed, len(profiles)), Fraction(0)
    losses = []  # of each deviation, at each profile
    for U, seen in ((A, profiles), (transposed(B), [(c, r) for r, c in profiles])):
        if coarse:
            losses += [[U[a][j] - U[b][j] for a, j in seen] for b in range(len(U))]
        else:
            for told, b in permutations(range(len(U)), 2):
                losses.append([U[a][j] - U[b][j] if a == told else zero for a, j in seen])
    require_vertices(losses, vertices, listed, evidence)
    return exactly(f"The set of {'coarse ' * coarse}correlated equilibria", vertices)


def _optimal_strategies(problem: Field, claim: Field, evidence: Field) -> str:
    """Neither list is empty, so each player can secure the value."""
    A = problem.fields("A")[0].matrix()
    stated, rows, columns = claim.fields("value", "rows", "columns")
    value = stated.rational()
    gains = [[payoff - value for payoff in column] for column in transposed(A)]
    savings = [[value - payoff for payoff in row] for row in A]
    sides = zip(("row", "column"), (gains, savings), (rows, columns))
    sentences = [f"The {len(A)}x{len(A[0])} matrix game has the value {show(value)}."]
    for (player, C, listed), proof in zip(sides, evidence.fields("rows", "columns")):
        vertices = distributions(listed, len(C[0]))
        require_vertices(C, vertices, listed, proof)
        sentences.append(exactly(f"The {player} player's optimal set", vertices))
    return " ".join(sentences)


def _maximin(problem: Field, claim: Field, evidence: Field) -> str:
    """The strategies that earn the value at some beliefs include all that secure it."""
    from proofs_checks.beliefs.optimality import Decision
    from proofs_checks.dominance import require_admissible

    payoffs, credal_set = problem.fields("U", "credal_set")
    U = payoffs.matrix()
    decision = Decision(U, credal_set)
    M = decision.prior
    stated, listed, flags = claim.fields("value", "vertices", "admissible")
    value, vertices = stated.rational(), distributions(listed, len(U))
    beliefs, complete, optima = evidence.fields("beliefs", "complete", "optima")

    C = [[earned - value for earned in times(U, M.member(q))] for q in beliefs.items()]
    beliefs.require(C and max(C[0]) <= 0, "the first belief does not cap the value")
    require_vertices(C, vertices, listed, complete)
    for p, flag, optimum in zip(vertices, flags.items(len(vertices)), optima.items(len(vertices))):
        multipliers, reason = optimum.fields("multipliers", "admissibility")
        secured = M.scaled_lower_bound(*scaled(mix(p, U)), multipliers)
        multipliers.require(secured >= value, "the strategy does not secure the value")
        if flag.boolean():
            require_admissible(U, support(p), reason)
        else:
            used = all(p[a] for a in decision.dominated_rows(reason))
            reason.require(used, "the strategy does not use the dominated rows")
    found = exactly("The maximin set", vertices)
    return f"The maximin value is {show(value)}. {found} Just the flagged ones are admissible."


_SETS = {
    "polytope": _polytope,
    "hull": _hull,
    "credal_set": _credal_set,
    "correlated": _correlated,
    "optimal_strategies": _optimal_strategies,
    "maximin": _maximin,
}
