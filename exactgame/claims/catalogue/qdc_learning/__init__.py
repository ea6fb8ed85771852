"""Quaeghebeur and de Cooman, Section 5: equilibria and learning."""
