"""The judge that a generated pytest file carries. It may import only the standard library.

Everything below this docstring is copied into that file.
"""

import json
from collections.abc import Callable, Iterator, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import Any

# The depth from which the order of these lists does not matter.
SETS = {"pure": 0, "maximal_supports": 0, "next": 1}
SETS |= {"admissible_pure": 0, "admissible_maximal_supports": 0}
REMARKS = ("id", "kind", "notes")
SCIPY_STATUSES = {"0": "optimal", "2": "infeasible", "3": "unbounded"}


class Fault(Exception):
    """The answer is not of the form asked for."""


def converted(node: Any, number: Callable[[Fraction], Any]) -> Any:
    """The JSON with each numeral made a number. Names, such as "optimal", stay as they are."""
    if isinstance(node, dict):
        return {key: converted(member, number) for key, member in node.items()}
    if isinstance(node, list):
        return [converted(member, number) for member in node]
    if not isinstance(node, str) or node.isalpha():
        return node
    # Decimal reads and prints integers beyond the interpreter's limit on digits.
    return number(Fraction(*(int(Decimal(part)) for part in node.split("/"))))


def shown(*numbers: Fraction) -> str:
    numerals = (f"{Decimal(x.numerator)}/{Decimal(x.denominator)}" for x in numbers)
    return ", ".join(numeral.removesuffix("/1") for numeral in numerals)


def arguments(line: str, number: Callable[[Fraction], Any]) -> dict[str, Any]:
    """A case's input. As in SciPy, None stands for no rows of a linear program."""
    given = converted(json.loads(line)["input"], number)
    absent = [key for key in ("A_ub", "b_ub", "A_eq", "b_eq") if given.get(key) == []]
    return {**given, **dict.fromkeys(absent)}


def faults(line: str, answer: Any, tolerance: Fraction) -> list[str]:
    """What is wrong with an answer to the case in this line of JSON. The arithmetic is exact."""
    case = json.loads(line)
    given, expected = converted(case["input"], Fraction), converted(case["expected"], Fraction)
    keys = {*expected, "value"} if "row" in expected else set(expected)
    if isinstance(answer, dict) and hasattr(answer.get("distribution"), "columns"):
        # By profile, a frame keeps the labels of both its axes.
        answer = {**answer, "distribution": answer["distribution"].stack()}
    claims = plain(answer) if isinstance(answer, dict) else {}
    claims = {key: claim for key, claim in claims.items() if key not in REMARKS}
    if not claims or not claims.keys() <= keys:
        return [f"expected a dict with some of the keys {', '.join(expected)}; got {answer!r}"]
    try:
        return list(Judge(given, expected, tolerance).faults(claims))
    except Fault as fault:
        return [str(fault)]


def plain(node: Any) -> Any:
    """With arrays, tuples and iterators as lists, and a labelled pandas Series as a dict."""
    if hasattr(node, "columns"):
        node = [line for _, line in node.iterrows()]
    if hasattr(node, "iloc") and list(node.index) != list(range(len(node))):
        if not node.index.is_unique:
            return node  # refused wherever it is read
        node = node.to_dict()
    if isinstance(node, dict):
        return {key: plain(member) for key, member in node.items()}
    if hasattr(node, "tolist"):
        node = node.tolist()
    elif hasattr(node, "row") and hasattr(node, "column"):
        node = node.row, node.column
    if isinstance(node, (Sequence, Set, Iterator)) and not isinstance(node, (str, bytes)):
        return [plain(member) for member in node]
    return node


def exact(number: Any, name: str) -> Fraction:
    """A float counts at its binary value."""
    try:
        return Fraction(str(number) if isinstance(number, bool) else number)
    except (TypeError, ValueError, ArithmeticError):
        raise Fault(f"{name}: {number!r} is not a finite number") from None


def items(node: Any, name: str, length: Any = None) -> list[Any]:
    if not isinstance(node, list) or length not in (None, len(node)):
        size = "" if length is None else f" of length {length}"
        raise Fault(f"{name}: expected a list{size}, got {node!r}")
    return node


def entries(node: Any, name: str, length: int, absent: Any = None) -> list[Any]:
    """From a list, or a dict by index. A player's strategies are also r1, r2, ... or c1, c2, ..."""
    if not isinstance(node, dict):
        return items(node, name, length)
    given, labels = {str(key): entry for key, entry in node.items()}, list(map(str, range(length)))
    if name in ("row", "column") and given.keys().isdisjoint(labels):
        labels = [f"{name[0]}{index + 1}" for index in range(length)]
    if unknown := sorted(given.keys() - labels):
        raise Fault(f"{name}: has the unknown labels {unknown}; use a list, or indices from 0")
    return [given.get(label, absent) for label in labels]


def dot(left: Any, right: Any) -> Fraction:
    return Fraction(sum(map(mul, left, right)))


def brief(number: Fraction) -> str:
    return f"{float(number):.6g}" if abs(number) < 10**300 else "more than 1e300 in size"


def written(node: Any, sets_from: int = 2) -> str:
    """Text that is the same for equal truth values, counts, and lists of them."""
    if isinstance(node, list):
        parts = [written(member, sets_from - 1) for member in node]
        return f"[{', '.join(parts if sets_from > 0 else sorted(parts))}]"
    return repr(node) if node is None or isinstance(node, bool) else shown(exact(node, "an entry"))


def hull_distance(point: Sequence[Fraction], vertices: Any) -> Fraction:
    """The largest difference in a weight between a mixture and the nearest one in a convex hull.

    It is the value of a game of differences against vertices. With 2 added to each payoff, the
    reciprocal of the value is the maximum of sum(y) with payoffs . y <= 1, by Bland's rule.
    """
    one, zero, width = Fraction(1), Fraction(0), len(vertices)
    gaps = [[s * (v[i] - x) for v in vertices] for i, x in enumerate(point) for s in (1, -1)]
    basis = list(range(width, width + len(gaps)))
    rows = [
        [*(gap + 2 for gap in line), *(one * (b == own) for b in basis), one]
        for own, line in zip(basis, gaps)
    ]
    costs = [-one] * width + [zero] * (len(rows) + 1)
    while min(costs) < 0:
        j = next(j for j, cost in enumerate(costs) if cost < 0)
        r = min((row[-1] / row[j], basis[r], r) for r, row in enumerate(rows) if row[j] > 0)[2]
        pivot = [entry / rows[r][j] for entry in rows[r]]
        costs, *rows = ([a - row[j] * b for a, b in zip(row, pivot)] for row in (costs, *rows))
        rows[r], basis[r] = pivot, j
    return 1 / costs[-1] - 2


def nash_subsets(extreme: Any) -> Iterator[tuple[Any, Any]]:
    """Pairs of sets of vertices. The equilibria are the union of the products of their hulls."""
    partners: dict[Any, set[Any]] = {}
    for p, q in extreme:
        partners.setdefault(tuple(p), set()).add(tuple(q))
    shared: set[frozenset[Any]] = set()
    for columns in map(frozenset, partners.values()):
        shared |= {columns, *(columns & other for other in shared)}
    for columns in filter(None, shared):
        yield [p for p in partners if columns <= partners[p]], columns


class Judge:
    """A solution is judged by the conditions of optimality, so any right one passes."""

    def __init__(self, given: dict[str, Any], expected: dict[str, Any], tolerance: Fraction):
        self.given, self.expected, self.tolerance = given, expected, tolerance

    def faults(self, answer: dict[str, Any]) -> Iterator[str]:
        expected = self.expected
        if "row" in answer or "column" in answer:
            p, q = self.profile(answer.pop("row", None), answer.pop("column", None))
            yield from self.equilibrium(p, q)
            if "value" in answer and "value" not in expected:
                yield from self.agrees("value", answer.pop("value"), self.payoff(p, q))
        if "extreme_equilibria" in answer:
            yield from self.equilibria(answer.pop("extreme_equilibria"))
        if "distribution" in answer:
            yield from self.correlated(answer.pop("distribution"))
        if "strategy" in answer:
            yield from self.maximin(answer.pop("strategy"))
        if "vertices" in answer:
            yield from self.vertices(answer.pop("vertices"), answer)
        if "mixture" in answer:
            yield from self.dominates(answer.pop("mixture"))
        if answer.keys() & {"status", "x", "objective"}:
            yield from self.program(answer)
        for key, claimed in answer.items():
            if key not in expected:
                raise Fault(f"{key}: cannot be judged without row and column")
            yield from self.agrees(key, claimed, expected[key])

    def agrees(self, name: str, claimed: Any, truth: Any) -> Iterator[str]:
        if isinstance(truth, Fraction):
            error = abs(exact(claimed, name) - truth)
            if error > self.tolerance:
                yield f"{name} should be {shown(truth)}: an error of {brief(error)}"
        elif name.partition("[")[0] in ("M", "lower", "upper"):
            for k, part in enumerate(entries(claimed, name, len(truth))):
                yield from self.agrees(f"{name}[{k}]", part, truth[k])
        elif written(claimed, SETS.get(name, 2)) != written(truth, SETS.get(name, 2)):
            yield f"{name} should be {written(truth)}, not {written(claimed)}"

    def mixture(self, node: Any, name: str, length: int) -> list[Fraction]:
        """A nearest point of the simplex in the 1-norm, which must be within the tolerance."""
        given = [exact(weight, name) for weight in entries(node, name, length, absent=0)]
        weights = [max(weight, Fraction(0)) for weight in given]
        if not (total := sum(weights, Fraction(0))):
            raise Fault(f"{name}: no weight is positive")
        excess = sum(given, Fraction(-1))
        if (error := total - sum(given) + abs(total - 1)) > self.tolerance:
            side = "more" if excess > 0 else "less"
            cause = f"its weights sum to {brief(abs(excess))} {side} than 1"
            if -min(given) > abs(excess):
                cause = f"the weight {brief(min(given))} is negative"
            raise Fault(f"{name} is {brief(error)} from the simplex: {cause}")
        return [weight / total for weight in weights]

    def profile(self, row: Any, column: Any) -> tuple[list[Fraction], list[Fraction]]:
        A = self.given["A"]
        return self.mixture(row, "row", len(A)), self.mixture(column, "column", len(A[0]))

    def payoff(self, p: list[Fraction], q: list[Fraction]) -> Fraction:
        """The row player's, or the game's value if it has one."""
        A, B = self.given["A"], self.given["B"]
        if len({a + b for lines in zip(A, B) for a, b in zip(*lines)}) == 1:
            p, q = self.expected["row"], self.expected["column"]
        return dot(p, [dot(line, q) for line in A])

    def equilibrium(self, p: list[Fraction], q: list[Fraction]) -> Iterator[str]:
        A = self.given["A"]
        B = self.given.get("B") or [[-entry for entry in line] for line in A]
        for player, U, own, other in (("row", A, p, q), ("column", zip(*B), q, p)):
            payoffs = [dot(line, other) for line in U]
            gain = max(payoffs) - dot(own, payoffs)
            if gain > self.tolerance:
                best = payoffs.index(max(payoffs))
                yield f"the {player} player gains {brief(gain)} by playing {player} {best}"

    def near(self, point: list[Fraction], other: list[Fraction]) -> bool:
        return all(abs(x - y) <= self.tolerance for x, y in zip(point, other))

    def equilibria(self, listed: Any) -> Iterator[str]:
        """Each one listed is near an equilibrium, and each extreme one is near one of them."""
        found, extreme = [], self.expected["extreme_equilibria"]
        for k, pair in enumerate(items(listed, "extreme_equilibria")):
            if isinstance(pair, dict) and pair.keys() == {"row", "column"}:
                pair = [pair["row"], pair["column"]]
            p, q = self.profile(*items(pair, "an equilibrium", 2))
            if not any(self.near(p + q, row + column) for row, column in extreme) and all(
                max(hull_distance(p, rows), hull_distance(q, columns)) > self.tolerance
                for rows, columns in nash_subsets(extreme)
            ):
                reason = next(
                    self.equilibrium(p, q), "no equilibrium is within the tolerance of it"
                )
                yield f"answer {k} is spurious: {reason}"
            found.append(p + q)
        for p, q in extreme:
            if not any(self.near(p + q, point) for point in found):
                yield f"the equilibrium ({shown(*p)}), ({shown(*q)}) is missing"

    def joint(self, node: Any) -> list[list[Fraction]]:
        """From a table, a flat list row by row, or a dict by profile."""
        m, n = len(self.given["A"]), len(self.given["A"][0])
        if isinstance(node, dict) and all(type(key) is tuple and len(key) == 2 for key in node):
            node = {a: {c: w for (r, c), w in node.items() if r == a} for a, _ in node}
        if not isinstance(node, list) or any(isinstance(line, (list, dict)) for line in node):
            lines = entries(node, "row", m, absent={})
            node = [weight for line in lines for weight in entries(line, "column", n, absent=0)]
        weights = self.mixture(node, "distribution", m * n)
        return [weights[r * n : (r + 1) * n] for r in range(m)]

    def correlated(self, node: Any) -> Iterator[str]:
        A, B, x = self.given["A"], self.given["B"], self.joint(node)
        sides: Any = ("row", A, x), ("column", list(zip(*B)), list(zip(*x)))
        welfare = Fraction(0)
        for player, U, own in sides:
            welfare += (earned := sum(map(dot, U, own)))
            signals = [list(map(sum, zip(*own)))] if self.given["coarse"] else own
            gain = sum(max(dot(line, signal) for line in U) for signal in signals) - earned
            if gain > self.tolerance:
                yield f"the {player} player gains {brief(Fraction(gain))} by deviating"
        if (gap := abs(welfare - self.expected["value"])) > self.tolerance:
            yield f"the distribution misses the greatest welfare by {brief(gap)}"

    def maximin(self, strategy: Any) -> Iterator[str]:
        U = self.given["U"]
        p = self.mixture(strategy, "strategy", len(U))
        payoffs = [dot(p, column) for column in zip(*U)]
        loss = self.expected["value"] - min(dot(payoffs, belief) for belief in self.given["M"])
        if loss > self.tolerance:
            yield f"the strategy guarantees {brief(loss)} less than the value"

    def vertices(self, listed: Any, answer: dict[str, Any]) -> Iterator[str]:
        size, true = len(self.given["U"]), self.expected["vertices"]
        points = [self.mixture(point, "vertices", size) for point in items(listed, "vertices")]
        flags = None
        if "admissible" in answer:
            flags = items(answer.pop("admissible"), "admissible", len(points))
        for vertex in true:
            if not any(self.near(vertex, point) for point in points):
                yield f"the vertex ({shown(*vertex)}) is missing"
        for k, point in enumerate(points):
            marks = [f for v, f in zip(true, self.expected["admissible"]) if self.near(v, point)]
            if not marks:
                yield f"vertices[{k}] is near no vertex of the optimal set"
            elif flags and not any(flags[k] is mark for mark in marks):
                yield f"admissible[{k}] should be {marks[0]}"

    def dominates(self, mixture: Any) -> Iterator[str]:
        A, row = self.given["A"], self.given["row"]
        dominated = self.expected["mixture"] is not None
        if (mixture is None) == dominated:
            yield f"{'some' if dominated else 'no'} mixture dominates the row strictly"
        elif dominated:
            t = self.mixture(mixture, "mixture", len(A))
            least, j = min((dot(t, column) - column[row], j) for j, column in enumerate(zip(*A)))
            if least <= 0 and self.expected["best_margin"] - least > self.tolerance:
                earns = f"{brief(-least)} less" if least else "no more"
                yield f"the mixture earns {earns} than the row in column {j}"

    def program(self, answer: dict[str, Any]) -> Iterator[str]:
        """Without an optimum, a solver's point and objective are void."""
        parts = {key: answer.pop(key) for key in ("x", "objective") if key in answer}
        status, truth = str(answer.pop("status", "optimal")).lower(), self.expected["status"]
        if SCIPY_STATUSES.get(status, status) != truth:
            yield f"status should be {truth!r}, not {status!r}"
        elif truth == "optimal":
            if not parts:
                yield "x: an optimal answer needs a point or an objective"
            if "x" in parts:
                yield from self.optimum(parts["x"])
            if "objective" in parts:
                yield from self.agrees("objective", parts["objective"], self.expected["objective"])

    def optimum(self, point: Any) -> Iterator[str]:
        given = self.given
        x = [exact(entry, "x") for entry in entries(point, "x", len(given["c"]))]
        ranges: list[Any] = [(f"x[{j}]", x[j], *ends) for j, ends in enumerate(given["bounds"])]
        for i, (row, b) in enumerate(zip(given["A_ub"], given["b_ub"])):
            ranges.append((f"row {i} of A_ub", dot(row, x), None, b))
        for i, (row, b) in enumerate(zip(given["A_eq"], given["b_eq"])):
            ranges.append((f"row {i} of A_eq", dot(row, x), b, b))
        for name, level, low, high in ranges:
            if low is not None and low - level > self.tolerance:
                yield f"{name} is {brief(low - level)} too low"
            if high is not None and level - high > self.tolerance:
                yield f"{name} is {brief(level - high)} too high"
        gap = abs(dot(given["c"], x) - self.expected["objective"])
        if gap > self.tolerance:
            yield f"the objective at x misses the minimum by {brief(gap)}"
