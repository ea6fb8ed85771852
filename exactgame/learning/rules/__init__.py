"""Learning rules: what a player may play after what it has seen."""
