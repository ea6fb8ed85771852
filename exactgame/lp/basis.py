"""The one notion of a simplex basis."""

from dataclasses import dataclass

from exactgame.records import Record


@dataclass(frozen=True, repr=False)
class Basis(Record):
    """The basic variables, and the nonbasic ones that rest at their upper bound.

    Variables are numbered from 0: a program's columns first, then one for each row, whose value
    is that row's activity. Any other nonbasic variable rests at its lower bound. One that lacks
    the bound asked for rests at its other bound, or at zero if it is free.
    """

    basic: tuple[int, ...]
    at_upper: frozenset[int] = frozenset()
