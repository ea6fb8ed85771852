"""Claims as bytes for workers, with their lambdas and whatever of the user's file they use."""

import functools
import io
import pickle
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from exactgame.errors import InputError


class CannotShip(InputError):
    """A claim uses something, such as an open file, that cannot leave its process."""


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A cached function pickles as its name, which a worker cannot look up in a user's file.
        if isinstance(value, functools._lru_cache_wrapper):
            by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
            if value.__module__ in by_value:
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def pack(value: object, place: str) -> bytes:
    """For `pickle.loads` in a worker. Such bytes are never saved, nor read from a file."""
    buffer = io.BytesIO()
    try:
        _Pickler(buffer).dump(value)
    except (pickle.PicklingError, TypeError, ValueError) as error:
        raise CannotShip(
            f"{place}: cannot be sent to workers ({error}); search it with one job"
        ) from None
    return buffer.getvalue()
