"""A counterexample as a study."""
