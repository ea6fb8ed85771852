"""Optimal strategies of a matrix game in integers."""
