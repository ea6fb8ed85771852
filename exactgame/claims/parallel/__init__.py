"""Running a search on several workers."""
