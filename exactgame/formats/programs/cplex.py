"""Read a linear program in CPLEX LP format. docs/lp-files.md states the conventions."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from exactgame import limits
from exactgame.budget import checkpoint
from exactgame.errors import InputError
from exactgame.formats.programs import cplex_tokens as words
from exactgame.formats.programs.constants import without_constant_column
from exactgame.formats.programs.cplex_tokens import Token
from exactgame.formats.programs.names import unused_name
from exactgame.formats.programs.numerals import INFINITIES, LOWER, UPPER, Number, Numerals
from exactgame.formats.text.sizes import check_count
from exactgame.lp.program import Program
from exactgame.numbers import describe

_MIRRORED = {"<=": ">=", ">=": "<=", "=": "="}
_SECTIONS = {*words.SUBJECT_TO, *words.BOUNDS, *words.NOT_LINEAR, "end"}
_NEARBY = 1000  # tokens after a fault, among which a stray character may name its cause
_TOKENS_BETWEEN_REPORTS = 10_000
_LP_SOLVE = re.compile(r"\s*+(?:/[*/]|(?:max|min)[a-z]*\s*:[^;]*+;)", re.IGNORECASE)
_GLPK_CONSTANT = re.compile(r"\n[ \t]*\\\*\s+constant term\s+=\s+(\S+)\s+\*\\")


def parse_cplex(text: str) -> Program:
    if _LP_SOLVE.match(text):
        raise InputError.at(
            "line 1",
            "this is lp_solve's format, which is not read",
            "have lp_solve write MPS with its option -wfmps, or use CPLEX LP",
        )
    check_count(text.count("+") + text.count("-"), limits.FILE_VALUES, "terms")
    tokens = words.tokens(text)
    parser = _Parser(tokens)
    try:
        comment = _GLPK_CONSTANT.search(text)
        return without_constant_column(parser.read(comment[1] if comment else "0"), text)
    except words.BadWord:
        raise
    except InputError as error:
        deque(islice(tokens, _NEARBY), maxlen=0)
        raise error.within(f"line {parser.last.line}") from None


class _Parser:
    """An error belongs to the line of the token that was taken last."""

    def __init__(self, tokens: Iterator[Token]) -> None:
        self.tokens, self.position = tokens, 0
        self.last, self.next = Token("stop", "", 0), next(tokens)
        self.ahead: deque[Token] = deque()
        self.numbers = Numerals()
        self.columns: dict[str, int] = {}
        self.constants: dict[str, Token] = {}
        self.bounded: dict[int, Token] = {}
        self.rows: list[dict[int, Number]] = []
        self.labels: dict[str, int] = {}
        self.row_lower: dict[int, Number | None] = {}
        self.row_upper: dict[int, Number | None] = {}
        self.lower: dict[int, Number | None] = {}
        self.upper: dict[int, Number | None] = {}

    def take(self) -> Token:
        self.last = self.next
        if self.last.kind != "stop":
            self.position += 1
            if not self.position % _TOKENS_BETWEEN_REPORTS:
                checkpoint("words of the file", self.position)
            self.next = self.ahead.popleft() if self.ahead else next(self.tokens)
        return self.last

    def peek(self, distance: int) -> Token:
        """The token this far beyond the next one."""
        while len(self.ahead) < distance:
            self.ahead.append(next(self.tokens))
        return self.ahead[distance - 1] if distance else self.next

    def unexpected(self, wanted: str) -> InputError:
        found = self.take()
        if found.kind == "stop":
            return InputError(f"expected {wanted}, but the file ends, so it may be cut short")
        return InputError(f"expected {wanted}, found {describe(found.text)}")

    def read(self, commented_constant: str) -> Program:
        """GLPK writes the objective's constant in a comment."""
        direction = self.next.text.lower()
        if self.next.kind != "name" or direction not in words.MINIMISE + words.MAXIMISE:
            raise self.unexpected("Minimize or Maximize, with no colon, as CPLEX LP files begin")
        self.take()
        if self.next.kind == "label":
            self.take()
        costs, constant = self.expression()
        constant += self.numbers[commented_constant]
        self.read_sections()
        self.refuse_default_above_bound()
        self.refuse_ambiguous_constants()
        names = {i: label for label, i in self.labels.items()}
        rows, columns = range(len(self.rows)), range(len(self.columns))
        return Program(
            objective=[costs.get(j, 0) for j in columns],
            rows=self.rows,
            row_lower=list(map(self.row_lower.get, rows)),
            row_upper=list(map(self.row_upper.get, rows)),
            lower=[self.lower.get(j, 0) for j in columns],
            upper=list(map(self.upper.get, columns)),
            maximise=direction in words.MAXIMISE,
            constant=constant,
            column_names=tuple(self.columns),
            row_names=tuple(names.get(i) or unused_name(f"c{i + 1}", self.labels) for i in rows),
        )

    def read_sections(self) -> None:
        while (section := self.section()) != "end":
            if not section:
                raise self.unexpected("a sign, or Subject To, Bounds or End at the start of a line")
            if self.take().text.lower() in words.SUBJECT_TO_PAIRS:
                self.take()
            if section in words.NOT_LINEAR and not self.section():
                raise InputError(
                    "integer, semi-continuous and SOS sections are not part of a linear program",
                    f"remove {describe(self.last.text)} and its entries to solve the relaxation",
                )
            statement = self.read_bound if section in words.BOUNDS else self.read_row
            while not self.section() and self.next.kind != "stop":
                statement()
        self.take()
        if self.next.kind != "stop":
            raise self.unexpected("nothing after End")

    def section(self) -> str:
        """The keyword that comes next, if it starts a line and is not used as a variable."""
        token = self.next
        if token.kind != "name" or token.line == self.last.line:
            return ""
        word, after = token.text.lower(), self.peek(1)
        if words.SUBJECT_TO_PAIRS.get(word) == after.text.lower():
            return "st"
        if word not in _SECTIONS:
            return ""
        if after.line == token.line:
            if after.kind == "relation" or after.text.lower() == "free":
                return ""
            if after.kind == "sign" and word not in (*words.SUBJECT_TO, *words.BOUNDS, "semi"):
                return ""
        return word

    def column(self) -> int:
        if self.next.kind != "name" or self.next.text.lower() in INFINITIES:
            raise self.unexpected("a variable")
        return self.columns.setdefault(self.take().text, len(self.columns))

    def is_negated(self) -> bool:
        """Take any run of signs."""
        negated = False
        while self.next.kind == "sign":
            negated ^= self.take().text == "-"
        return negated

    def expression(self) -> tuple[dict[int, Number], Number]:
        """The coefficients and the constant of a sum, which may be empty."""
        entries: dict[int, Number] = {}
        constant: Number = 0
        more = self.next.kind in ("sign", "number", "name") and not self.section()
        while more:
            sign = "-" if self.is_negated() else ""
            value: Number = -1 if sign else 1
            has_variable = True
            if self.next.kind == "number":
                value = self.numbers[sign + self.take().text]
                if self.next.kind == "times":
                    self.take()
                else:
                    has_variable = self.next.kind == "name" and not self.section()
            if has_variable:
                j = self.column()
                entries[j] = entries[j] + value if j in entries else value
            else:
                constant += value
                self.constants.setdefault(self.last.text, self.last)
            more = self.next.kind == "sign"
        return entries, constant

    def number_then(self) -> Token | None:
        """If a signed number or an infinity comes next, the token after it."""
        distance = 0
        while distance < _NEARBY and self.peek(distance).kind == "sign":
            distance += 1
        kind, text, _ = self.peek(distance)
        if kind == "number" or (kind == "name" and text.lower() in INFINITIES):
            return self.peek(distance + 1)
        return None

    def numeral(self) -> str:
        sign = "-" if self.is_negated() else ""
        if self.number_then() is None:
            raise self.unexpected("a number (variables belong on the other side)")
        return sign + self.take().text

    def relation(self) -> str:
        if self.next.kind != "relation":
            if self.next.line > self.last.line and self.next.kind == "label":
                raise InputError("the row has no <=, >= or =", "complete it")
            raise self.unexpected("a sign between terms, or <=, >= or =")
        return self.take().text

    def leading_limit(self) -> list[tuple[str, str]]:
        """The `2 <=` of `2 <= x`, as the relation and numeral of `x >= 2`."""
        after = self.number_then()
        if after is None or after.kind != "relation":
            return []
        numeral = self.numeral()
        return [(_MIRRORED[self.relation()], numeral)]

    def trailing_limit(self, leading: list[tuple[str, str]]) -> list[tuple[str, str]]:
        if leading and self.next.kind != "relation":
            return leading
        relation = self.relation()
        if leading and {relation, leading[0][0]} != {"<=", ">="}:
            raise InputError("two relations must point the same way, as in 1 <= x <= 2")
        return [*leading, (relation, self.numeral())]

    def read_row(self) -> None:
        i = len(self.rows)
        if self.next.kind == "label" and self.labels.setdefault(self.take().text, i) != i:
            raise InputError(f"the row {describe(self.last.text)} is repeated", "rename one")
        sides = self.leading_limit()
        entries: dict[int, Number] = {}
        after = self.number_then() if sides else None
        if after and (after.line > self.next.line or after.kind in ("label", "stop")):
            # In `0 >= 1` no variable is left, and the second number is the right side.
            relation, left = sides[0]
            constant, sides = self.numbers[left], [(_MIRRORED[relation], self.numeral())]
        else:
            start = self.position
            entries, constant = self.expression()
            if sides and self.position == start:
                raise self.unexpected("the rest of the row")
            sides = self.trailing_limit(sides)
        self.set_sides(sides, i, self.row_lower, self.row_upper, constant)
        self.rows.append(entries)
        check_count(i + 1, limits.PROGRAM_LINES, "rows")
        if self.next.line == self.last.line and self.next.kind not in ("label", "stop"):
            raise self.unexpected("the end of the line, as a right side is one number")

    def read_bound(self) -> None:
        sides = self.leading_limit()
        j = self.column()
        self.bounded[j] = self.last
        if not sides and self.next.kind == "name" and self.next.text.lower() == "free":
            self.take()
            self.lower[j] = self.upper[j] = None
        else:
            self.set_sides(self.trailing_limit(sides), j, self.lower, self.upper, 0)
        if self.next.line == self.last.line and self.next.kind != "stop":
            raise self.unexpected("the end of the line, as each bound has a line of its own")

    def set_sides(
        self,
        sides: list[tuple[str, str]],
        index: int,
        lower: dict[int, Number | None],
        upper: dict[int, Number | None],
        constant: Number,
    ) -> None:
        for relation, numeral in sides:
            if relation == "=":
                lower[index] = upper[index] = self.numbers[numeral] - constant
                continue
            side, bounds = (UPPER, upper) if relation == "<=" else (LOWER, lower)
            value = self.numbers.bound(numeral, side)
            bounds[index] = value - constant if constant and value is not None else value

    def refuse_default_above_bound(self) -> None:
        """OR-Tools and QSopt_ex mean no lower bound by `x <= -1`, where HiGHS and GLPK keep 0."""
        for j, high in self.upper.items():
            if high is not None and high < 0 and j not in self.lower:
                self.last = self.bounded[j]
                raise InputError(
                    f"{describe(self.last.text)} has a negative upper bound, and its lower bound "
                    "0 is only the default, which solvers read in two ways",
                    "start the bound with -inf <= for no lower bound, or with 0 <=",
                )

    def refuse_ambiguous_constants(self) -> None:
        """`2e1` is twenty, but beside a variable e1 it was probably meant as twice e1."""
        for token in self.constants.values():
            if (name := token.text.lstrip("0123456789.")) in self.columns:
                self.last = token
                raise InputError(
                    f"{describe(token.text)} may be a number or a multiple of {describe(name)}",
                    "put a blank before the variable, or write the number without an exponent",
                )
