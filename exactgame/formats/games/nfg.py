"""Gambit's strategic-form files, with either a payoff body or an outcome body."""

import re
from collections import Counter

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.text.sizes import (
    check_count,
    check_expansion,
    check_exponents,
    digits_in,
    word_count,
)
from exactgame.games.foreign import disambiguated
from exactgame.games.game import Game
from exactgame.numbers import describe, natural, parse

_TOKEN = re.compile(r'[\s,]*+("(?:[^"\\]++|\\.)*+"|[{}"]|[^\s,{}"]*)', re.DOTALL)
_ESCAPE = re.compile(r'\\(["\\])')


class _Tokens:
    """A cursor over the text. `next` is the coming token, empty at the end."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = self._end = 0
        self.next = ""
        self.take()

    def take(self) -> str:
        match = _TOKEN.match(self._text, self._end)
        assert match  # the pattern also matches nothing
        taken, self.next = self.next, match[1]
        self._start, self._end = match.span(1)
        return taken

    def error(self, expected: str) -> InputError:
        line = self._text.count("\n", 0, self._start) + 1
        found = describe(self.next) if self.next else "the end of the file"
        return InputError.at(f"line {line}", f"expected {expected}, found {found}")

    def expect(self, *choices: str) -> None:
        if self.next.upper() not in choices:
            raise self.error(" or ".join(map(repr, choices)))
        self.take()

    def string(self) -> str:
        if len(self.next) < 2 or self.next[0] != '"':
            raise self.error("text in double quotes")
        return _ESCAPE.sub(r"\1", self.take()[1:-1])

    def strings(self) -> list[str]:
        self.expect("{")
        strings: list[str] = []
        while self.next != "}":
            checkpoint("labels read", len(strings))
            strings.append(self.string())
            check_count(len(strings), limits.STRATEGIES, "names in one list")
        self.take()
        return strings

    def numeral(self) -> str:
        try:
            parse(self.next)
        except InputError:
            raise self.error("a finite number such as -3, 1/3 or 0.1") from None
        return self.take()

    def rest(self, count: int, what: str) -> list[str]:
        text = self._text[self._start :]
        # Splitting stops short, so that a body far longer than its header says costs nothing.
        words = text.split(maxsplit=count)
        if len(words) != count:
            found = max(len(words), word_count(text))
            raise InputError(
                f"the strategies call for {count:,} {what}, but the file has {found:,}"
            )
        return words


def parse_nfg(text: str) -> Game:
    """The two-player game in the text of an .nfg file.

    >>> parse_nfg('NFG 1 R "" { "1" "2" } { 1 2 } 3 -3 1/2 0').shape
    (1, 2)
    """
    check_count(text.count("{"), limits.FILE_LISTS, "outcomes")
    check_count(word_count(text), limits.FILE_VALUES, "values")
    check_exponents(text)
    tokens = _Tokens(text)
    tokens.expect("NFG")
    tokens.expect("1")
    tokens.expect("R", "D")
    title = tokens.string()
    if (players := len(tokens.strings())) != 2:
        raise InputError(f"the game has {players} players", "only two-player games can be read")
    tokens.expect("{")
    (rows, row_labels), (columns, column_labels) = (_strategies(tokens, side) for side in "rc")
    tokens.expect("}")
    if rows * columns > limits.CELLS:
        raise InputError(f"the game has more than the limit of {limits.CELLS:,} cells")
    if tokens.next.startswith('"'):
        tokens.string()
    if tokens.next == "{":
        payoffs = _outcome_body(tokens, rows * columns)
    else:
        payoffs = tokens.rest(2 * rows * columns, "payoffs")
    # Two payoffs a cell, and the first player's strategy changes fastest.
    A, B = ([payoffs[2 * row + player :: 2 * rows] for row in range(rows)] for player in (0, 1))
    return Game(A, B, row_labels=row_labels, column_labels=column_labels, title=title)


def _strategies(tokens: _Tokens, prefix: str) -> tuple[int, list[str] | None]:
    labels = disambiguated(tokens.strings(), prefix) if tokens.next == "{" else None
    count = natural(tokens.numeral(), "number of strategies") if labels is None else len(labels)
    if not 1 <= count <= limits.STRATEGIES:
        raise InputError(f"a player must have from 1 to {limits.STRATEGIES:,} strategies")
    return count, labels


def _digits(numeral: str) -> int:
    return digits_in(sum(part.bit_length() for part in parse(numeral)))


def _outcome_body(tokens: _Tokens, cells: int) -> list[str]:
    outcomes = [("0", "0")]
    tokens.expect("{")
    while tokens.next != "}":
        checkpoint("outcomes read", len(outcomes) - 1)
        tokens.expect("{")
        tokens.string()
        outcomes.append((tokens.numeral(), tokens.numeral()))
        tokens.expect("}")
    tokens.take()
    indices = tokens.rest(cells, "outcome numbers")
    uses = Counter(indices)
    named = {index: outcomes[natural(index, "outcome number", len(outcomes))] for index in uses}
    check_expansion(sum(uses[index] * sum(map(_digits, named[index])) for index in uses))
    return [payoff for index in indices for payoff in named[index]]
