"""Linear programs and the rational simplex method."""
