"""The falsifier's search for a counterexample."""
