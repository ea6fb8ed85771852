"""The words of a CPLEX LP file."""

import re
from collections.abc import Iterator
from itertools import repeat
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
_ODD_NAME = re.compile(r"""[0-9.][\w!"#$%&()/,.;?@`'{}|~]*""")
_NUMERAL = re.compile(r"[+-]?(?:inf|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[+-][0-9]+)?)")
_SIGNED = re.compile(rf"(?=[+-]){_NUMERAL.pattern}")
_RELATIONS = {"<": "<=", "=<": "<=", ">": ">=", "=>": ">=", "==": "="}

# GLPK refuses a row without bounds, and a file without rows. So the writer hides the one in a
# comment, and so names the empty row that it adds to the other.
FREE_ROW = "\\ row without bounds:"
PLACEHOLDER = "stands_for_no_rows:"
_PLACEHOLDER_ROW = re.compile(rf" {PLACEHOLDER} 0 \S* >= 0")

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


class BadWord(InputError):
    """Its message names its own line, which may lie ahead of the parser's."""


def tokens(text: str) -> Iterator[Token]:
    """All tokens outside comments, and then stops without end, so that a parser may look ahead."""
    lines = map(_uncommented, text.replace("\N{MINUS SIGN}", "-").split("\n"))
    highs = HighsNames() if text.startswith(HighsNames.HEADER) else None
    last = 1
    for number, line in enumerate(lines, 1):
        for piece, kind in highs.pieces(line, number) if highs else [(line, "")]:
            for token in [Token(kind, piece, number)] if kind else _scanned(piece, number):
                last = number
                yield token
    yield from repeat(Token("stop", "", last))


def _uncommented(line: str) -> str:
    if _PLACEHOLDER_ROW.fullmatch(line):
        return ""
    return line.removeprefix(FREE_ROW).partition("\\")[0]


def _scanned(line: str, number: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(line):
        kind, word = match.lastgroup or "", match[0]
        if kind == "label":
            kind = "name"
        elif kind == "colon":
            kind, word = "label", match["label"]
        elif kind == "relation":
            word = _RELATIONS.get(word, word)
        elif kind == "other":
            raise BadWord.at(f"line {number}", f"{_stray(word, line)}")
        yield Token(kind, word, number)


class HighsNames:
    """HiGHS writes names such as 10 or 2x, which the format forbids. Its layout tells them apart:
    blanks surround each word, and each variable of a row follows a coefficient with a sign.
    """

    HEADER = "\\ File written by HiGHS"

    def __init__(self) -> None:
        self._variables: set[str] = set()
        self._before = self._previous = ""
        self._in_bounds = False

    def pieces(self, line: str, number: int) -> Iterator[tuple[str, str]]:
        """Each word, with its kind if it is such a name."""
        self._in_bounds |= line.strip() == "bounds"
        if self._in_bounds:
            words = line.split(maxsplit=5)
            variable = self._bounded(words, number)
            for position, word in enumerate(words):
                yield word, "name" if position == variable and _ODD_NAME.fullmatch(word) else ""
            return
        for match in re.finditer(r"\S+(?:\s*:)?", line):
            word = match[0]
            follows_coefficient = _SIGNED.fullmatch(self._previous) and "=" not in self._before
            self._before, self._previous = self._previous, word
            if word.endswith(":") and _ODD_NAME.fullmatch(word[:-1]):
                yield word[:-1], "label"
            elif follows_coefficient and _ODD_NAME.fullmatch(word):
                self._variables.add(word)
                yield word, "name"
            else:
                yield word, ""

    def _bounded(self, words: list[str], number: int) -> int:
        """The position of the variable in a bound."""
        if len(words) == 5:
            return 2
        if len(words) != 3 or words[1] == "=":
            return 0
        left, right = (not _NUMERAL.fullmatch(word) for word in words[::2])
        if not left and not right:
            left, right = (word in self._variables for word in words[::2])
            if left == right:
                raise BadWord.at(
                    f"line {number}",
                    f"{describe(' '.join(words))} is ambiguous, since either side may be the "
                    "variable",
                    "have HiGHS write MPS instead",
                )
        return 0 if left else 2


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
