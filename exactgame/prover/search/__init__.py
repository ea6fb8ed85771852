"""The search for a proof or a counterexample. Z3 proposes, and identities decide."""
