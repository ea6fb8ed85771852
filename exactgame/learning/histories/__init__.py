"""Histories of play, and their statistics."""
