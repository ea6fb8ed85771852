"""Credal sets: how they are stated, and their geometry."""
