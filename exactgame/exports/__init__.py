"""Proofs and statements, written for other people's checkers."""
