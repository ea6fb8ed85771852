"""Games whose payoffs are rational functions of one symbol, solved for all its values."""
