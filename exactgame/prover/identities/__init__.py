"""Closing one case of a proof by a polynomial identity among its hypotheses."""
