"""The runner of each property that `exactgame.studies.checks.arguments` reads."""

from importlib import import_module

from exactgame.studies.checks.findings import Runner

# Each has a table RUNNERS. They are loaded as needed, so the costly ones come last.
MODULES = ("games", "learning", "beliefs", "bounds", "gameless")


def runners_in(module: str) -> dict[str, Runner]:
    table: dict[str, Runner] = import_module(f"exactgame.studies.checks.{module}").RUNNERS
    return table


def runner(property: str) -> Runner:
    return next(table[property] for table in map(runners_in, MODULES) if property in table)
