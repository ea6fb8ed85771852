"""The checks that a study may ask for."""
