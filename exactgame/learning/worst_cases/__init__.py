"""The largest gap, regret or other measure over every tie-break."""
