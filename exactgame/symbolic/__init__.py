"""Games with unknown payoffs, and conditions on them that `prove` decides."""
