"""The prover's certificates, in Lean."""
