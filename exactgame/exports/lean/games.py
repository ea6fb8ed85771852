"""The claims about one game."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import mul

from exactgame.certificates import Json
from exactgame.exports.lean.literals import (
    COMPUTED,
    bare,
    conjunction,
    define,
    exact,
    matrix,
    number,
    vector,
)
from exactgame.exports.lean.part import DOMINANCE, MIXTURES, REPLIES, Part


def minimax(problem: Json, claim: Json, evidence: Json) -> Part:
    A = problem["A"]
    return Part(
        (*MIXTURES, "minimax"),
        [
            define("A", "Mat Rat", matrix(A)),
            define("p", "Vec Rat", vector(claim["row"])),
            define("q", "Vec Rat", vector(claim["column"])),
            define("value", "Rat", bare(claim["value"])),
        ],
        conjunction(
            f"IsSolution {len(A)} {len(A[0])} (A.over K) (p.over K) (q.over K) (ofRat value)"
        ),
        f"fun _ _ => IsSolution.of_pure_replies {COMPUTED}",
    )


def admissibility(problem: Json, claim: Json, evidence: Json) -> Part:
    U, p, weights = problem["U"], problem["strategy"], evidence["belief"]
    setting = f"{len(U)} {len(U[0])} (U.over K) (p.over K)"
    verdict, reason = _verdict(claim["admissible"], f"IsAdmissible {setting}", "h.admissible_iff")
    least = number(min(weights, key=exact))
    return Part(
        (*DOMINANCE, "slack"),
        [
            define("U", "Mat Rat", matrix(U)),
            define("p", "Vec Rat", vector(p)),
            define("slack", "Rat", bare(claim["slack"])),
        ],
        conjunction(f"IsMixture {len(U)} (p.over K)", verdict, f"IsSlack {setting} (ofRat slack)"),
        f"fun K _ =>\n  have h : IsSlack {setting} (ofRat slack) :=\n"
        f"    .of_weights attaining weights {least} {COMPUTED}\n"
        f"  ⟨.over {COMPUTED}, {reason}, h⟩",
        (
            define("attaining", "Vec Rat", vector(evidence.get("dominating") or p)),
            define("weights", "Vec Rat", vector(weights)),
        ),
    )


def equilibrium(problem: Json, claim: Json, evidence: Json) -> Part:
    game = problem["game"]
    A = [list(map(exact, row)) for row in game["A"]]
    B = [list(map(exact, row)) for row in game["B"]] if "B" in game else [_minus(row) for row in A]
    p, q = (list(map(exact, problem[player])) for player in ("row", "column"))
    m, n = len(p), len(q)
    profile = f"{m} {n} (A.over K) (B.over K) (p.over K) (q.over K)"
    views = {
        "row": f"{m} {n} (A.over K) (p.over K) (q.over K)",
        "column": f"{n} {m} (transpose (B.over K)) (q.over K) (p.over K)",
    }
    # Each statement, with its proof from the theorems `row` and `column`.
    facts = [
        (f"IsMixture {m} (p.over K)", "row.1.over"),
        (f"IsMixture {n} (q.over K)", "column.1.over"),
        _verdict(claim["equilibrium"], f"IsNash {profile}", _both("best_iff")),
        _verdict(claim["strict"], f"IsStrictNash {profile}", _both("only_best_iff")),
    ]
    for player, view in views.items():
        regret = number(claim[f"{player}_regret"])
        facts.append((f"IsRegret {view} (ofRat {regret})", f"{player}.regret {COMPUTED}"))
    if deviation := claim["deviation"]:
        player, strategy, gain = (deviation[key] for key in ("player", "strategy", "gain"))
        gains = f"gainBy {views[player]} (only {strategy}) = ofRat {number(gain)}"
        facts.append((gains, f"{player}.gain {COMPUTED}"))
    statements, proofs = zip(*facts)
    return Part(
        (*REPLIES, "equilibrium"),
        [
            define("A", "Mat Rat", matrix(game["A"])),
            define("B", "Mat Rat", matrix(game["B"]) if "B" in game else "fun i j => -A i j"),
            define("p", "Vec Rat", vector(problem["row"])),
            define("q", "Vec Rat", vector(problem["column"])),
        ],
        conjunction(*statements),
        "fun K _ => ⟨\n  " + ",\n  ".join(proofs) + "⟩",
        (
            _earnings("row", f"{m} {n} A p q", A, p, q),
            _earnings("column", f"{n} {m} (transpose B) q p", zip(*B), q, p),
        ),
    )


def _verdict(holds: bool, statement: str, test: str) -> tuple[str, str]:
    """The statement or its denial, and a proof. `test` equates it with something computable."""
    if holds:
        return statement, f"({test}).mpr {COMPUTED}"
    return f"¬ {statement}", f"mt ({test}).mp {COMPUTED}"


def _both(test: str) -> str:
    return f"and_congr (row.{test} (K := K)) (column.{test} (K := K))"


def _minus(row: list[Fraction]) -> list[Fraction]:
    return [-payoff for payoff in row]


def _earnings(
    player: str,
    setting: str,
    payoffs: Iterable[Sequence[Fraction]],
    own: list[Fraction],
    opposing: list[Fraction],
) -> str:
    earned = [sum(map(mul, row, opposing), Fraction()) for row in payoffs]
    expected = number(sum(map(mul, own, earned), Fraction()))
    return f"theorem {player} : Earnings {setting} ({vector(earned)}) {expected} := {COMPUTED}"
