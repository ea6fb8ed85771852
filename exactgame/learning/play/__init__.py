"""One history of two learners, under a tie rule."""
