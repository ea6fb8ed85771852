"""Claims about all instances: how to state them, search them and report on them."""
