"""What each command says, for people and as JSON."""
