"""Classes of games that theorems assume, each decided with a witness either way."""
