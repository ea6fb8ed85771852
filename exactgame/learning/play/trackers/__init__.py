"""Follow one player through play, and say how far ahead its playable moves stay the same."""
