"""Bases proposed in floating point. Nothing here is trusted."""
