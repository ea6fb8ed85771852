"""The errors that exactgame raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the place and, where there is one, the remedy."""
