"""Learners and the histories that they can produce."""
