"""What `exactgame solve` says about a game."""

from collections.abc import Iterator

from exactgame.budget import checkpoint
from exactgame.cli.arguments import inputs
from exactgame.cli.output.report import Report
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.games.constant_sum import rounding_remark
from exactgame.games.game import Game
from exactgame.games.zero_sum.minimax import Minimax, SecurityLevels, minimax, security_levels
from exactgame.numbers import brief, readable


def game_report(file: str, even: bool) -> Report:
    game = inputs.read_game(file)
    checkpoint("lines read", game.shape[0])
    labels = labels_data(game)
    if game.constant_sum is None:
        if even:
            remark = rounding_remark(game, "give only the row player's payoffs")
            problem = f"a general-sum game{remark} has no optimal strategies"
            raise InputError.at("--select", problem, "leave it out for the security levels")
        levels = security_levels(game)
        secured = {
            "row": {"value": levels.row.value, "strategy": levels.row.row},
            "column": {"value": levels.column.value, "strategy": levels.column.row},
        }
        unsolved = dict.fromkeys(("value", "row", "column"))
        data = {"status": "complete", **unsolved, "security_levels": secured, **labels}
        return Report(_security_lines(game, levels), data, levels.certificate)
    solution = minimax(game, select="even" if even else "any")
    solved = {"value": solution.value, "row": solution.row, "column": solution.column}
    data = {"status": "complete", **solved, **labels}
    return Report(_solution_lines(game, solution, even), data, solution.certificate)


def ranking_report(file: str, symmetrize: bool) -> Report:
    from exactgame.games.zero_sum.ranking import rank_strategies

    game = inputs.read_game(file)
    try:
        ranking = rank_strategies(game, symmetrize=symmetrize)
    except InputError as error:
        remedy = error.remedy and error.remedy.replace("symmetrize", "--symmetrize")
        raise InputError.at(file, error.problem, remedy) from None
    value, standings = ranking.solution.value, ranking.standings

    def lines() -> Iterator[str]:
        if game.title:
            yield game.title
        size = f"{len(standings)}x{len(standings)}"
        yield f"A symmetric {size} table. A strategy earns {readable(value)} against itself."
        if ranking.adjustment:
            yield f"To make it so, entries were moved by up to {brief(ranking.adjustment)}."
        yield from ("", "Payoffs against the most even optimal strategy, and the weights in it:")
        cells = (
            [str(s.rank), s.strategy, readable(s.payoff), readable(s.weight)] for s in standings
        )
        table = wording.aligned([["Rank", "Strategy", "Payoff", "Weight"], *cells])
        yield from (f"  {line}" for line in table)

    data = {"status": "complete", "value": value, "adjustment": ranking.adjustment}
    data["ranking"] = [standing._asdict() for standing in standings]
    return Report(lines(), data, ranking.certificate)


def optimal_sets_report(file: str, prove: bool) -> Report:
    from exactgame.games.zero_sum.solution_sets import optimal_strategies

    game = inputs.read_game(file)
    if game.constant_sum is None:
        remedy = "for a general-sum game, use the command equilibria"
        raise InputError.at("--vertices", "only a constant-sum game has optimal sets", remedy)
    found = optimal_strategies(game)
    sets = {"row": found.row_vertices, "column": found.column_vertices}

    def lines() -> Iterator[str]:
        yield from wording.heading(game.title, game)
        yield from ("", f"Value to the row player: {readable(found.value)}")
        for (player, vertices), labels in zip(sets.items(), (game.row_labels, game.column_labels)):
            yield f"The {player} player's optimal strategies are the mixtures of these vertices:"
            yield from (f"  {wording.mixture(vertex, labels)}" for vertex in vertices)
        yield from ("", coverage(prove))

    data = {"status": "complete", "value": found.value, "proved_complete": prove}
    data |= {f"{player}_vertices": vertices for player, vertices in sets.items()}
    proof = found.complete_certificate if prove else found.certificate
    return Report(lines(), data | labels_data(game), proof)


def coverage(proved_complete: bool) -> str:
    if proved_complete:
        return "The proof shows that these are exactly the vertices."
    return "An exact search found these vertices; --certificate proves that none is missing."


def _solution_lines(game: Game, solution: Minimax, even: bool) -> Iterator[str]:
    yield from wording.heading(game.title, game)
    yield ""
    yield f"Value to the row player: {readable(solution.value)}"
    which = "The most even" if even else "An"
    yield f"{which} optimal strategy of the row player:"
    yield from wording.weight_table(solution.row, game.row_labels)
    yield f"{which} optimal strategy of the column player:"
    yield from wording.weight_table(solution.column, game.column_labels)


def _security_lines(game: Game, levels: SecurityLevels) -> Iterator[str]:
    yield from wording.heading(game.title, game)
    remark = rounding_remark(game, "give only the row player's payoffs")
    yield f"It has no value{remark}. These security levels need not form an equilibrium."
    yield ""
    yield f"The row player can guarantee {readable(levels.row.value)} by playing:"
    yield from wording.weight_table(levels.row.row, game.row_labels)
    yield f"The column player can guarantee {readable(levels.column.value)} by playing:"
    yield from wording.weight_table(levels.column.row, game.column_labels)
