"""Certificates as Lean 4 files. The fixed Lean text is in library/."""
