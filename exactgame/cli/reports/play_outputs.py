"""The table, the picture and the proof of a play, and the files that they go to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.output.pictures import require_plot, saved_plot
from exactgame.cli.output.report import Report, deliver
from exactgame.errors import InputError
from exactgame.formats.text.files import FilePath, write_text
from exactgame.formats.text.json_output import json_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class PlayReport:
    """The CSV records and the picture are made only if they are asked for."""

    report: Report
    table: Callable[[], Iterable[str]] | None = None
    picture: Callable[[], Axes | Figure] | None = None


@dataclass(frozen=True)
class PlayOutputs:
    """What was asked for. Mistakes in it are refused before any time is spent on play."""

    as_json: bool
    as_csv: bool
    output: str | None
    certificate: str | None
    plot: str | None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise InputError(
                "--json and --csv both print", "choose one, and --output for the other"
            )
        require_destinations(self._files)
        require_plot(self.plot)

    @property
    def _files(self) -> dict[str, str | None]:
        return {"--output": self.output, "--certificate": self.certificate, "--plot": self.plot}

    @property
    def _saves_json(self) -> bool:
        name = (self.output or "").lower()
        return name.endswith(".json") or (self.as_json and not name.endswith(".csv"))

    @property
    def need_data(self) -> bool:
        return self.as_json or self._saves_json

    def require_apart_from(self, inputs: Iterable[FilePath]) -> None:
        require_destinations(self._files, inputs)

    def deliver(self, played: PlayReport) -> NoReturn:
        table = (played.table or list)() if self.as_csv else None
        saved = self._save(played)
        deliver(played.report, self.as_json, self.certificate, saving=saved, instead=table)

    def _save(self, played: PlayReport) -> Iterator[str]:
        """Write each file, and say so."""
        if self.output is not None and played.table is not None:
            as_json = self._saves_json
            lines = [json_text(played.report.data)] if as_json else played.table()
            write_text(self.output, "".join(f"{line}\n" for line in lines))
            yield f"The {'result' if as_json else 'table'} was saved in {self.output}."
        if played.picture is not None:
            yield from saved_plot(self.plot, played.picture)
        elif self.plot is not None:
            yield "No round was played, so no plot was saved."
