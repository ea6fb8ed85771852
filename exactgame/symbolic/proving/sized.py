"""A theorem as a function of its sizes, proved at each of a list of them."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, overload

from exactgame.errors import InputError, OutOfTime
from exactgame.numbers import describe, flag, natural
from exactgame.records import Record
from exactgame.symbolic.proving.prover import conclusion, prove
from exactgame.symbolic.proving.statements import CAVEATS
from exactgame.verdicts.verdict import Verdict

Size: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class SizedTheorem(Record):
    """Made by `@theorem`. Calling it proves it, and gives a verdict as weak as its weakest size."""

    name: str
    function: Callable[..., Any] = field(repr=False)
    sizes: tuple[Size, ...] = ((),)
    duality: bool = True

    def __post_init__(self) -> None:
        vars(self).update(sizes=read_sizes(self.sizes), duality=flag(self.duality, "duality"))
        signature = inspect.signature(self.function)
        for size in self.sizes:
            try:
                signature.bind(*size)
            except TypeError:
                problem = (
                    f"the size {size_text(size)} does not fit" if size else "none are given for"
                )
                raise InputError.at(
                    "sizes", f"{problem} {self.name}{signature}", "give a number for each argument"
                ) from None

    @property
    def __name__(self) -> str:
        return self.name

    @property
    def statement(self) -> str:
        """The function's docstring."""
        return inspect.getdoc(self.function) or ""

    def vary(self, **changes: Any) -> "SizedTheorem":
        """A copy with other `sizes`, or another `function` or `duality`."""
        return replace(self, **changes)

    def __bool__(self) -> bool:
        raise InputError.at(self.name, "is not proved yet", f"call it, as in {self.name}()")

    def __call__(self) -> Verdict:
        proved: list[Verdict] = []
        failed: list[Verdict] = []
        reached: list[Size] = []
        for size in self.sizes:
            try:
                verdict, late = self._verdict_at(size), False
            except OutOfTime as stop:
                verdict, late = Verdict("undecided", stop.reason), True
            if verdict:
                proved.append(verdict)
                reached.append(size)
                continue
            detail = f": {verdict.scope}" if verdict.outcome == "undecided" else ""
            failed.append(replace(verdict, scope=self._scope([size]) + detail))
            if late or verdict.outcome == "refuted":
                break
        if not failed:
            scope = self._scope(reached)
            for words in CAVEATS:
                if sizes := [size for size, part in zip(reached, proved) if words in part.scope]:
                    scope += f" ({words}{',' * any(sizes)}{_at(sizes)})"
            return replace(conclusion(proved, None), scope=scope)
        worst = conclusion(failed, None)
        return replace(worst, scope=worst.scope + f"; proved{_at(reached)}" * bool(reached))

    def _verdict_at(self, size: Size) -> Verdict:
        stated = self.function(*size)
        try:
            statements = stated if isinstance(stated, (list, tuple)) else [stated]
            return prove(*statements, duality=self.duality)
        except InputError as error:
            raise error.within(self._scope([size])) from None

    def _scope(self, sizes: list[Size]) -> str:
        return self.name + _at(sizes)

    def _sentence(self) -> str:
        return f"theorem {self._scope(list(self.sizes))}"


@overload
def theorem(
    function: Callable[..., Any], /, *, sizes: Any = ..., duality: bool = ...
) -> SizedTheorem: ...
@overload
def theorem(
    *, sizes: Any = ..., duality: bool = ...
) -> Callable[[Callable[..., Any]], SizedTheorem]: ...
def theorem(
    function: Callable[..., Any] | None = None, /, *, sizes: Any = ((),), duality: bool = True
) -> Any:
    """Declare that what a function returns holds, at each of the sizes.

    The function takes the numbers of one size, and returns whatever `prove` takes, or a list of it.

    sizes: such as `[(2, 2), (3, 3)]`, `"2x2,3x3"` or `range(2, 6)`.
    """

    def declare(function: Callable[..., Any]) -> SizedTheorem:
        if not callable(function):
            raise InputError.at("theorem", "name the sizes, as in @theorem(sizes=[(2, 2)])")
        return SizedTheorem(getattr(function, "__name__", "theorem"), function, sizes, duality)

    return declare if function is None else declare(function)


def read_sizes(sizes: Any) -> tuple[Size, ...]:
    """Each distinct size as a tuple.

    >>> read_sizes("2x2, 3x4"), read_sizes(range(2, 4))
    (((2, 2), (3, 4)), ((2,), (3,)))
    """
    if isinstance(sizes, str):
        sizes = sizes.split(",")
    found = tuple(dict.fromkeys(map(_size, sizes if isinstance(sizes, Iterable) else [sizes])))
    if not found:
        raise InputError.at("sizes", "give at least one")
    return found


def _size(size: Any) -> Size:
    if isinstance(size, str):
        if not re.fullmatch(r" *[0-9]{1,9}(x[0-9]{1,9})* *", size):
            raise InputError.at("sizes", f"{describe(size)} is no size", "write them as 2x2,3x3")
        return tuple(map(int, size.split("x")))
    return tuple(natural(n, "sizes") for n in (size if isinstance(size, Iterable) else [size]))


def size_text(size: Size) -> str:
    return "x".join(map(str, size))


def _at(sizes: list[Size]) -> str:
    return f" at {', '.join(map(size_text, sizes))}" if any(sizes) else ""
