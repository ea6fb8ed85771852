"""Correlated and coarse correlated equilibria: a check, an optimum, and the polytope."""
