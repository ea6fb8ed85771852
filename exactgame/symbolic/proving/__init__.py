"""From SymPy to the prover, and from its answers to verdicts and witnesses."""
