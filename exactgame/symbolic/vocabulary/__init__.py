"""Games with unknown payoffs, and the conditions that a statement about them is made of."""
