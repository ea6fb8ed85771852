"""Cells that a spreadsheet leaves as they are. An apostrophe marks one that it would alter."""

import re

from exactgame.formats.tables.cells import is_label
from exactgame.formats.text.names import folded, printable

MARK = "'"
# A spreadsheet shows a longer number rounded, and saves what it shows.
SHOWN_CHARACTERS = 11

# A cell stays text if it begins with a letter and is no truth value, date or choice of delimiter.
_STAYS_TEXT = re.compile(
    r"(?!(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|sep=)"
    r"[^\W\d_]",
    re.IGNORECASE,
)
# Where semicolons separate cells, a spreadsheet splits at one even inside our quotes.
_NEW_FORMULA = re.compile(r';(?=[ "]*+[-+=@])')
_ESCAPE = re.compile(r"\\(?:[\\nrt]|x[0-9a-f]{2}|u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})")


def names_total(label: str) -> bool:
    return bool(re.match(r"(grand )?(total|sum)", folded(label)))


def as_text(label: str) -> str:
    r"""One line that no reader takes for a formula, a number, a total or a comment.

    >>> print(*map(as_text, ["Up", "=1+1", "1/2", "two\nlines"]))
    Up '=1+1 '1/2 'two\nlines
    """
    is_bare = label.isprintable() and not label.endswith(" ") and not _NEW_FORMULA.search(label)
    if is_bare and _STAYS_TEXT.match(label) and is_label(label) and not names_total(label):
        return label
    line = printable(label.replace("\\", "\\\\"))
    return MARK + _NEW_FORMULA.sub(r"\\x3b", re.sub(" $", r"\\x20", line))


def from_text(cell: str) -> str:
    """The label that `as_text` writes as this cell. Any other cell is its own label."""
    if cell.startswith(MARK):
        label = _ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), cell[1:])
        if label and as_text(label) == cell:
            return label
    return cell


def quoted(cell: str) -> str:
    return cell if re.fullmatch(r"[\w'./\\-]+", cell) else '"' + cell.replace('"', '""') + '"'
