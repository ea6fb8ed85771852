"""Vertices and facets of rational polytopes."""
