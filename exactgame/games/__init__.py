"""Two-player games: values, equilibria and admissibility."""
