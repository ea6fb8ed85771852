"""Read a linear program in MPS, fixed or free. docs/lp-files.md states the conventions."""

from collections.abc import Callable, Iterator
from operator import length_hint
from typing import TypeAlias

from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.programs.constants import without_constant_column
from exactgame.formats.programs.mps_sections import (
    NotFixedForm,
    Section,
    column_fields,
    fixed_fields,
    split_sections,
    uncommented,
    watched,
)
from exactgame.formats.programs.numerals import LOWER, UPPER, Number, Numerals
from exactgame.lp.program import Program, plain_program
from exactgame.numbers import describe

Lines: TypeAlias = Iterator[list[str]]

_MAXIMISE = {
    **dict.fromkeys(("MAX", "MAXIMIZE", "MAXIMISE"), True),
    **dict.fromkeys(("MIN", "MINIMIZE", "MINIMISE"), False),
}
_LONGEST_LINE = 3 * limits.DIGITS  # room for two numbers and three names
_VALUED_BOUNDS = ("UP", "LO", "FX")
_OPEN_BOUNDS = ("FR", "MI", "PL")
_DISCRETE_BOUNDS = ("BV", "LI", "UI", "SC", "SI")


def parse_mps(text: str, fixed: bool | None = None) -> Program:
    """With `fixed` None, the form is free unless only the fixed form makes sense of the text."""
    return without_constant_column(_parse(text, fixed), text)


def _parse(text: str, fixed: bool | None) -> Program:
    sections = split_sections(text)
    for start, lines in sections.values():
        if len(longest := max(lines, key=len)) > _LONGEST_LINE:
            raise InputError(
                f"line {start + lines.index(longest)} is longer than the limit of "
                f"{_LONGEST_LINE:,} characters"
            )
    if "OBJSENSE" not in sections and text.startswith("*SENSE:Max"):
        raise InputError.at(
            "line 1",
            "PuLP's comment says to maximise, but MPS readers skip it and minimise",
            "add the line OBJSENSE MAX, or OBJSENSE MIN, before ROWS",
        )
    first = _Reader(sections, fixed_fields if fixed else str.split, "$" in text)
    try:
        return first.read()
    except InputError as error:
        if fixed is not None:
            raise first.located(error) from None
        complaint = first.located(error)
    second = _Reader(sections, fixed_fields, "$" in text)
    try:
        return second.read()
    except InputError as error:
        # The form that got further is the one in which the file was written.
        if second.line > first.line and not _is_free_form(error, second):
            complaint = second.located(error)
    raise complaint


def _is_free_form(error: InputError, reader: "_Reader") -> bool:
    spaced = any(" " in name for name in (*reader.rows, *reader.columns))
    return isinstance(error, NotFixedForm) and not spaced


class _Reader:
    """The loops count no lines: after an error, the lines left unread tell where it was."""

    def __init__(
        self, sections: dict[str, Section], split: Callable[[str], list[str]], dollars: bool
    ) -> None:
        self.sections, self.split, self.dollars = sections, split, dollars
        self.last_line = 0
        self.unread: Iterator[str] = iter(())
        self.numbers = Numerals()
        self.rows: dict[str, dict[int, Number]] = {}
        self.kinds: dict[str, str] = {}
        self.columns: dict[str, int] = {}
        self.row_lower: dict[str, Number | None] = {}
        self.row_upper: dict[str, Number | None] = {}
        self.lower: dict[int, Number | None] = {}
        self.upper: dict[int, Number | None] = {}

    @property
    def line(self) -> int:
        return self.last_line - length_hint(self.unread)

    def located(self, error: InputError) -> InputError:
        return error.within(f"line {self.line}")

    def read(self) -> Program:
        maximise = self.read_direction()
        self.read_rows()
        goal = self.read_objective_name()
        self.read_columns()
        constant = self.read_right_sides(goal)
        self.read_ranges()
        self.read_bounds()
        costs = self.rows.get(goal, {})
        names = [name for name in self.rows if name != goal]
        columns = range(len(self.columns))
        return plain_program(
            objective=[costs.get(j, 0) for j in columns],
            rows=[self.rows[name] for name in names],
            row_lower=list(map(self.row_lower.get, names)),
            row_upper=list(map(self.row_upper.get, names)),
            lower=[self.lower.get(j, 0) for j in columns],
            upper=list(map(self.upper.get, columns)),
            maximise=maximise,
            constant=constant,
            column_names=tuple(self.columns),
            row_names=tuple(names),
        )

    def lines(self, name: str, split: Callable[[str], list[str]] | None = None) -> Lines:
        """The fields of each line of a section that is not blank."""
        if name not in self.sections:
            return iter(())
        start, lines = self.sections[name]
        self.last_line, self.unread = start + len(lines) - 1, iter(lines)
        unread = watched(self.unread, start, len(lines))
        if self.dollars:
            unread = (uncommented(line, self.rows, self.columns) for line in unread)
        return filter(None, map(split or self.split, unread))

    def setting(self, name: str) -> str | None:
        if name not in self.sections:
            return None
        values = [" ".join(fields) for fields in self.lines(name, str.split)]
        self.last_line = self.sections[name].start
        if len(values) != 1:
            raise InputError(f"{name} takes one value, on this line or indented on the next")
        return values[0]

    def read_direction(self) -> bool:
        direction = self.setting("OBJSENSE") or "MIN"
        if direction.upper() not in _MAXIMISE:
            raise InputError(f"{describe(direction)} is not a direction", "use MAX or MIN")
        return _MAXIMISE[direction.upper()]

    def read_rows(self) -> None:
        for fields in self.lines("ROWS"):
            if len(fields) != 2 or (kind := fields[0].upper()) not in ("E", "L", "G", "N"):
                raise InputError("expected a row's type (N, L, G or E) and its name")
            name = fields[1]
            if name in self.rows:
                raise InputError(f"the row {describe(name)} is repeated", "rename one")
            self.rows[name], self.kinds[name] = {}, kind
            if kind in "EG":
                self.row_lower[name] = 0
            if kind in "EL":
                self.row_upper[name] = 0

    def read_objective_name(self) -> str:
        """Empty if there is no objective."""
        name = self.setting("OBJNAME")
        if name is None:
            return next((name for name, kind in self.kinds.items() if kind == "N"), "")
        if self.kinds.get(name) != "N":
            raise InputError(f"the objective {describe(name)} is not an N row", "list it in ROWS")
        return name

    def read_columns(self) -> None:
        """Most of a file passes through this loop, so it calls nothing that it can avoid."""
        rows, columns, numbers = self.rows, self.columns, self.numbers
        current, j = "", 0
        fields: list[str] = []
        split = column_fields() if self.split is fixed_fields else self.split
        try:
            for fields in self.lines("COLUMNS", split):
                if len(fields) == 5:
                    column, name, value, second_name, second_value = fields
                elif len(fields) == 3:
                    column, name, value = fields
                    second_name = ""
                else:
                    raise InputError("expected a column, then one or two pairs of row and number")
                if column != current:
                    current, j = column, columns.setdefault(column, len(columns))
                row = rows[name]
                if j in row:
                    raise _repeated_entry(column, name)
                row[j] = numbers[value]
                if second_name:
                    row = rows[second_name]
                    if j in row:
                        raise _repeated_entry(column, second_name)
                    row[j] = numbers[second_value]
        except (KeyError, InputError) as error:
            if any(field.upper().strip("'\"") == "MARKER" for field in fields[1:]):
                raise InputError(
                    "integer and SOS markers are not part of a linear program",
                    "remove the MARKER lines to solve the relaxation",
                ) from None
            if isinstance(error, KeyError):
                raise _unknown_row(error.args[0]) from None
            raise

    def row_values(self, section: str) -> Iterator[tuple[str, str]]:
        """The rows and numerals of the section's first set. The other sets are only checked."""
        chosen, seen = None, set()
        for fields in self.lines(section):
            if not 2 <= len(fields) <= 5:
                raise InputError("expected a set's name, then one or two pairs of row and number")
            group = fields.pop(0) if len(fields) % 2 else ""
            if chosen is None:
                chosen = group
            elif group != chosen:
                _check_other_set(group, chosen)
            for name, value in zip(fields[::2], fields[1::2]):
                if name not in self.rows:
                    raise _unknown_row(name)
                if group != chosen:
                    self.check_number(value)
                elif name in seen:
                    raise InputError(
                        f"{section} has a repeated entry for {describe(name)}", "keep one"
                    )
                else:
                    seen.add(name)
                    yield name, value

    def check_number(self, value: str) -> None:
        self.numbers.bound(value, LOWER if value.startswith("-") else UPPER)

    def read_right_sides(self, goal: str) -> Number:
        """Returns the objective's constant."""
        constant: Number = 0
        for name, value in self.row_values("RHS"):
            kind = self.kinds[name]
            if kind == "L":
                self.row_upper[name] = self.numbers.bound(value, UPPER)
            elif kind == "G":
                self.row_lower[name] = self.numbers.bound(value, LOWER)
            elif kind == "E":
                self.row_lower[name] = self.row_upper[name] = self.numbers[value]
            elif name == goal:
                constant = -self.numbers[value]
            else:
                self.check_number(value)
        return constant

    def read_ranges(self) -> None:
        for name, value in self.row_values("RANGES"):
            kind, negative = self.kinds[name], value.startswith(("-", "\N{MINUS SIGN}"))
            width = self.numbers.bound(value, LOWER if negative else UPPER)
            if negative and width:
                width = -width
            downwards = kind == "L" or (kind == "E" and negative)
            side = (self.row_upper if downwards else self.row_lower).get(name)
            if side is None:
                raise InputError(f"the row {describe(name)} has no right side", "remove its range")
            if downwards:
                self.row_lower[name] = None if width is None else side - width
            else:
                self.row_upper[name] = None if width is None else side + width

    def read_bounds(self) -> None:
        chosen, seen = None, set()
        negative: dict[int, tuple[int, str]] = {}
        for fields in self.lines("BOUNDS"):
            kind, group, name, value = self.bound_fields(fields)
            if (j := self.columns.get(name)) is None:
                raise InputError(f"unknown column {describe(name)}", "list it in COLUMNS")
            if chosen is None:
                chosen = group
            elif group != chosen:
                _check_other_set(group, chosen)
                self.check_number(value)
                continue
            if (kind, j) in seen:
                raise InputError(f"a repeated {kind} bound for {describe(name)}", "keep one")
            seen.add((kind, j))
            if kind == "UP":
                self.upper[j] = high = self.numbers.bound(value, UPPER)
                if high is not None and high.numerator < 0:
                    negative[j] = self.line, name
            elif kind == "LO":
                self.lower[j] = self.numbers.bound(value, LOWER)
            elif kind == "FX":
                self.lower[j] = self.upper[j] = self.numbers[value]
            else:
                self.check_number(value)
                if kind != "PL":
                    self.lower[j] = None
                if kind != "MI":
                    self.upper[j] = None
        for j, (line, name) in negative.items():
            if j not in self.lower:
                self.last_line = line
                raise InputError(
                    f"{describe(name)} has a negative UP bound and no lower bound, which solvers "
                    "read in two ways",
                    "add an MI bound for minus infinity, or an LO bound",
                )

    def bound_fields(self, fields: list[str]) -> list[str]:
        """Type, set, column and numeral. The set is optional, and so is an unused numeral."""
        kind, *rest = fields
        kind = kind.upper()
        if kind in _OPEN_BOUNDS:
            ends_in_numeral = len(rest) == 2 and rest[0] in self.columns
            if len(rest) < 3 and (not ends_in_numeral or rest[1] in self.columns):
                rest.append("0")
        elif kind in _DISCRETE_BOUNDS:
            raise InputError(
                f"{kind} makes a column integer or semi-continuous, which is not part of a "
                "linear program",
                "use LO and UP to solve the relaxation",
            )
        elif kind not in _VALUED_BOUNDS:
            raise InputError(
                f"{describe(fields[0])} is not a bound", "use UP, LO, FX, FR, MI or PL"
            )
        if len(rest) == 3:
            return [kind, *rest]
        if len(rest) == 2 and (rest[0] in self.columns or rest[1] not in self.columns):
            return [kind, "", *rest]
        raise InputError("expected a bound's type, a set's name, a column and a number")


def _check_other_set(group: str, chosen: str) -> None:
    """To skip a line is safe only if it plainly belongs to another set."""
    if not group or not chosen or group.lower() == chosen.lower():
        raise InputError(
            f"the set's name changes from {describe(chosen)} to {describe(group)}",
            "spell it alike on every line",
        )


def _unknown_row(name: str) -> InputError:
    return InputError(f"unknown row {describe(name)}", "list it in ROWS")


def _repeated_entry(column: str, row: str) -> InputError:
    return InputError(
        f"a repeated entry for column {describe(column)} in row {describe(row)}", "keep one"
    )
