"""Dirichlet models, their likelihoods and their polynomial gambles."""
