"""Finite forms of the limit theorems of Quaeghebeur and de Cooman, as checks on a history."""
