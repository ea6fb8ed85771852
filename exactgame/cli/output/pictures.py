"""The picture that `--plot FILE` asks for."""

from collections.abc import Callable, Iterator
from typing import Any

from exactgame import extras
from exactgame.plots.canvas import image_format, save_plot


def require_plot(file: str | None) -> None:
    """Refuse, before any work, a plot that could not be saved."""
    if file is not None:
        image_format(file)
        extras.require("matplotlib", "plot")


def saved_plot(file: str | None, draw: Callable[[], Any]) -> Iterator[str]:
    """For `deliver`, which saves as it iterates."""
    if file is not None:
        save_plot(draw(), file)
        yield f"The plot was saved in {file}."
