"""The files that a command is to write. Mistakes in them are refused before any work is done."""

import os
from collections.abc import Iterable, Mapping
from itertools import combinations

from exactgame.errors import InputError
from exactgame.formats.files import FilePath


def require_destinations(named: Mapping[str, str | None], inputs: Iterable[FilePath] = ()) -> None:
    """`named` gives the file, or None, for each option."""
    files = [(option, path) for option, path in named.items() if path is not None]
    for option, path in files:
        if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
            raise InputError(f"{option} {path}: cannot be written; name a file in a folder")
    for (first, one), (second, other) in combinations(files, 2):
        if _same(one, other):
            raise InputError(f"{first} and {second} both name {other}; choose another name")
    for source in inputs:
        for option, path in files:
            if _same(path, source):
                raise InputError(f"{option} {path}: would replace an input; use another name")


def _same(one: FilePath, other: FilePath) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.isfile(one) and os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)
