"""The statements of docs/certificates/theorem.md, as Lean text.

Each is written twice: to be read, and as calls of the builders in library/theorems/. Lean checks
that the two agree.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from exactgame.errors import InputError
from exactgame.exports.lean.literals import listed
from exactgame.numbers import numeral
from exactgame.prover.theorems import Syntax
from proofs_checks.reading import Field
from proofs_checks.theorems.terms import NAME

# For each condition, its sizes and arguments: m moves, n opposing moves, k points.
SIGNATURES = {
    "mixture": ("n", "x"),
    "in_hull": ("nk", "xM"),
    "admissible": ("mn", "Up"),
    "weakly_dominated": ("mn", "Up"),
    "strictly_dominated": ("mn", "Up"),
    "optimal_strategy": ("mn", "Up"),
    "best_reply": ("mnk", "UpM"),
    "maximal": ("mnk", "UpM"),
    "maximin": ("mnk", "UpM"),
    "equilibrium": ("mn", "UUpx"),
    "strict_equilibrium": ("mn", "UUaa"),
    "optimal_mixture": ("mn", "ULxp"),
    "playable": ("mn", "ULxa"),
    "forced": ("mn", "ULxa"),
    "absorbed": ("mn", "UULLpxaa"),
    "compatible": ("mn", "UULLH"),
}

_RELATIONS = {"<": ("<", "less"), "<=": ("≤", "atMost"), "=": ("=", "equal")}
_CONNECTIVES = {"implies": "→", "iff": "↔"}
_LISTS = {"and": (" ∧ ", "conjunction", "True", "tt"), "or": (" ∨ ", "disjunction", "False", "ff")}  # noqa: RUF001
_QUANTIFIERS = {"exists": ("∃", "forSome"), "forall": ("∀", "forAll")}
_PLAIN = re.compile(r"(?!K$)[A-Za-z][0-9]*|\w+_[0-9]+")


class Text(NamedTuple):
    read: str
    built: str


def symbol(name: str) -> str:
    """No keyword or definition has a plain name, and none of ours ends in a prime."""
    return name if _PLAIN.fullmatch(name) else f"«{name}'»"


def binder(names: Iterable[str], body: str) -> str:
    """The arguments of a builder that binds the names."""
    symbols = list(map(symbol, names))
    return f"{len(symbols)} (fun {' '.join(symbols)} => {body})" if symbols else f"0 ({body})"


@dataclass(frozen=True)
class Writer:
    """`known` has the names of vectors, matrices and given numbers, which built text spells out."""

    known: Mapping[str, Syntax] = field(default_factory=dict)
    subjects: set[str] = field(default_factory=set)  # those of the library that the text needs

    def knowing(self, name: str, meaning: Syntax) -> "Writer":
        return replace(self, known={**self.known, name: meaning})

    def spelt(self, syntax: Syntax) -> Syntax:
        """A term, vector or matrix, with no known name left in it."""
        if isinstance(syntax, list):
            return [syntax[0], *map(self.spelt, syntax[1:])]
        return self.spelt(self.known[syntax]) if syntax in self.known else syntax

    def argument(self, syntax: Syntax) -> Text:
        return Text(_argument(syntax), _argument(self.spelt(syntax)))

    def formula(self, syntax: Syntax, nested: bool = False) -> Text:
        operator, *arguments = syntax
        if operator in SIGNATURES:
            return self._condition(operator, arguments)
        if operator in _RELATIONS:
            sign, builder = _RELATIONS[operator]
            left, right = map(written, arguments)
            # Between numerals alone, Lean would compare natural numbers.
            typed = left if re.search("[A-Za-z]", left + right) else f"({left} : K)"
            return Text(f"{typed} {sign} {right}", self._called(builder, arguments).built)
        if operator == "not":
            inner = self.formula(arguments[0])
            return Text(f"¬ ({inner.read})", f"negation ({inner.built})")
        if operator in _QUANTIFIERS:
            (sign, builder), names = _QUANTIFIERS[operator], arguments[0]
            inner = self.formula(arguments[1])
            read = f"{sign} {' '.join(map(symbol, names))} : K, " * bool(names) + inner.read
            built = f"{builder} {binder(names, inner.built)}"
        else:
            parts = [self.formula(part, nested=True) for part in arguments]
            if operator in _CONNECTIVES:
                read = f" {_CONNECTIVES[operator]} ".join(part.read for part in parts)
                built = f"{operator} ({parts[0].built}) ({parts[1].built})"
            else:
                sign, builder, *empty = _LISTS[operator]
                if not parts:
                    return Text(*empty)
                read = sign.join(part.read for part in parts)
                built = f"{builder} ({parts[0].built}) {listed(part.built for part in parts[1:])}"
        return Text(f"({read})" if nested else read, built)

    def definition(self, syntax: Syntax) -> Text:
        """Of a number."""
        operator, *arguments = syntax
        if operator == "value":
            self.subjects.add("value")
            A = self.spelt(arguments[0])
            read, built = self._called(f"{len(A) - 1} {len(A[1]) - 1}", arguments)
            return Text(f"valueOf {read}", f"value {built}")
        first, *rest = map(self.argument, arguments[operator == "if" :])
        if operator == "/":
            return Text(f"{first.read} / {rest[0].read}", f"quotient {first.built} {rest[0].built}")
        if operator == "if":
            test = self.formula(arguments[0])
            return Text(
                f"ifElse ({test.read}) {first.read} {rest[0].read}",
                f"choice ({test.built}) {first.built} {rest[0].built}",
            )
        name = "greatest" if operator == "max" else "least"
        return Text(
            f"{name} {first.read} {listed(each.read for each in rest)}",
            f"{operator}Of {first.built} {listed(each.built for each in rest)}",
        )

    def _called(self, function: str, arguments: list[Syntax]) -> Text:
        return Text(*map(" ".join, zip((function, function), *map(self.argument, arguments))))

    def _condition(self, condition: str, arguments: list[Syntax]) -> Text:
        wanted, roles = SIGNATURES[condition]
        name = condition.title().replace("_", "")
        if len(arguments) > len(roles):
            if "L" in roles:
                raise _refusal(f"{condition} with a margin")
            name, roles = f"{name}By", f"{roles}t"
        self.subjects.add("conditions")
        if "L" in roles:
            self.subjects.add("learners")
        if condition in ("absorbed", "compatible"):
            self.subjects.add("repetition")
        sizes: dict[str, int] = {}
        texts = []
        for role, argument in zip(roles, arguments):
            if role == "L":
                texts.append(self._learner(argument))
            elif role == "H":
                runs = listed(f"({', '.join(map(written, run[1:]))})" for run in argument[1:])
                texts.append(Text(runs, runs))
            else:
                texts.append(self.argument(argument))
                spelt = self.spelt(argument)
                if role == "U":
                    sizes |= {"m": len(spelt) - 1, "n": len(spelt[1]) - 1}
                elif role in "xM":
                    sizes["n" if role == "x" else "k"] = len(spelt) - 1
        if condition == "compatible":  # either player may be a script
            texts[2:4] = [
                text if text.read == "none" else Text(*(f"(some {each})" for each in text))
                for text in texts[2:4]
            ]
        numbers = " ".join(str(sizes[size]) for size in wanted)
        read = "IsMixture" if condition == "mixture" else name
        # With numerals alone, nothing else would say which field is meant.
        named = any(isinstance(x, str) and NAME.fullmatch(x) for x in arguments)
        field_named = "" if named else " (K := K)"
        head = (f"{read}{field_named} {numbers}", f"{name[0].lower()}{name[1:]} {numbers}")
        return Text(*map(" ".join, zip(head, *texts)))

    def _learner(self, syntax: Syntax) -> Text:
        rule, *arguments = syntax
        if rule == "scripted":
            return Text("none", "none")
        if rule == "fictitious":
            return Text(*[f"(.fictitious {written(arguments[0])})"] * 2)
        points = len(self.spelt(arguments[1])) - 1
        if rule == "maximin" and points > 1:
            raise _refusal("a maximin learner with several points")
        flag = "true" if len(arguments) == 2 else "false"
        called = self._called(f".believer .{rule} {flag} {points}", arguments[:2])
        return Text(*(f"({each})" for each in called))


def _refusal(what: str) -> InputError:
    return InputError(f"a theorem about {what} has no export to Lean", "export it to SMT-LIB")


def _argument(syntax: Syntax) -> str:
    text = written(syntax)
    return text if re.fullmatch(r"[\w«»']+", text) else f"({text})"


def written(syntax: Syntax) -> str:
    """A term, vector or matrix. A minus sign in front binds as it does in a sum."""
    if isinstance(syntax, str):
        return symbol(syntax) if NAME.fullmatch(syntax) else numeral(_rational(syntax))
    operator, *arguments = syntax
    if operator in ("vector", "matrix"):
        return f"{'entries' if operator == 'vector' else 'rows'} {listed(map(written, arguments))}"
    if operator == "^":
        return f"{_argument(arguments[0])} ^ {arguments[1]}"
    if operator == "*":
        first, *rest = arguments or ["1"]
        if first == "-1" and rest:
            return "-" + " * ".join(map(_factor, rest))
        return " * ".join(
            [written(first) if isinstance(first, str) else _factor(first), *map(_factor, rest)]
        )
    return " + ".join(map(written, arguments)).replace("+ -", "- ") or "0"


def _factor(syntax: Syntax) -> str:
    return written(syntax) if isinstance(syntax, list) and syntax[0] == "^" else _argument(syntax)


def _rational(text: str) -> Fraction:
    return Field(text, "numeral").rational()
