"""Symbolic proofs: a small prover, and the identities and inequalities of the two papers."""
