"""Faster ways to compute a plain expression. No module here knows of certificates.

Each function states the expression that it equals, and tests/checker/test_shortcuts.py compares
the two. Only `ratios` is loaded for small problems.
"""
