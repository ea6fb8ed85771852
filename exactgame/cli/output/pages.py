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
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse }
th, td { text-align: left; padding: .2em .8em; border-bottom: 1px solid #ccc }
h2 { margin-top: 2em }
pre { background: #f4f4f4; padding: 1em; white-space: pre-wrap; overflow-wrap: anywhere }
"""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Item:
    """A paragraph that begins with a label."""

    label: str
    text: str


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Verbatim:
    text: str


Block: TypeAlias = Heading | Item | Table | Verbatim


def as_lines(blocks: Sequence[Block]) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        match block:
            case Heading(text):
                lines += ["", text]
            case Item(label, text):
                lines += textwrap.wrap(
                    f"{label}: {text}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
                )
            case Table(headings, rows):
                lines += ["", *aligned([headings, *rows]), ""]
            case Verbatim(text):
                lines += ["", *text.rstrip("\n").split("\n"), ""]
    kept = [line for line, before in zip(lines, ["", *lines]) if line or before]
    return kept if kept[-1] else kept[:-1]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _many_lines(text: str, escape: Callable[[str], str] = visible) -> str:
    return "\n".join(map(escape, text.rstrip("\n").split("\n")))


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    def plain(text: str) -> str:
        return markdown_text(_one_line(text))

    match block:
        case Heading(text, level):
            return f"{'#' * level} {plain(text)}"
        case Item(label, text):
            return f"**{plain(label)}:** {plain(text)}"
        case Table(headings, rows):
            table = [headings, ["---"] * len(headings), *rows]
            return "\n".join(f"| {' | '.join(map(plain, row))} |" for row in table)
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


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{html_text(_one_line(text))}</{tag}>"


def _html(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield _element(f"h{level}", text)
        case Item(label, text):
            yield f"<p>{_element('b', label + ':')} {_element('span', text)}</p>"
        case Table(headings, rows):
            yield "<table>"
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
