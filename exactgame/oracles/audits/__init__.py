"""Exact judgements of another solver's answers."""
