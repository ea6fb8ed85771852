"""Statements about every history of some rounds. See docs/certificates/horizon.md."""

from proofs_checks.algebra import show
from proofs_checks.horizon.statements import read_statement
from proofs_checks.horizon.states import Play, Watched
from proofs_checks.reading import Field


def check(problem: Field, claim: Field, evidence: Field) -> str:
    listed, row, column = evidence.fields("states", "row", "column")
    play = Play(problem, [row, column])
    watched = Watched()
    statements = [read_statement(s, play, watched) for s in claim.fields("statements")[0].items()]
    claim.require(statements, "nothing is stated")
    layers, horizon = listed.items(), max(s.rounds for s in statements)
    listed.require(len(layers) == horizon, f"expected {show(horizon)} rounds")
    states = [play.start(watched)]
    for played, names in enumerate(layers):
        now = play.round(states, played, watched)
        complete = names.indices(len(states) * len(play.profiles)) == now.first_steps
        names.require(complete, "these are not exactly the states that playable steps reach")
        for statement in statements:
            if now.number <= statement.rounds:
                statement.require(now)
        states = now.states
    words = "; ".join(statement.words for statement in statements)
    return f"Over every history of {play.order} play, under any tie-break: {words}."
