"""What `exactgame correlated` says."""

from collections.abc import Iterator

from exactgame.cli.output.report import Report
from exactgame.cli.reports.game import coverage
from exactgame.cli.status import Status
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.games.correlated.check import check_correlated_equilibrium, concept, expectation
from exactgame.games.correlated.incentives import correlated_polytope
from exactgame.games.correlated.optimum import Goal, optimise
from exactgame.games.correlated.profiles import as_table
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import readable


def optimum_report(game: Game, goal: Goal, coarse: bool) -> Report:
    found = optimise(game, goal, coarse)
    lines = [
        *wording.heading(game.title, game),
        f"The {goal.in_words()} in a {concept(coarse)} is {readable(found.value)}.",
        "",
        *_lines(game, found.distribution, "One that attains it"),
    ]
    data = {
        "status": "optimal",
        "value": found.value,
        "distribution": list(found.distribution),
        "row_payoff": found.row_payoff,
        "column_payoff": found.column_payoff,
    }
    return Report(lines, data | {"coarse": coarse} | labels_data(game), found.certificate)


def check_report(game: Game, joint: Matrix, coarse: bool) -> Report:
    found = check_correlated_equilibrium(game, joint, coarse)
    lines = [
        *wording.heading(game.title, game),
        f"The distribution is {'a' if found else 'not a'} {concept(coarse)}.",
    ]
    if found.deviation is not None:
        lines.append(wording.sentence(found.deviation.explain(game, readable)))
    proof = found.certificate
    data = {"status": "checked", **proof["claim"], "coarse": coarse, **labels_data(game)}
    return Report(lines, data, proof, Status.OK if found else Status.REFUTED)


def vertices_report(game: Game, coarse: bool, prove: bool) -> Report:
    polytope = correlated_polytope(game, coarse)
    tables = [as_table(game, vertex) for vertex in polytope.vertices]

    def lines() -> Iterator[str]:
        yield from wording.heading(game.title, game)
        count = "1 vertex" if len(tables) == 1 else f"{len(tables):,} vertices"
        yield f"The {concept(coarse)} polytope has dimension {polytope.dimension} and {count}."
        for number, table in enumerate(tables, 1):
            yield from ("", *_lines(game, table, f"Vertex {number}"))
        yield from ("", coverage(prove))
        if prove:
            yield "It does not cover their payoffs or the dimension."

    data = {"status": "complete", "vertices": list(map(list, tables)), "coarse": coarse}
    proof = polytope.complete_certificate if prove else None
    return Report(lines(), data | {"proved_complete": prove} | labels_data(game), proof)


def _lines(game: Game, joint: Matrix, name: str) -> Iterator[str]:
    row, column = (readable(expectation(payoffs, joint)) for payoffs in (game.A, game.B))
    yield f"{name} pays the row player {row} and the column player {column}:"
    yield from wording.profile_table(joint, game)
