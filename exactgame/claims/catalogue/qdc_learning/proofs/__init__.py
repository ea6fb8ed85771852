"""The entries of Section 5, proved for all real payoffs, strengths, priors and counts."""
