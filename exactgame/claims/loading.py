"""The claims and theorems in a user's Python file."""

import hashlib
import linecache
import os
import sys
from dataclasses import replace
from types import ModuleType
from typing import TypeVar

import cloudpickle  # type: ignore[import-untyped]

from exactgame.claims.claim import Claim, frames_of, last_line
from exactgame.errors import InputError, Undecided
from exactgame.formats.text.files import FilePath, check_path, located, read_text
from exactgame.symbolic.proving.sized import SizedTheorem

Declared = TypeVar("Declared", Claim, SizedTheorem)


def load_claims(path: FilePath) -> tuple[Claim, ...]:
    """Run a Python file, and return the claims at its top level, in order.

    The file may import its neighbours. Its `__name__` is not "__main__".
    """
    return _declared(path, Claim, "claim")


def load_theorems(path: FilePath) -> tuple[SizedTheorem, ...]:
    """The same for the functions under `@theorem`."""
    return _declared(path, SizedTheorem, "theorem")


def _declared(path: FilePath, kind: type[Declared], word: str) -> tuple[Declared, ...]:
    check_path(path)
    with located(path):
        module = _run(read_text(path), os.path.abspath(path))
        names: dict[Declared, str] = {}
        for name, value in vars(module).items():
            if isinstance(value, kind):
                names.setdefault(value, name)
        if not names:
            raise InputError(f"there is no {word} in it", f"put @{word}(...) above a function")
    # A variant, or one made from a lambda, goes by the name that the file gives it.
    return tuple(replace(found, name=name) for found, name in names.items())


def _run(source: str, filename: str) -> ModuleType:
    # The name shadows no real module, and is the same wherever the file lies.
    module = ModuleType(f"claims_{hashlib.sha256(source.encode()).hexdigest()[:12]}")
    module.__file__ = filename
    sys.modules[module.__name__] = module
    cloudpickle.register_pickle_by_value(module)  # so a worker needs no copy of the file
    # Tracebacks and fingerprints see the text that ran, whatever happens to the file.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    if (folder := os.path.dirname(filename)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, filename, "exec"), vars(module))
    except Undecided:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename == filename:
            raise InputError.at(f"line {error.lineno}", f"not valid Python ({error.msg})") from None
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        line = last_line(frames_of(error), filename)
        raise InputError(f"{kind}{error}", place=f"line {line}" if line else None) from error
    return module
