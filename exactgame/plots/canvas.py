"""What all plots share: figures without pyplot, colours, labels as plain text, and saving."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exactgame import extras, limits
from exactgame.errors import InputError
from exactgame.formats.text.files import FilePath, check_path, write_bytes
from exactgame.numbers import describe, natural

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
GREY = "#b0b0b0"
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}

_FORMATS = ("png", "pdf", "svg")
_LONGEST_LABEL = 30  # characters; more would crowd out the plot
_LEAST_DPI = 10  # below this, text has no height in pixels


def new_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not know, so it opens no window and needs no closing."""
    extras.require("matplotlib", "plot")
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def axes(given: Axes | None, width: float = 6.0, height: float = 3.4) -> Axes:
    if given is None:
        return new_figure(width, height).add_subplot()
    if not hasattr(given, "add_line"):
        raise InputError.at("ax", f"expected Matplotlib's Axes, or None, got {describe(given)}")
    return given


def legible(label: str) -> str:
    """A label of bounded length, with control characters as escapes. Draw it with `PLAIN`."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in label)
    if len(text) <= _LONGEST_LABEL:
        return text
    end = _LONGEST_LABEL // 3  # long labels often differ only there
    return f"{text[: _LONGEST_LABEL - end - 1]}…{text[-end:]}"


def legend(ax: Axes, entries: Sequence[tuple[Artist, str]], *, below: str | None = None) -> None:
    """Outside the frame, where it hides nothing: above it, or `below` it under that title."""
    handles, labels = zip(*entries)
    key = ax.legend(
        handles,
        [legible(label) for label in labels],
        loc="upper center" if below else "lower center",
        bbox_to_anchor=(0.5, 0 if below else 1),
        ncols=4 if max(map(len, labels)) <= _LONGEST_LABEL // 2 else 2,
        frameon=False,
        title=below,
        title_fontsize="small",
        fontsize="small",
        handlelength=1.6,
        columnspacing=1.2,
        borderaxespad=0.1,
    )
    for line in key.get_lines():
        line.set(linewidth=1.5, alpha=1)
    for text in key.get_texts():
        text.set(**PLAIN)


def image_format(path: FilePath) -> str:
    check_path(path)
    if (suffix := Path(path).suffix.lower()[1:]) not in _FORMATS:
        raise InputError.at(describe(str(path)), "end the name of a plot in .png, .pdf or .svg")
    return suffix


def save_plot(plot: Axes | Figure, path: FilePath, *, dpi: int = 200) -> None:
    """Save the whole figure as PNG, PDF or SVG. The file is replaced in one step."""
    if not hasattr(plot, "get_figure"):
        raise InputError.at("plot", f"expected what a plot function returns, got {describe(plot)}")
    if not _LEAST_DPI <= (dpi := natural(dpi, "dpi")) <= limits.PLOT_DPI:
        raise InputError.at("dpi", f"must be from {_LEAST_DPI} to {limits.PLOT_DPI:,}")
    image = io.BytesIO()
    figure: Any = plot.get_figure(root=True)
    figure.savefig(image, format=image_format(path), dpi=dpi, bbox_inches="tight")
    write_bytes(path, image.getvalue())
