"""Digests of instances and claims, so that none is counted twice or taken for another.

A claim's covers its code, its premise and the functions in its spaces, and, in turn, the
user's functions, classes and values that those name. Installed libraries go by name.

Checkpoints store these digests, so the words that are hashed are part of their format. No word
gives the place of a class or function, and tests/samples/checkpoints-v1 pins the words of each
space and of each kind of value.
"""

import dataclasses
import functools
import hashlib
import inspect
import pickle
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from exactgame.claims.claim import Claim
from exactgame.claims.user_code import CachedFunction, is_library
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import numeral
from exactgame.pickling import functions_unwrapped
from exactgame.verdicts.instances import Instance

_DIGEST_LENGTH = 16  # 64 bits are enough, since a collision can only make a count too low
# The release that defined the words. It stays, so that checkpoints outlive an upgrade.
_FORMAT_RELEASE = "0.1.0"
# The fields that the format knows, by the name of our class. See `_fields` for any other field.
_FORMAT_FIELDS = {
    "Claim": "name function spaces premise exists exhaustive samples",
    "Counterexample": "instance evidence _certificate",
    "Source": "build text needs symmetric reduced derived",
    "Space": "listed drawn",
    "CredalSet": "outcomes generators constraints",
    "Polytope": "coordinates _rays _cuts _rays_were_given",
    "IDM": "beta credal_set",
    "PDM": "beta credal_set",
    "Learner": "model rule admissible",
    "GeneralLearner": "assessment rule admissible default",
    "FictitiousPlayer": "opening",
    "Scripted": "runs repeat",
    "History": "runs",
    "Program": "objective rows row_lower row_upper lower upper maximise constant "
    "column_names row_names",
}
_FORMAT_NAMES = {"PlayResult": "Play", "Tables": "_Tables"}
_PROGRAM_PART = r"\b(objective|rows|(?:row_)?(?:lower|upper)|(?:row|column)_names)=\((.*?),?\)"


class _Wording(str):
    """A space's text. It quotes reprs, which may change, and adds nothing to the other parts."""

    __slots__ = ()


def fingerprints(claim: Claim, seed: int) -> list[str]:
    """The fingerprint to write, then those that release 0.1.0 may have written for this search.

    The effort is left out, so that a finished search can be taken further.
    """
    meaning = _FORMAT_RELEASE, seed, claim.exists, claim.spaces, claim.function, claim.premise
    words = _all_words(meaning)
    found = [_sha256([word for word in words if not isinstance(word, _Wording)])]
    for lists in False, True:
        released = [_as_released(w, lists) if isinstance(w, _Wording) else w for w in words]
        found.append(_sha256(released))
    return found


def _as_released(text: str, lists: bool) -> str:
    """Release 0.1.0 hashed the wording too, and showed a program's lists or tuples as given."""
    if lists:
        text = re.sub(_PROGRAM_PART, r"\1=[\2]", text)
    return text.replace("PlayResult(", "Play(")


def digest_of(instance: Instance) -> str:
    """Tells instances apart."""
    return _sha256(_all_words(tuple(instance.values())))[:_DIGEST_LENGTH]


def _sha256(words: list[str]) -> str:
    return hashlib.sha256(ascii(words).encode()).hexdigest()


def _all_words(value: object) -> list[str]:
    with functions_unwrapped():
        return list(_words(value, {}))


def _words(value: Any, enclosing: dict[int, Any]) -> Iterator[str]:
    """The same in every process: no address, and no order that depends on hashing."""
    if isinstance(value, Fraction) or type(value) is int:
        yield numeral(value)
    elif type(value) is _Wording:
        yield _Wording(repr(value))
    elif value is None or isinstance(value, bool | str | bytes | float | range):
        yield repr(value)
    elif id(value) in enclosing:
        yield "again"
    elif isinstance(value, set | frozenset):
        yield from sorted(ascii(list(_words(item, enclosing))) for item in value)
    else:
        enclosing[id(value)] = value
        yield "("
        for part in _parts(value):
            yield from _words(part, enclosing)
        yield ")"
        if not isinstance(value, FunctionType | type | ModuleType):  # those are read only once
            del enclosing[id(value)]


def _parts(value: Any) -> list[Any]:
    if isinstance(value, tuple | list):
        return list(value)
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, Game | Matrix):  # whatever they have cached, and however they are stored
        return [repr(value.to_json())]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type):
        if is_library(value.__module__):
            return [_FORMAT_NAMES.get(value.__qualname__, value.__qualname__)]
        members = vars(value).items()
        own = [(n, m) for n, m in members if not n.startswith("__") or inspect.isfunction(m)]
        return [value.__qualname__, value.__bases__, own]
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, BuiltinFunctionType):
        return [value.__qualname__, value.__self__]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, (CachedFunction, staticmethod, classmethod)):
        return [value.__wrapped__]
    try:
        state = _fields(value) or [*value.__reduce_ex__(2)[1:]]
    except (TypeError, pickle.PicklingError):  # an open file, say: its kind is all there is to know
        state = []
    return [type(value), *(list(s) if isinstance(s, Iterator) else s for s in state)]


def _fields(value: Any) -> list[Any]:
    """A dataclass's fields, without the cached properties that come and go beside them.

    A field of ours that the format does not know counts only if it is `labels` or has a default,
    and only where it is set. So a new option leaves the digests of values without it as they are.
    """
    if not dataclasses.is_dataclass(value):
        return []
    kind, fields = type(value), [field for field in dataclasses.fields(value) if field.init]
    if not kind.__module__.startswith("exactgame.") or kind.__name__ not in _FORMAT_FIELDS:
        return [getattr(value, field.name, None) for field in fields]
    known = _FORMAT_FIELDS[kind.__name__].split()
    parts = [getattr(value, name) for name in known]
    parts = [_Wording(part) if name == "text" else part for name, part in zip(known, parts)]
    for field in fields:
        unset = None if field.name == "labels" else field.default
        if field.name in known or unset is dataclasses.MISSING:
            continue
        if (setting := getattr(value, field.name)) != unset:
            parts.append((field.name, setting))
    return parts


def _function_parts(function: FunctionType) -> list[Any]:
    code = function.__code__
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    if is_library(function.__module__):
        return [function.__qualname__, cells]
    named = _named(sorted(_names(code)), function.__globals__, set())
    return [code, function.__defaults__, function.__kwdefaults__, cells, named]


def _named(names: list[str], scope: dict[str, Any], entered: set[str]) -> list[Any]:
    """The values of those names in a scope, and in the user's modules among them."""
    found: list[Any] = [(name, scope[name]) for name in names if name in scope]
    for module in [value for _, value in found if isinstance(value, ModuleType)]:
        if module.__name__ not in entered and not is_library(module.__name__):
            entered.add(module.__name__)
            found += _named(names, vars(module), entered)
    return found


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)
