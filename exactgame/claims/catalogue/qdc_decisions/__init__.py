"""Quaeghebeur and de Cooman, Section 3: one decision."""
