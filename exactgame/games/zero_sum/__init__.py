"""The value and the optimal strategies of constant-sum games."""
