"""Play between two learning rules. Read rule.py, then history.py."""
