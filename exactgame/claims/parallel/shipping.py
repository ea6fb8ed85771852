"""Claims as bytes for workers, with their lambdas and whatever of the user's modules they use.

The user's own modules travel by value. So a worker needs no copy of them, and it sees them as they
are now, which may not be as an import would leave them.
"""

import functools
import io
import pickle
import sys
import threading
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from exactgame.claims.user_code import CachedFunction, is_library
from exactgame.errors import InputError
from exactgame.pickling import functions_unwrapped

_registry_lock = threading.Lock()


class CannotShip(InputError):
    """A claim uses something, such as an open file, that cannot leave its process."""


def _is_users_own(name: str) -> bool:
    """A plain Python file outside any package, and not installed."""
    module = sys.modules.get(name)
    in_a_file = (getattr(module, "__file__", None) or "").endswith(".py")
    return in_a_file and not getattr(module, "__package__", None) and not is_library(name)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops its file, which an error must name
            return _code_of_file, (value.co_filename, *self.dispatch_table[CodeType](value))
        cached = isinstance(value, CachedFunction)
        if cached or isinstance(value, FunctionType | type | ModuleType):
            home = value.__name__ if isinstance(value, ModuleType) else value.__module__
            if home == "__main__" or _is_users_own(home):
                if cached:  # it would pickle as its name
                    return _cached, (value.__wrapped__, value.cache_parameters())
                cloudpickle.register_pickle_by_value(sys.modules[home])
        return super().reducer_override(value)


def _code_of_file(filename: str, make: Any, arguments: tuple[Any, ...]) -> Any:
    return make(*arguments).replace(co_filename=filename)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def pack(value: object, place: str) -> bytes:
    """For `unpack` in a worker. Such bytes are never saved, nor read from a file."""
    buffer = io.BytesIO()
    with _registry_lock, functions_unwrapped():
        registered = cloudpickle.list_registry_pickle_by_value()
        try:
            _Pickler(buffer).dump(value)
        except (pickle.PicklingError, TypeError, ValueError) as error:
            problem = f"cannot be sent to workers ({error})"
            raise CannotShip.at(place, problem, "search it with one job") from None
        finally:
            for name in cloudpickle.list_registry_pickle_by_value() - registered:
                cloudpickle.unregister_pickle_by_value(sys.modules[name])
    return buffer.getvalue()


@functools.lru_cache(maxsize=1)  # the caches in a user's file last from one batch to the next
def unpack(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)
    except Exception as error:
        raise CannotShip(
            f"a worker cannot load the claim ({type(error).__name__}: {error})",
            "install the same packages on every worker, or search with one job",
        ) from None
