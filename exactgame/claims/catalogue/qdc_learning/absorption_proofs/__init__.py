"""Proofs of the true forms of Theorems 4 and 5, for all real payoffs, priors and counts."""
