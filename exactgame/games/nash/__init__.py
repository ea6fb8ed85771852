"""Nash equilibria: check one, find one, list all."""
