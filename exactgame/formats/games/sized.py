"""Games that begin with their sizes: the input of lrsnash, and GameTracer's .gam files."""

from itertools import dropwhile

from exactgame.errors import InputError
from exactgame.formats.games.table import GameTable, is_text
from exactgame.formats.tables.cells import is_label, payoffs
from exactgame.formats.tables.grid import DelimitedText, Line
from exactgame.formats.tables.layout import Layout
from exactgame.numbers import natural

_SIZE_DIGITS = 9  # no game is that large, so a longer number is a payoff


def sized_table(grid: DelimitedText, layout: Layout) -> GameTable | None:
    """A line `m n`, the m rows of A, and those of B if there are any. None for any other table."""
    head, *rest = grid.lines
    if rest and is_text(head):
        # A title of two words above two columns is as wide as a line of labels.
        if layout.form == "sized":
            return sized_table(grid._replace(lines=rest), layout)
        m, *others = _sizes(rest[0]) or [0]
        if grid.delimiter in " \t" and others == [2] and m > 1 and len(rest) == 2 * m + 1:
            raise _doubt(rest[0], layout)
    sizes = _sizes(head)
    if len(sizes) != 2:
        if layout.form == "sized":
            raise InputError.at(f"line {head.number}", "expected the numbers of rows and columns")
        return None
    m, n = sizes
    # lrsnash stops after B, so its files may end in remarks.
    body = list(dropwhile(lambda line: is_label(line.cells[0]), reversed(rest)))[::-1]
    count = sum(len(cells) for _, cells in body)
    widths = {len(cells) for _, cells in body}
    steps = [below.number - above.number for above, below in zip(grid.lines, body)]
    stands_apart = len(steps) > 1 and steps[0] > min(steps)
    fits = count in (m * n, 2 * m * n)
    doubt = _doubt(head, layout)
    if layout.form == "sized" or (stands_apart and widths == {n} and m > 1):
        if not fits:
            raise InputError.at(
                f"line {head.number}",
                f"the sizes {m}x{n} call for {2 * m * n:,} payoffs, or half as many in a zero-sum "
                f"game, but {count:,} follow",
                "if it is a line of payoffs, " + layout.advice("single"),
            )
        if layout.form is None and n == 2 and len(body) == m:
            raise doubt
    elif not fits or widths not in ({n}, {m * n}):
        return None
    elif widths == {2} and not (m > 1 and len(body) == 2 * m and steps[m] > min(steps)):
        is_spaced = len(steps) == 2 and min(steps) > 1
        if grid.delimiter in " \t" and (m > 1 or is_spaced):
            raise doubt
        return None
    rows = _rows(body, n)
    A, paired = payoffs(rows[:m], 0, grid.delimiter, layout)
    if paired is not None and rows[m:]:
        raise InputError.at(
            f"line {rows[0].number}", "two matrices follow, so no cell may be a pair"
        )
    return GameTable(A, payoffs(rows[m:], 0, grid.delimiter, layout)[0] if rows[m:] else paired)


def _doubt(line: Line, layout: Layout) -> InputError:
    reason = "it may hold payoffs, or the sizes as for lrsnash"
    return layout.ambiguous(f"line {line.number}", reason, "sized", "single")


def is_gametracer(lines: list[Line]) -> bool:
    """Whether the number of players stands alone above their numbers of strategies."""
    return (
        len(lines) > 2 and len(lines[1].cells) > 1 and _sizes(lines[0]) == [len(_sizes(lines[1]))]
    )


def gametracer_table(lines: list[Line], layout: Layout) -> GameTable:
    """All of A, then all of B. In each, the first player's strategy changes fastest."""
    words = [(number, cell) for number, cells in lines for cell in cells]
    if (players := natural(words[0][1], "the number of players")) != 2:
        raise InputError(f"the game has {players} players", "only two-player games can be read")
    sizes = _sizes(Line(0, [cell for _, cell in words[1:3]]))
    if len(sizes) != 2:
        raise InputError("expected each player's number of strategies after the number of players")
    m, n = sizes
    if len(words) - 3 != 2 * m * n:
        raise InputError(
            f"the strategies call for {2 * m * n:,} payoffs, but the file has {len(words) - 3:,}"
        )
    columns = _rows([Line(number, [cell]) for number, cell in words[3:]], m)
    A, B = (payoffs(part, 0, " ", layout)[0].transposed() for part in (columns[:n], columns[n:]))
    return GameTable(A, B)


def _sizes(line: Line) -> list[int]:
    """The line's cells if all are positive whole numbers, and otherwise none."""
    cells = " ".join(line.cells).split()
    are_sizes = all(cell.isdecimal() and len(cell) <= _SIZE_DIGITS and int(cell) for cell in cells)
    return list(map(int, cells)) if are_sizes else []


def _rows(lines: list[Line], width: int) -> list[Line]:
    """The same cells in rows of this width, wherever the lines break."""
    numbers = [number for number, cells in lines for _ in cells]
    cells = [cell for line in lines for cell in line.cells]
    return [Line(numbers[i], cells[i : i + width]) for i in range(0, len(cells), width)]
