"""Objects as HTML and LaTeX, and as SymPy and NumPy values.

Nothing here imports a class of result. Each describes itself through the hooks of `Record`.
"""
