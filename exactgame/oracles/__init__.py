"""Exact test cases for other solvers, and audits of their answers."""
