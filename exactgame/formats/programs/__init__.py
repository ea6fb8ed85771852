"""Linear programs in and out of files."""
