"""What one certificate adds to a Lean file."""

from typing import NamedTuple

# Subjects of library/, each after those that it builds on.
VECTORS = ("field", "vectors")
MIXTURES = (*VECTORS, "mixtures")
REPLIES = (*MIXTURES, "replies")
DOMINANCE = (*REPLIES, "dominance")
CREDAL = (*DOMINANCE, "credal")


class Part(NamedTuple):
    """Lean text, which goes into a namespace of its own."""

    subjects: tuple[str, ...]  # each has SUBJECT_definitions.lean and SUBJECT_lemmas.lean
    problem: list[str]  # declarations of the numbers that the claim speaks of
    claim: str  # a proposition
    proof: str  # a term of that type
    evidence: tuple[str, ...] = ()  # declarations that only the proof needs
    imports: tuple[str, ...] = ()  # modules of Lean itself; each slows the start
