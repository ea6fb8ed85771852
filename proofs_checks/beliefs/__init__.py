"""Choices under a credal set. Read credal.py and optimality.py before any kind."""
