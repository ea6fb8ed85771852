"""The words of a CPLEX LP file."""

import re
from typing import NamedTuple

from exactgame.errors import InputError
from exactgame.numbers import describe

# Square brackets inside a name are Gurobi's habit: x[1,2].
_NAME = r"""(?:[^\W\d]|[!"#$%&(),;?@`'{}|~])[\w!"#$%&()/,.;?@`'{}|~]*(?:\[[\w,.-]*\][\w.]*)*"""
# A number takes in the marks that follow it, so that 1,5 and 1.2.3 are refused whole.
_NUMBER = r"[0-9.][0-9.,]*(?:[eE][+-]?[0-9]+)?(?:[./,][0-9.,/]*)?"
_TOKEN = re.compile(
    rf"(?P<sign>[+-])|(?P<number>{_NUMBER})|(?P<label>{_NAME})(?P<colon>\s*:)?"
    r"|(?P<relation><=?|>=?|=[<>=]?)|(?P<times>\*)|(?P<other>\S)"
)
_RELATIONS = {"<": "<=", "=<": "<=", ">": ">=", "=>": ">=", "==": "="}

MINIMISE = ("min", "minimize", "minimise", "minimum")
MAXIMISE = ("max", "maximize", "maximise", "maximum")
SUBJECT_TO = ("st", "st.", "s.t.", "s.t")
SUBJECT_TO_PAIRS = {"subject": "to", "such": "that"}
BOUNDS = ("bound", "bounds")
NOT_LINEAR = (
    *("gen", "general", "generals", "int", "integer", "integers"),
    *("bin", "binary", "binaries", "semi", "semis", "sos"),
)


class Token(NamedTuple):
    """The kinds are sign, number, name, label (a name with a colon), relation, times and stop."""

    kind: str
    text: str
    line: int


def tokens(text: str) -> list[Token]:
    """All tokens outside comments. Two stops close the list, so a parser may look ahead."""
    found = []
    for number, line in enumerate(text.replace("\N{MINUS SIGN}", "-").split("\n"), 1):
        for match in _TOKEN.finditer(line.partition("\\")[0]):
            kind, word = match.lastgroup or "", match[0]
            if kind == "label":
                kind = "name"
            elif kind == "colon":
                kind, word = "label", match["label"]
            elif kind == "relation":
                word = _RELATIONS.get(word, word)
            elif kind == "other":
                raise InputError(f"line {number}: {_stray(word, line)}")
            found.append(Token(kind, word, number))
    return found + [Token("stop", "", found[-1].line if found else 1)] * 2


def is_name(text: str) -> bool:
    return re.fullmatch(_NAME, text) is not None


def _stray(character: str, line: str) -> str:
    if character in "[]^":
        return "quadratic terms are not part of a linear program; remove them"
    if character == ":" and "::" in line:
        return "special ordered sets are not part of a linear program; remove the SOS section"
    if character == ":":
        return "a colon must follow a row's name, which cannot start with a digit or a full stop"
    if character == "/":
        return "a stray '/'; in CPLEX LP a fraction has no blanks, and a comment starts with \\"
    return f"{describe(character)} has no meaning in a CPLEX LP file; remove it"
