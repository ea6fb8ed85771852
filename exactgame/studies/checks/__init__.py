"""The checks that a study may ask for. `kinds` says how one is defined."""
