"""Statements about all rounds of play. See docs/certificates/invariant.md."""
