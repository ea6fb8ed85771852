"""The identities and inequalities of the two papers, and their proofs."""
