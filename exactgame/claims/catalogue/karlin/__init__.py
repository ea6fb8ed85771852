"""Karlin: Algorithms for single shot and repeated 0-sum games."""
