"""A theorem for `exactgame prove`."""

import sympy

import exactgame as eg
from exactgame import symbolic as sym


@eg.theorem(sizes=[(2, 2), (3, 3)])
def best_reply_is_admissible(m, n):
    """A best reply to a positive belief is admissible."""
    U, p, q = sym.game(m, n).A, sym.unknowns("p", m), sym.unknowns("q", n)
    positive = sympy.And(*(weight > 0 for weight in q))
    return sympy.Implies(positive & sym.best_reply(U, p, [q]), sym.admissible(U, p))
