"""Games in and out of files."""
