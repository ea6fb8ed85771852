"""Two rules that play mixtures against each other, and learn from expected payoffs."""
