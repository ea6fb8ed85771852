"""One module for each learning rule, loaded when a certificate uses it: see ../rule.py."""
