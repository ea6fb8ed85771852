"""A page of plain text blocks, for a terminal, in Markdown or in HTML. No text becomes markup."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from exactgame.display.escaping import html_text, markdown_text, visible
from exactgame.errors import InputError
from exactgame.formats.wording import aligned

_WIDTH = 100  # of a paragraph in a terminal; longer lines are hard to read
_STYLE = """
@page { size: A4; margin: 13mm; @bottom-right { content: counter(page); font: 7pt sans-serif } }
body { font: 15px/1.4 system-ui, sans-serif; max-width: 66em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.6em; margin: 0 0 .3em }
h2 { font-size: 1.2em; margin: .9em 0 .3em; border-bottom: 2px solid #333 }
h3 { font-size: 1.1em; margin: 1.3em 0 .2em; border-bottom: 1px solid #999 }
h4 { font-size: 1em; margin: .5em 0 .1em; color: #444 }
h2, h3, h4, caption { break-after: avoid }
h3:target { background: #fff3bf }
p, details { margin: .25em 0; overflow-wrap: anywhere }
details { color: #555 }
a { color: #14508c; text-decoration: none }
td:first-child a, p a { display: inline-block }
h2 + table td:first-child { min-width: 14em }
table { border-collapse: collapse; margin: .3em 0 }
th, td { text-align: left; vertical-align: top; padding: .15em .7em .15em 0 }
tr { border-bottom: 1px solid #ddd; break-inside: avoid }
caption { text-align: left; font-weight: bold; white-space: nowrap }
.numbers { margin-left: 1.5em; min-width: 20em; break-inside: avoid }
.numbers td, .numbers th { text-align: right; padding: .1em .7em; border: 1px solid #bbb }
pre { background: #f4f4f4; padding: 1em; white-space: pre-wrap; overflow-wrap: anywhere }
@media print {
  body { font-size: 8pt; line-height: 1.25; max-width: none; margin: 0; padding: 0 }
  details:not([open]) { display: none }
  #details { break-before: page }
}
"""


@dataclass(frozen=True)
class Link:
    """To a heading of the page. An anchor is ours, never a user's text."""

    text: str
    anchor: str


Text: TypeAlias = str | Link | tuple[str | Link, ...]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2
    anchor: str = ""


@dataclass(frozen=True)
class Item:
    """A paragraph that begins with a label. In HTML, a folded one opens on a click."""

    label: str
    text: Text
    folded: bool = False


@dataclass(frozen=True)
class Table:
    """A table with a caption is one of numbers, whose first column names the rows."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Text]]
    caption: str = ""


@dataclass(frozen=True)
class Verbatim:
    text: str


Block: TypeAlias = Heading | Item | Table | Verbatim


def _written(text: Text, write: Callable[[str], str] = str, link: str = "{text}") -> str:
    """The words as `write` escapes them, with each link in that form."""
    if isinstance(text, str):
        return write(re.sub(r"\s+", " ", text))
    if isinstance(text, Link):
        return link.format(text=_written(text.text, write), anchor=text.anchor)
    return "".join(_written(piece, write, link) for piece in text)


def as_lines(blocks: Sequence[Block]) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        match block:
            case Heading(text):
                lines += ["", text]
            case Item(label, text):
                lines += textwrap.wrap(
                    f"{label}: {_written(text)}",
                    _WIDTH,
                    subsequent_indent="  ",
                    break_on_hyphens=False,
                )
            case Table(headings, rows, caption):
                cells = [list(map(_written, row)) for row in (headings, *rows)]
                lines += ["", *[f"{caption}:"] * bool(caption), *aligned(cells, bool(caption)), ""]
            case Verbatim(text):
                lines += ["", *text.rstrip("\n").split("\n"), ""]
    kept = [line for line, before in zip(lines, ["", *lines]) if line or before]
    return kept if kept[-1] else kept[:-1]


def _many_lines(text: str, escape: Callable[[str], str] = visible) -> str:
    return "\n".join(map(escape, text.rstrip("\n").split("\n")))


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    def plain(text: Text) -> str:
        return _written(text, markdown_text, "[{text}](#{anchor})").strip()

    match block:
        case Heading(text, level, anchor):
            return f'<a id="{anchor}"></a>\n\n' * bool(anchor) + f"{'#' * level} {plain(text)}"
        case Item(label, text):
            return f"**{plain(label)}:** {plain(text)}"
        case Table(headings, rows, caption):
            table = [headings, ["---"] * len(headings), *rows]
            lines = [f"| {' | '.join(map(plain, row))} |" for row in table]
            return "\n".join([f"**{plain(caption)}:**\n"] * bool(caption) + lines)
        case Verbatim(text):
            fence = "`" * (max(map(len, re.findall("`{2,}", text)), default=2) + 1)
            return f"{fence}\n{_many_lines(text)}\n{fence}"


def as_html(blocks: Sequence[Block]) -> str:
    """One file that loads nothing else. The first heading is its title."""
    title = next(block.text for block in blocks if isinstance(block, Heading))
    head = f'<meta charset="utf-8">\n{_element("title", title)}\n<style>{_STYLE}</style>'
    body = "\n".join(line for block in blocks for line in _html(block))
    parts = ["<!DOCTYPE html>", '<html lang="en">', "<head>", head, "</head>", "<body>", body]
    return "\n".join([*parts, "</body>", "</html>", ""])


def _element(tag: str, text: Text, anchor: str = "") -> str:
    words = _written(text, html_text, '<a href="#{anchor}">{text}</a>').strip()
    named = f' id="{anchor}"' * bool(anchor)
    return f"<{tag}{named}>{words}</{tag}>"


def _html(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level, anchor):
            yield _element(f"h{level}", text, anchor)
        case Item(label, text, folded=True):
            yield f"<details>{_element('summary', label)}{_element('span', text)}</details>"
        case Item(label, text):
            yield f"<p>{_element('b', label + ':')} {_element('span', text)}</p>"
        case Table(headings, rows, caption):
            yield f'<table class="numbers">{_element("caption", caption)}' if caption else "<table>"
            for tag, row in [("th", headings), *(("td", row) for row in rows)]:
                yield f"<tr>{''.join(_element(tag, cell) for cell in row)}</tr>"
            yield "</table>"
        case Verbatim(text):
            yield f"<pre>{_many_lines(text, html_text)}</pre>"


def page_format(path: str, option: str) -> Callable[[Sequence[Block]], str]:
    suffix = Path(path).suffix.lower()
    if suffix not in (".md", ".markdown", ".html", ".htm"):
        raise InputError.at(
            f"{option} {path}", "end the name in .md or .html, to choose the format"
        )
    return as_html if suffix.startswith(".htm") else as_markdown
