"""Records pickle with the lambdas and local functions in them, which `pickle` alone refuses."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

_wrapping: ContextVar[bool] = ContextVar("wrapping", default=True)


@contextmanager
def functions_unwrapped() -> Iterator[None]:
    """For code that deals with functions itself: inside, a record's state is its plain parts."""
    token = _wrapping.set(False)
    try:
        yield
    finally:
        _wrapping.reset(token)


class _WithFunctions:
    """Pickles as its value: by name if that can be done, and otherwise with the functions' code."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        from copy import deepcopy

        return deepcopy(self.value, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        import pickle

        with functions_unwrapped():  # a function may refer back to its record
            with suppress(pickle.PicklingError, AttributeError):
                pickle.dumps(self.value)
                return _unwrapped, (self.value,)
            import cloudpickle  # type: ignore[import-untyped]

            return pickle.loads, (cloudpickle.dumps(self.value),)


def state_of(parts: dict[str, Any]) -> dict[str, Any]:
    if not _wrapping.get():
        return parts
    return {k: _WithFunctions(part) if _holds_function(part) else part for k, part in parts.items()}


def parts_of(state: dict[str, Any]) -> dict[str, Any]:
    """`copy.copy` hands the state over just as `state_of` made it."""
    return {key: _unwrapped(part) for key, part in state.items()}


def _unwrapped(part: Any) -> Any:
    return part.value if isinstance(part, _WithFunctions) else part


def _holds_function(part: Any) -> bool:
    """Also true of an object whose class is local, since that has no name to pickle by either."""
    if isinstance(part, tuple | list | dict):
        return any(map(_holds_function, part.values() if isinstance(part, dict) else part))
    return callable(part) or "<locals>" in type(part).__qualname__
