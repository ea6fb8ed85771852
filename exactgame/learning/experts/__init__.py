"""Learning from experts by weighted majority."""
