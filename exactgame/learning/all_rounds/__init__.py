"""Statements about all rounds, decided by an inductive invariant or by a counterexample."""
