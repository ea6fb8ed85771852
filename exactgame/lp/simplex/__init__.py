"""The simplex method in exact arithmetic: one pivoting rule, and the ways to store a basis."""
