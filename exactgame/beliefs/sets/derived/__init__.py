"""Credal sets that are derived from other sets, from masses or from conditional bounds."""
