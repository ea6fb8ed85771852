"""Finding proofs by case splits and polynomial identities, without SymPy."""
