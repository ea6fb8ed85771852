"""The read-only mapping and list that results hold."""

from typing import Any, NoReturn, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    """A dict that refuses changes, and is hashable if its values are.

    It is a subclass because `json`, pandas and SymPy ask for a dict, not for any mapping.

    >>> weights = FrozenDict(up=1)
    >>> weights, weights == {"up": 1}, weights | {"down": 2}
    ({'up': 1}, True, {'up': 1, 'down': 2})
    >>> weights["up"] = 2
    Traceback (most recent call last):
    TypeError: this mapping is read-only; dict(...) makes a copy that can be changed
    """

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("this mapping is read-only; dict(...) makes a copy that can be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class FrozenList(list[Any]):
    """Refuses changes. Unlike a tuple it equals the list that a file of cases holds."""

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("a case is read-only; its to_json() is a copy that can be changed")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
