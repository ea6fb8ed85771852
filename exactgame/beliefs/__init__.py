"""Credal sets, Dirichlet models and decisions under them."""
