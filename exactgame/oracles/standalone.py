"""The judge that a generated pytest file carries. It may import only the standard library.

Everything below this docstring is copied into that file.
"""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import Any

# The order of these lists does not matter, nor that of the lists within them.
SETS = ("pure", "admissible_pure", "maximal_supports", "admissible_maximal_supports")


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
    if not isinstance(answer, dict) or not answer or not answer.keys() <= expected.keys():
        return [f"expected a dict with some of the keys {', '.join(expected)}; got {answer!r}"]
    try:
        return list(Judge(given, expected, tolerance).faults(plain(answer)))
    except Fault as fault:
        return [str(fault)]


def plain(node: Any) -> Any:
    """With arrays, tuples and iterators as lists."""
    if isinstance(node, dict):
        return {key: plain(member) for key, member in node.items()}
    if hasattr(node, "tolist"):
        node = node.tolist()
    if isinstance(node, (list, tuple, set, frozenset, Iterator)):
        return [plain(member) for member in node]
    return node


def exact(number: Any, name: str) -> Fraction:
    """A float counts at its binary value."""
    try:
        return Fraction(number)
    except (TypeError, ValueError, ArithmeticError):
        raise Fault(f"{name}: {number!r} is not a finite number") from None


def items(node: Any, name: str, length: Any = None) -> list[Any]:
    if not isinstance(node, list) or length not in (None, len(node)):
        size = "" if length is None else f" of length {length}"
        raise Fault(f"{name}: expected a list{size}, got {node!r}")
    return node


def dot(left: Any, right: Any) -> Fraction:
    return Fraction(sum(map(mul, left, right)))


def brief(number: Fraction) -> str:
    return f"{float(number):.6g}" if abs(number) < 10**300 else "more than 1e300 in size"


def in_order(node: Any) -> Any:
    return sorted(map(in_order, node), key=repr) if isinstance(node, list) else node


class Judge:
    """A solution is judged by the conditions of optimality, so any right one passes."""

    def __init__(self, given: dict[str, Any], expected: dict[str, Any], tolerance: Fraction):
        self.given, self.expected, self.tolerance = given, expected, tolerance

    def faults(self, answer: dict[str, Any]) -> Iterator[str]:
        expected = self.expected
        if "row" in answer or "column" in answer:
            yield from self.equilibrium(answer.pop("row", None), answer.pop("column", None))
        if "extreme_equilibria" in answer:
            yield from self.equilibria(answer.pop("extreme_equilibria"))
        if "strategy" in answer:
            yield from self.maximin(answer.pop("strategy"))
        if "vertices" in answer:
            yield from self.vertices(answer.pop("vertices"), answer.pop("admissible", None))
        if "mixture" in answer and expected["mixture"] is not None:
            yield from self.dominates(answer.pop("mixture"))
        elif expected.get("strictly_dominated") is False:
            answer.pop("mixture", None)
        if {expected.get("status", "optimal"), str(answer.get("status", "optimal"))} != {"optimal"}:
            answer = {"status": answer.get("status")}  # the rest of a solver's output is then void
        elif "x" in answer:
            yield from self.optimum(answer.pop("x"))
        for key, claimed in answer.items():
            truth = expected[key]
            if key in SETS:
                claimed, truth = in_order(claimed), in_order(truth)
            yield from self.agrees(key, claimed, truth)

    def agrees(self, name: str, claimed: Any, truth: Any) -> Iterator[str]:
        if isinstance(truth, list):
            for k, part in enumerate(items(claimed, name, len(truth))):
                yield from self.agrees(f"{name}[{k}]", part, truth[k])
        elif isinstance(truth, Fraction):
            error = abs(exact(claimed, name) - truth)
            if error > self.tolerance:
                yield f"{name} should be {shown(truth)}: an error of {brief(error)}"
        elif claimed != truth:
            yield f"{name} should be {truth!r}, not {claimed!r}"

    def mixture(self, node: Any, name: str, length: int) -> list[Fraction]:
        weights = [exact(weight, name) for weight in items(node, name, length)]
        if min(weights) < 0:
            raise Fault(f"{name}: the weight {brief(min(weights))} is negative")
        total = sum(weights, Fraction(0))
        if not total or abs(total - 1) > self.tolerance:
            raise Fault(f"{name}: the weights miss the sum 1 by {brief(total - 1)}")
        return [weight / total for weight in weights]

    def profile(self, row: Any, column: Any) -> tuple[list[Fraction], list[Fraction]]:
        A = self.given["A"]
        return self.mixture(row, "row", len(A)), self.mixture(column, "column", len(A[0]))

    def equilibrium(self, row: Any, column: Any) -> Iterator[str]:
        A = self.given["A"]
        B = self.given.get("B") or [[-entry for entry in line] for line in A]
        p, q = self.profile(row, column)
        for player, U, own, other in (("row", A, p, q), ("column", zip(*B), q, p)):
            payoffs = [dot(line, other) for line in U]
            gain = max(payoffs) - dot(own, payoffs)
            if gain > self.tolerance:
                best = payoffs.index(max(payoffs))
                yield f"the {player} player gains {brief(gain)} by playing {player} {best}"

    def near(self, point: list[Fraction], other: list[Fraction]) -> bool:
        return all(abs(x - y) <= self.tolerance for x, y in zip(point, other))

    def equilibria(self, listed: Any) -> Iterator[str]:
        """Each one listed is an equilibrium, and each extreme one is near one of them."""
        found = []
        for pair in items(listed, "extreme_equilibria"):
            p, q = self.profile(*items(pair, "an equilibrium", 2))
            yield from (f"{pair}: {fault}" for fault in self.equilibrium(p, q))
            found.append(p + q)
        for p, q in self.expected["extreme_equilibria"]:
            if not any(self.near(p + q, point) for point in found):
                yield f"the equilibrium ({shown(*p)}), ({shown(*q)}) is missing"

    def maximin(self, strategy: Any) -> Iterator[str]:
        U = self.given["U"]
        p = self.mixture(strategy, "strategy", len(U))
        payoffs = [dot(p, column) for column in zip(*U)]
        loss = self.expected["value"] - min(dot(payoffs, belief) for belief in self.given["M"])
        if loss > self.tolerance:
            yield f"the strategy guarantees {brief(loss)} less than the value"

    def vertices(self, listed: Any, flags: Any) -> Iterator[str]:
        size, true = len(self.given["U"]), self.expected["vertices"]
        points = [self.mixture(point, "vertices", size) for point in items(listed, "vertices")]
        for vertex in true:
            if not any(self.near(vertex, point) for point in points):
                yield f"the vertex ({shown(*vertex)}) is missing"
        for k, point in enumerate(points):
            marks = [f for v, f in zip(true, self.expected["admissible"]) if self.near(v, point)]
            if not marks:
                yield f"vertices[{k}] is near no vertex of the optimal set"
            elif flags is not None and items(flags, "admissible", len(points))[k] not in marks:
                yield f"admissible[{k}] should be {marks[0]}"

    def dominates(self, mixture: Any) -> Iterator[str]:
        A, row = self.given["A"], self.given["row"]
        t = self.mixture(mixture, "mixture", len(A))
        for j, column in enumerate(zip(*A)):
            shortfall = self.expected["best_margin"] - (dot(t, column) - column[row])
            if shortfall > self.tolerance:
                yield f"the mixture is {brief(shortfall)} short of the best margin in column {j}"

    def optimum(self, point: Any) -> Iterator[str]:
        given = self.given
        x = [exact(entry, "x") for entry in items(point, "x", len(given["c"]))]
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
        gap = dot(given["c"], x) - self.expected["objective"]
        if abs(gap) > self.tolerance:
            yield f"the objective at x misses the minimum by {brief(gap)}"
