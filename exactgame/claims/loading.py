"""The claims and theorems in a user's Python file."""

import hashlib
import linecache
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import ModuleType
from typing import TypeVar

import cloudpickle  # type: ignore[import-untyped]

from exactgame.claims.claim import Claim, ClaimError, frames_of, last_line
from exactgame.claims.entry import Entry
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


def load_entries(path: FilePath) -> tuple[Entry, ...]:
    """The file's entries, then one for each claim and theorem that none of them holds."""
    check_path(path)
    with located(path):
        module = _run(read_text(path), os.path.abspath(path))
        values = (v if isinstance(v, list | tuple) else [v] for v in vars(module).values())
        listed = {id(v): v for several in values for v in several if isinstance(v, Entry)}
        entries = list(listed.values())
        held = {part for entry in entries for part in (*entry.claims, *entry.proofs)}
        for claim, name in _names(module, Claim).items():
            if claim not in held:
                entries.append(Entry(name, claim.statement, claims=(replace(claim, name=name),)))
        for theorem, name in _names(module, SizedTheorem).items():
            if theorem not in held:
                entries.append(
                    Entry(name, theorem.statement, proofs=(replace(theorem, name=name),))
                )
        if not entries:
            raise InputError("there is no claim or theorem in it", "use @claim or @theorem")
        for id_, times in Counter(entry.id for entry in entries).items():
            if times > 1:
                raise InputError(f"{times} entries go by {id_!r}", "give each a name of its own")
    return tuple(entries)


def in_file(error: ClaimError, file: str) -> str:
    """The message, after the line of the user's file that ran last."""
    line = last_line(error.frames, os.path.abspath(file))
    return f"{file}: {error}" if line is None else f"{file}: line {line}: {error}"


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """An exception that has passed through the user's file is bad input, at its line."""
    try:
        yield
    except (Undecided, ClaimError):
        raise
    except (Exception, SystemExit) as error:
        if (line := last_line(frames_of(error), os.path.abspath(file))) is None:
            raise
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError.at(f"line {line}", f"{kind}{error}") from error


def _declared(path: FilePath, kind: type[Declared], word: str) -> tuple[Declared, ...]:
    check_path(path)
    with located(path):
        if not (names := _names(_run(read_text(path), os.path.abspath(path)), kind)):
            raise InputError(f"there is no {word} in it", f"put @{word}(...) above a function")
    return tuple(replace(found, name=name) for found, name in names.items())


def _names(module: ModuleType, kind: type[Declared]) -> dict[Declared, str]:
    """A variant, or one made from a lambda, goes by the first name that the file gives it."""
    names: dict[Declared, str] = {}
    for name, value in vars(module).items():
        if isinstance(value, kind):
            names.setdefault(value, name)
    return names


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
