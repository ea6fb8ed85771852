"""The errors that exactgame raises on purpose."""

from typing import Self


class InputError(ValueError):
    """Bad input: the `place` of it, the `problem`, and the `remedy`, where those are known.

    >>> error = InputError.at("beta", "must be positive", "use 1")
    >>> print(error, error.within("study.toml").place, sep="\\n")
    beta: must be positive; use 1
    study.toml: beta
    """

    def __init__(self, problem: str, remedy: str | None = None, place: str | None = None) -> None:
        super().__init__(problem, remedy, place)
        self.problem, self.remedy, self.place = problem, remedy, place

    @classmethod
    def at(cls, place: str, problem: str, remedy: str | None = None) -> Self:
        return cls(problem, remedy, place)

    def within(self, outer: str, separator: str = ": ") -> "InputError":
        """The same error, with its place inside a wider one, such as a file."""
        place = outer if self.place is None else f"{outer}{separator}{self.place}"
        return InputError(self.problem, self.remedy, place)

    def __str__(self) -> str:
        place = "" if self.place is None else f"{self.place}: "
        return place + self.problem + ("" if self.remedy is None else f"; {self.remedy}")


class Undecided(Exception):
    """The job stopped without a verdict, and so gives none.

    >>> stop = Undecided.because("the time limit passed")
    >>> str(stop), stop.reason
    ('undecided: the time limit passed', 'the time limit passed')
    """

    _reason: str | None = None

    @classmethod
    def because(cls, reason: str) -> Self:
        stop = cls(f"undecided: {reason}")
        stop._reason = reason
        return stop

    @property
    def reason(self) -> str:
        """For a report that says "undecided" itself."""
        return self._reason or str(self)


class OutOfTime(Undecided):
    """A time limit passed."""


class Overdue(BaseException):
    """A command ran on past its time limit, and was stopped from outside.

    Like `KeyboardInterrupt` it can strike anywhere, so no `except Exception` may take it for a
    failure of the code that was running. Only the command line raises it.
    """

    reason = "the time limit passed"
