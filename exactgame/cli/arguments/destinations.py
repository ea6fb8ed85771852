"""The files that a command is to write. Mistakes in them are refused before any work is done."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import combinations

from exactgame.errors import InputError
from exactgame.formats.text.files import FilePath

_STANDARD_OUTPUT = 1


def require_destinations(named: Mapping[str, str | None], inputs: Iterable[FilePath] = ()) -> None:
    """`named` gives the file, or None, for each option."""
    files = [(option, path) for option, path in named.items() if path is not None]
    for option, path in files:
        if obstacle := _obstacle(path):
            raise InputError.at(f"{option} {path}", "cannot be written", obstacle)
    for (first, one), (second, other) in combinations(files, 2):
        if _same(one, other):
            raise InputError(f"{first} and {second} both name {other}", "choose another name")
    for source in inputs:
        for option, path in files:
            if _same(path, source):
                raise InputError.at(
                    f"{option} {path}", "would replace an input", "use another name"
                )


def _obstacle(path: str) -> str | None:
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        return "name a file in a folder that exists"
    if os.path.exists(path):
        if not os.access(path, os.W_OK):
            return "it is read-only"
        if not os.path.isfile(path):  # a pipe or a device is written to, not replaced
            return None
        with suppress(OSError):  # standard output may be closed
            if os.path.samestat(os.stat(path), os.fstat(_STANDARD_OUTPUT)):
                return "standard output goes there already"
    folder = os.path.dirname(os.path.realpath(path))
    return None if os.access(folder, os.W_OK) else "its folder is read-only"


def _same(one: FilePath, other: FilePath) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.isfile(one) and os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)
