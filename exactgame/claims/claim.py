"""A claim: a plain function over declared spaces, with a premise."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from traceback import walk_tb
from typing import Any, Final, TypeAlias

from exactgame.errors import InputError, Undecided
from exactgame.frozen import FrozenDict
from exactgame.numbers import describe, flag, natural
from exactgame.spaces.product import Product
from exactgame.verdicts.evidence import Evidence, PremiseNotMet, as_evidence, truth
from exactgame.verdicts.instances import Instance, show_instance

Function: TypeAlias = Callable[..., Any]
Frames: TypeAlias = tuple[tuple[str, int], ...]

# Enough to meet, nineteen times in twenty, a fault that strikes 1.5% of the draws.
SAMPLES: Final = 200


def frames_of(error: BaseException) -> Frames:
    return tuple((frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__))


def last_line(frames: Frames, filename: str) -> int | None:
    """The line of that file which ran last, if any did."""
    return dict(frames).get(filename)


class ClaimError(Exception):
    """The claim with the name `claim` raised an exception, or gave no verdict, on `instance`.

    frames: the file and line of each call that led to the exception. Unlike `__cause__` and its
        traceback, they survive the trip from a worker.
    """

    def __init__(self, message: str, claim: str, instance: Instance, frames: Frames = ()) -> None:
        super().__init__(message, claim, instance, frames)
        self.claim, self.instance, self.frames = claim, instance, frames

    def __str__(self) -> str:
        where = f"\ninstance:\n{show_instance(self.instance)}" if self.instance else ""
        return f"{self.args[0]}{where}"


@dataclass(frozen=True, eq=False)
class Claim:
    """Made by `@claim`. Calling it calls the function, without the premise."""

    name: str
    function: Function = field(repr=False)
    spaces: dict[str, Any] = field(repr=False)
    premise: Function | None = field(default=None, repr=False)
    exists: bool = False
    exhaustive: bool = True
    samples: int = SAMPLES
    symbolic: Function | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not self.spaces:
            raise InputError.at(self.name, "declare a space, as in @claim(game=spaces.games())")
        vars(self).update(
            spaces=FrozenDict(self.spaces),
            samples=natural(self.samples, "samples"),
            exists=flag(self.exists, "exists"),
            exhaustive=flag(self.exhaustive, "exhaustive"),
        )
        # A wrong space or a misspelt name is refused where the claim is written.
        _ = Product(self.spaces), self._arguments
        if self.symbolic is not None:
            self._named_by(self.symbolic, f"{self.name}: symbolic", "instance")

    def __call__(self, *values: Any, **named: Any) -> Any:
        return self.function(*values, **named)

    @property
    def statement(self) -> str:
        """The function's docstring."""
        return inspect.getdoc(self.function) or ""

    def vary(self, **changes: Any) -> "Claim":
        """A copy with another `premise` (None drops it), `function`, setting or named space.

        The symbolic statement is dropped unless it can follow the change: so with another
        function or premise, or another space for a value that it does not name.
        """
        settings = ("function", "premise", "exists", "exhaustive", "samples", "symbolic")
        if self.symbolic is not None:
            followed = {"exists", "exhaustive", "samples"}
            if changes.keys() - followed.union(
                self._named_by(self.symbolic, self.name, "instance")
            ):
                changes.setdefault("symbolic", None)
        given = {key: changes.pop(key) for key in settings if key in changes}
        return replace(self, spaces={**self.spaces, **changes}, **given)

    def judge(self, instance: Instance) -> Evidence | None:
        """The claim's answer on one instance; None if the premise is not met.

        `Undecided` passes through. Any other exception becomes a `ClaimError`.
        """
        of_claim, of_premise = self._arguments
        part = "the premise of "
        try:
            if self.premise is not None:
                met = self.premise(**{n: instance[n] for n in of_premise})
                if not truth(met, "the premise"):
                    return None
            part = ""
            return as_evidence(self.function(**{n: instance[n] for n in of_claim}))
        except PremiseNotMet:
            return None
        except Undecided:
            raise
        except (Exception, SystemExit) as error:
            message = f"{part}{self.name} failed with {type(error).__name__}: {error}"
            if isinstance(error, AssertionError):
                message += "\nAn assert is no verdict: to refute the claim, return False."
            raise ClaimError(message, self.name, instance, frames_of(error)) from error

    def stated(self, instance: Instance, standing_for: Callable[[str, Any], Any]) -> Any:
        """The symbolic statement, made of the stand-ins for the values. None if there is none."""
        if self.symbolic is None:
            return None
        return self.symbolic(
            **{
                name: standing_for(name, instance[name]) if name in instance else instance
                for name in self._named_by(self.symbolic, self.name, "instance")
            }
        )

    @cached_property
    def _arguments(self) -> tuple[list[str], list[str]]:
        of_claim = self._named_by(self.function, self.name)
        if self.premise is None:
            return of_claim, []
        return of_claim, self._named_by(self.premise, f"{self.name}: premise")

    def _named_by(self, function: Function, place: str, *besides: str) -> list[str]:
        if not callable(function):
            raise InputError.at(place, f"expected a function, got {describe(function)}")
        names: list[str] = []
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                return list(dict.fromkeys([*names, *self.spaces]))
            if name in self.spaces or name in besides:
                names.append(name)
            elif parameter.default is parameter.empty:
                raise InputError.at(
                    place,
                    f"the argument {name!r} has no space",
                    f"declare one, or use {', '.join(self.spaces)}",
                )
        return names


def claim(
    *bare: object,
    premise: Function | None = None,
    exists: bool = False,
    exhaustive: bool = True,
    samples: int = SAMPLES,
    symbolic: Function | None = None,
    **spaces: Any,
) -> Callable[[Function], Claim]:
    """Declare that a function is true on every instance of the spaces that meets the premise.

    The function and the premise take the values that they name. The function returns a bool, the
    result of a check, or `Evidence`.

    exists: the claim is that the function is true on some instance.
    exhaustive, samples: the default effort. Whether to list the spaces' small box, and how many
        drawn instances must meet the premise.
    symbolic: the claim with its premise, as a SymPy Boolean or `symbolic.hinted(..., given=...)`,
        for the checker to evaluate at a counterexample or witness. It gets unknowns in place of
        the values' rationals, and the values themselves if it names `instance`. It returns None
        where it has no statement.
    """
    if bare:
        raise InputError.at("claim", "name each space, as in @claim(game=spaces.games())")

    def declare(function: Function) -> Claim:
        name = getattr(function, "__name__", "claim")
        return Claim(name, function, spaces, premise, exists, exhaustive, samples, symbolic)

    return declare
