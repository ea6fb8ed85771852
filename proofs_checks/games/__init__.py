"""The kinds that concern one game, and a game as every problem states it."""

from proofs_checks.reading import Field, Matrix


def read_game(game: Field) -> tuple[Matrix, Matrix]:
    """The payoffs A and B of the row and the column player, both indexed [row][column]."""
    if game.has("B"):
        first, second = game.fields("A", "B")
        A = first.matrix()
        return A, second.matrix(len(A), len(A[0]))
    A = game.fields("A")[0].matrix()
    return A, [[-payoff for payoff in row] for row in A]
