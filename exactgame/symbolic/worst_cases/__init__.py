"""The worst case of learning over all the games that meet a condition."""
