"""Libraries that come with an extra, and what to say when one is missing."""

import os
import sys
from importlib.util import find_spec

from exactgame.errors import InputError


class MissingExtra(InputError, ImportError):
    """An optional library is not installed. The message gives the command that installs it."""


def require(module: str, extra: str) -> None:
    """Call this before importing the one library that the extra brings.

    The command names the library, so it works from any folder, however exactgame was installed.
    A command that named exactgame could fetch somebody else's package.
    """
    if find_spec(module) is None:
        import shlex
        import subprocess

        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        command = join([sys.executable or "python", "-m", "pip", "install", module])
        raise MissingExtra(f"this needs {module} (the {extra} extra); install it with: {command}")
