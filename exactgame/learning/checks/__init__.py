"""Whether a history is compatible with two learners, and whether it is absorbed."""
