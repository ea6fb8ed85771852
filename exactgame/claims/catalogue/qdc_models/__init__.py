"""Quaeghebeur and de Cooman: payoffs, previsions and the Dirichlet models."""
