"""The game in a table of any form: one matrix, two, a list of profiles, or sizes and payoffs."""

import re

from exactgame.errors import InputError
from exactgame.formats.games.bare import bare_game
from exactgame.formats.games.blocks import two_block_table, without_blank_columns
from exactgame.formats.games.disguise import UNDISGUISED, Disguise
from exactgame.formats.games.profiles import profile_table, resembles_profiles
from exactgame.formats.games.sized import gametracer_table, is_gametracer, sized_table
from exactgame.formats.games.table import read_table, split_title
from exactgame.formats.tables.grid import DelimitedText, Line, parse_grid, text_lines
from exactgame.formats.tables.layout import UNSTATED, Layout
from exactgame.formats.tables.numbering import joined_thousands
from exactgame.games.game import Game

# A line of GAMUT's default output, such as `[1 2] : [ 7 3 ]`.
_GAMUT_PROFILE = re.compile(r"\[([\d \t]+)\][ \t]*:[ \t]*\[([^\[\]]+)\]")


def is_gamut(text: str) -> bool:
    first = re.search(r"(?:\A|[\r\n])[ \t]*(?=[^#\s])", text)
    return bool(first and _GAMUT_PROFILE.match(text, first.end()))


def parse_gamut(text: str) -> Game:
    lines = []
    for number, line in enumerate(map(str.strip, text_lines(text)), 1):
        if not line or line[0] == "#":
            continue
        found = _GAMUT_PROFILE.fullmatch(line)
        if not found or any(len(part.split()) != 2 for part in found.groups()):
            raise InputError.at(
                f"line {number}", "expected two players' moves and payoffs, as [1 2] : [ 7 3 ]"
            )
        lines.append(Line(number, " ".join(found.groups()).split()))
    return game_in(DelimitedText(lines, " "), Layout("profiles", "bare"), None)


def parse_table(
    text: str,
    layout: Layout = UNSTATED,
    diagonal: str | None = None,
    disguise: Disguise = UNDISGUISED,
) -> Game:
    """The game in comma-, semicolon-, tab- or space-separated text, or in a Markdown table.

    >>> parse_table(",Left,Right\\nUp,1,2\\nDown,0,3").row_labels
    ('Up', 'Down')
    """
    bare = bare_game(text) if layout == UNSTATED and diagonal is None else None
    if bare and (bare.shape[1] < 3 or not resembles_profiles([r[:2] for r in bare.A.integers])):
        return bare
    grid = disguise.grid(parse_grid(text), layout)
    if grid.delimiter == " " and layout.form is None:
        _mark_gutter(grid, text)
    return game_in(grid, layout, diagonal)


def game_in(grid: DelimitedText, layout: Layout, diagonal: str | None) -> Game:
    if layout.form in ("by-row", "by-column"):
        raise InputError.at("layout", f"{layout.form} applies only to JSON", "leave it out")
    if layout.marks == "thousands":
        grid = grid._replace(lines=list(map(joined_thousands, grid.lines)))
    if layout.form == "single":
        grid = grid._replace(lines=without_blank_columns(grid.lines))
    title, lines = split_title(*grid)
    body = grid._replace(lines=lines)
    table = None
    if layout.form in (None, "sized") and is_gametracer(lines):
        table = gametracer_table(lines, layout)
    elif layout.form == "sized" or (layout.form is None and layout.labels is None):
        table = sized_table(body, layout)
    if table is None and layout.form in (None, "profiles"):
        table = profile_table(body, layout)
    if table is not None:
        return table._replace(title=". ".join(filter(None, [title, table.title]))).game()
    return (two_block_table(grid, layout, diagonal) or read_table(grid, layout, diagonal)).game()


def _mark_gutter(grid: DelimitedText, text: str) -> None:
    """Where every line has its widest gap in the middle, put a blank column there."""
    half, odd = divmod(len(grid.lines[-1].cells), 2)
    if odd or half < 2 or len(grid.lines) < 2:
        return
    texts = text_lines(text)
    lines = [line for line in grid.lines if len(line.cells) == 2 * half]
    for number, _ in lines:
        gaps = list(map(len, re.findall(r"\s+", texts[number - 1].strip())))
        if len(gaps) != 2 * half - 1 or gaps.pop(half - 1) <= max(gaps):
            return
    for _, cells in lines if len(lines) > 1 else []:
        cells.insert(half, "")
