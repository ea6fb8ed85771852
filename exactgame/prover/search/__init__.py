"""The search for a proof or a counterexample. Z3 proposes, and identities decide.

Z3 treats every product as an unknown of its own, and names a case that is still open. The search
tries on it, from cheap to costly:

1. an identity among products of two hypotheses;
2. unit vectors and named vectors, in a hypothesis about all numbers;
3. a counterexample, by fixing small values until the rest is linear;
4. a split on which weights are positive, or which inequalities are strict;
5. Z3's non-linear solver, longer products, and splits on signs.

Once no case is open, Z3's unsatisfiable cores choose the splits, and repeated cases become lemmas.
"""
