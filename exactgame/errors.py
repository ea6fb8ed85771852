"""The errors that exactgame raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the place and, where there is one, the remedy."""


class Undecided(Exception):
    """The job stopped without a verdict, and so gives none."""


class OutOfTime(Undecided):
    """A time limit passed."""


class Overdue(BaseException):
    """A command ran on past its time limit, and was stopped from outside.

    Like `KeyboardInterrupt` it can strike anywhere, so no `except Exception` may take it for a
    failure of the code that was running. Only the command line raises it.
    """
