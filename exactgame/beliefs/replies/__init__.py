"""Best replies and maximin strategies under a credal set."""
