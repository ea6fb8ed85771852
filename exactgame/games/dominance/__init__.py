"""Dominance, admissibility and iterated elimination."""
