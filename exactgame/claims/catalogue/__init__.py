"""The statements of the two papers, as claims that can be run."""
