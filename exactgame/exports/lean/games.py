"""The claims about one game."""

from exactgame.certificates import Json
from exactgame.exports.lean.literals import EVERY_FIELD, define, matrix, vector
from exactgame.exports.lean.part import MIXTURES, Part


def minimax(problem: Json, claim: Json, evidence: Json) -> Part:
    A = problem["A"]
    return Part(
        (*MIXTURES, "minimax"),
        [
            define("A", "Mat Rat", matrix(A)),
            define("p", "Vec Rat", vector(claim["row"])),
            define("q", "Vec Rat", vector(claim["column"])),
            define("value", "Rat", claim["value"]),
        ],
        f"{EVERY_FIELD}\n  IsSolution {len(A)} {len(A[0])} "
        "(A.over K) (p.over K) (q.over K) (ofRat value)",
        "fun _ _ => IsSolution.of_pure_replies (by decide +kernel)",
    )
