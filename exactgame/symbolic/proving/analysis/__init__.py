"""Statements with logarithms, powers and gamma values, reduced to algebra."""
