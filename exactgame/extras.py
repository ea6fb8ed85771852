"""Libraries that come with an extra, and what to say when one is missing."""

from importlib.util import find_spec

from exactgame.errors import InputError


class MissingExtra(InputError, ImportError):
    """An optional library is not installed. The message gives the command that installs it."""


def require(module: str, extra: str) -> None:
    """Call this before importing a module that only the extra brings."""
    if find_spec(module) is None:
        raise MissingExtra(
            f"this needs {module}, which is not installed; in exactgame's folder, run: "
            f"python -m pip install '.[{extra}]'"
        )
