"""The errors that exactgame raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the place and, where there is one, the remedy."""


class Undecided(Exception):
    """The job stopped without a verdict, and so gives none."""


class OutOfTime(Undecided):
    """A time limit passed."""
