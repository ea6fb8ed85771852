"""What a search or a proof says of a statement, and a counterexample as a study."""
