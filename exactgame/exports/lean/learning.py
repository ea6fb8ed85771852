"""The claims about two learners: a history, and absorption after it."""

from collections.abc import Iterable

from exactgame.certificates import Json
from exactgame.exports.lean.literals import (
    COMPUTED,
    EVERY_FIELD,
    define,
    lines,
    listed,
    matrix,
    number,
)
from exactgame.exports.lean.part import CREDAL, Part
from exactgame.exports.lean.players import Player, Run, count, refusal, tally
from proofs_checks.learning.rule import first_rounds

HISTORY = (*CREDAL, "learners", "history")
PIECE = 25  # runs to one computation: Lean keeps all of it in memory until it ends

Fact = tuple[str, str]  # a proposition about the setting G and the history h, and its proof


def history(problem: Json, claim: Json, evidence: Json) -> Part:
    play = _Play(problem, claim, evidence)
    return play.part(HISTORY, [play.compatibility()])


def absorption(problem: Json, claim: Json, evidence: Json) -> Part:
    play = _Play(problem, claim, evidence)
    facts = [play.compatibility(), *_about_profile(claim)]
    # The segments must reach the longer of the two runs that the claim speaks of.
    reach = max(count(claim["max_run"] or "0"), _repeats_before(claim["escape"] or []))
    futures = (_future(player, play.view(player, play.runs), reach) for player in play.players)
    play.numbers.append(define("profile", "Profile", _profile(problem["profile"])))
    play.evidence += [
        define("futures", "Side → Future", _sides(futures)),
        "theorem foresees : Foresees (setting K) data futures runs profile :=\n"
        "  ⟨described, by decide +kernel⟩",
    ]
    return play.part((*HISTORY, "absorption"), facts)


def _about_profile(claim: Json) -> list[Fact]:
    facts = [
        _decided("G.Equilibrium profile", "foresees.equilibrium", claim["equilibrium"]),
        _decided("G.StrictEquilibrium profile", "foresees.strict", claim["strict"]),
        *(
            (f"G.Options h .{side} {listed(moves)}", f"foresees.options {COMPUTED}")
            for side, moves in zip(("row", "column"), claim["playable"])
        ),
    ]
    if claim["absorbed"]:
        facts.append(("G.Absorbed h profile", f"foresees.absorbed {COMPUTED}"))
    else:
        k, other = number(_repeats_before(claim["escape"])), _profile(claim["escape"][-1])
        facts += [
            ("¬ G.Absorbed h profile", f"foresees.not_absorbed {k} {COMPUTED}"),
            (
                f"G.Continues h (.replicate {k} profile ++ [{other}])",
                f"foresees.escape {COMPUTED} {COMPUTED}",
            ),
        ]
    if claim["lock_in"] is not None:
        k = number(count(claim["lock_in"]))
        statement = f"(∀ k, G.Absorbed (h ++ .replicate k profile) profile ↔ {k} ≤ k)"
        facts.append((statement, f"foresees.lock_in {COMPUTED} {COMPUTED}"))
    repeated = "∀ k, G.Continues h (.replicate k profile)"
    if claim["max_run"] is None:
        return [*facts, (f"({repeated})", f"foresees.endless {COMPUTED}")]
    k = number(count(claim["max_run"]))
    return [*facts, (f"({repeated} ↔ k ≤ {k})", f"foresees.max_run {COMPUTED} {COMPUTED}")]


def _decided(statement: str, equivalence: str, holds: bool) -> Fact:
    if holds:
        return statement, f"{equivalence}.mpr {COMPUTED}"
    return f"¬ {statement}", f"mt {equivalence}.mp {COMPUTED}"


def _repeats_before(escape: list[Json]) -> int:
    return sum(count(rounds) for _, _, rounds in escape[:-1])


def _future(player: Player, runs: list[Run], reach: int) -> str:
    options = (
        f"⟨{number(count(k))}, {listed(a for a, option in enumerate(each) if 'strategy' in option)}"
        f", {player.reasons(each)}⟩"
        for k, each in player.evidence["options"]
    )
    segments = player.segments(iter(player.evidence["repeats"]), reach)
    return f"⟨{player.tally_after(runs)}, {lines(options)},\n  {segments}⟩"


class _Play:
    """The declarations that both kinds share."""

    def __init__(self, problem: Json, claim: Json, evidence: Json) -> None:
        if "order" in problem:
            raise refusal(f"{problem['order']} order")
        game, self.violation = problem["game"], claim["violation"]
        m, n = len(game["A"]), len(game["A"][0])
        row, column = self.players = (
            Player("row", m, n, problem, evidence),
            Player("column", n, m, problem, evidence),
        )
        self.legal = self.runs = [(a, b, count(rounds)) for a, b, rounds in problem["history"]]
        if self.violation:
            self.legal = first_rounds(self.runs, count(self.violation["round"]) - 1)
        self.numbers = [
            "open Learning",
            define("A", "Mat Rat", matrix(game["A"])),
            define("B", "Mat Rat", matrix(game["B"]) if "B" in game else "fun i j => -A i j"),
            *(
                define(f"{player.side}Prior", "CredalSet", player.prior())
                for player in self.players
                if "prior" in player.stated
            ),
            "def setting (K : Type) [OrderedField K] : Setting K where\n"
            f"  rows := {m}\n  columns := {n}\n  A := A.over K\n  B := B.over K\n"
            f"  row := {row.learner()}\n  column := {column.learner()}",
            define("runs", "Runs Profile", _runs(self.runs)),
        ]
        data = (
            player.data(U, self.view(player, self.legal))
            for player, U in zip(self.players, ("A", "transpose B"))
        )
        self.evidence = [
            "open Learning",
            define("data", "Side → Data", _sides(data)),
            f"theorem described : Describes (setting K) data := .of rfl rfl {COMPUTED}",
        ]

    def traced(self) -> str:
        """A proof that the legal runs are playable, a piece at a time."""
        views = [(player, self.view(player, self.legal)) for player in self.players]
        trails = [list(player.trail(runs)) for player, runs in views]
        counts = [list(player.counts(runs)) for player, runs in views]
        pieces = []
        for start in range(0, len(self.legal), PIECE):
            end = min(start + PIECE, len(self.legal))
            pieces.append(
                f"Traced.piece {_runs(self.legal[start:end])}\n"
                f"  ({_sides(lines(trail[start:end]) for trail in trails)})\n"
                f"  ({_sides(tally(before[end]) for before in counts)}) {COMPUTED} <|\n  "
            )
        return f"({''.join(pieces)}Traced.nil)"

    def view(self, player: Player, runs: list[Run]) -> list[Run]:
        return runs if player.side == "row" else [(b, a, rounds) for a, b, rounds in runs]

    def compatibility(self) -> Fact:
        fault = self.violation
        if fault is None:
            return "G.Compatible h", f"described.compatible {self.traced()} {COMPUTED}"
        player = self.players[fault["player"] == "column"]
        seen = player.tally_after(self.view(player, self.legal))
        reasons = player.reasons(player.evidence["history"]["options"])
        return (
            f"G.FirstViolation h (round := {number(count(fault['round']))}) .{player.side} "
            f"(move := {fault['move']}) (playable := {listed(fault['playable'])})",
            f"described.violation {self.traced()} {seen} {reasons} {COMPUTED}",
        )

    def part(self, subjects: tuple[str, ...], facts: list[Fact]) -> Part:
        statements, proofs = zip(*facts)
        claim = " ∧\n  ".join(statements)
        proof = proofs[0] if len(proofs) == 1 else "⟨" + ",\n  ".join(proofs) + "⟩"
        return Part(
            subjects,
            self.numbers,
            f"{EVERY_FIELD}\n  let G := setting K\n  let h := rounds runs\n  {claim}",
            f"fun _ _ =>\n  {proof}",
            tuple(self.evidence),
        )


def _profile(moves: list[int]) -> str:
    return f"({moves[0]}, {moves[1]})"


def _runs(runs: list[Run]) -> str:
    return lines(f"(({a}, {b}), {number(rounds)})" for a, b, rounds in runs)


def _sides(terms: Iterable[str]) -> str:
    return "sides" + "".join(f"\n  ({term})" for term in terms)
