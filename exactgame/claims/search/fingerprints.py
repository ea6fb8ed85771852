"""Digests of instances and claims, so that none is counted twice or taken for another.

A claim's covers its code, its premise and the functions in its spaces, and, in turn, the
user's functions, classes and values that those name. Installed libraries go by name.
"""

import dataclasses
import functools
import hashlib
import inspect
import pickle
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


def fingerprint(claim: Claim, seed: int) -> str:
    """The effort is left out, so that a finished search can be taken further."""
    from importlib.metadata import version  # slow to load, and only a checkpoint needs it

    meaning = version("exactgame"), seed, claim.exists, claim.spaces, claim.function, claim.premise
    return _sha256(meaning)


def digest_of(instance: Instance) -> str:
    """Tells instances apart."""
    return _sha256(tuple(instance.values()))[:_DIGEST_LENGTH]


def _sha256(value: object) -> str:
    with functions_unwrapped():
        return hashlib.sha256(ascii(list(_words(value, {}))).encode()).hexdigest()


def _words(value: Any, enclosing: dict[int, Any]) -> Iterator[str]:
    """The same in every process: no address, and no order that depends on hashing."""
    if isinstance(value, Fraction) or type(value) is int:
        yield numeral(value)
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
            return [value.__qualname__]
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
    """A dataclass's fields, without the cached properties that come and go beside them."""
    if not dataclasses.is_dataclass(value):
        return []
    return [getattr(value, field.name, None) for field in dataclasses.fields(value) if field.init]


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
