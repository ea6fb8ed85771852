"""What `exactgame equilibria` says."""

from collections.abc import Iterator
from dataclasses import replace

from exactgame import budget
from exactgame.certificates import Json
from exactgame.cli.output.report import Report, undecided
from exactgame.errors import Undecided
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.games.game import Game
from exactgame.games.nash.equilibria import (
    Component,
    ConvexSet,
    Equilibrium,
    UnfinishedSearch,
    equilibria,
)
from exactgame.numbers import readable

_MARKS = ("pure", "strict", "admissible")


def all_report(game: Game, prove_complete: bool, jobs: int | None = None) -> Report:
    found = equilibria(game, jobs=jobs)
    listed: list[Json] = []
    for equilibrium in found:
        budget.checkpoint("equilibria marked", len(listed))
        listed.append(_described(equilibrium))
    data = {
        "status": "complete",
        "completeness": found.completeness,
        "proved_complete": prove_complete,
        "equilibria": listed,
        "convex_sets": list(map(_described_set, found.convex_sets)),
        "components": list(map(_described_set, found.components)),
        **labels_data(game),
    }
    proof = found.complete_certificate if prove_complete else found.certificate
    return Report(_all_lines(game, data), data, proof)


def one_report(game: Game) -> Report:
    from exactgame.games.nash.lemke_howson import one_equilibrium

    found = one_equilibrium(game)
    described = _described(Equilibrium(game, found.row, found.column))
    lines = [
        *wording.heading(game.title, game),
        "One equilibrium; there may be others.",
        *_equilibrium_lines(game, 1, described),
    ]
    data = {"status": "one", "equilibrium": described, **labels_data(game)}
    return Report(lines, data, found.certificate)


def unfinished_report(reason: Undecided, one: bool) -> Report:
    lines = [str(reason)]
    if not one:
        lines.append("No list is given. For a single equilibrium, use --one.")
    if isinstance(reason, UnfinishedSearch) and reason.found:
        lines[0] += f"; extreme equilibria found so far: {len(reason.found):,}"
    unknown = ("equilibrium",) if one else ("equilibria", "convex_sets", "components")
    return replace(undecided(reason, *unknown), lines=lines)


def _described(equilibrium: Equilibrium) -> Json:
    keys = ("row", "column", "row_payoff", "column_payoff", *_MARKS)
    return {key: getattr(equilibrium, key) for key in keys}


def _described_set(part: ConvexSet | Component) -> Json:
    budget.checkpoint("sets marked", part.indices[0])
    return {key: getattr(part, key) for key in ("indices", *_MARKS, "contains_admissible")}


def _all_lines(game: Game, data: Json) -> Iterator[str]:
    listed = data["equilibria"]
    yield from wording.heading(game.title, game)
    count = "One equilibrium" if len(listed) == 1 else f"{len(listed):,} extreme equilibria"
    yield f"{count} in all, {data['completeness']}."
    for number, described in enumerate(listed, 1):
        yield from _equilibrium_lines(game, number, described)
    if len(data["components"]) < len(listed):
        for title, key in ("Maximal convex sets", "convex_sets"), ("Components", "components"):
            yield from ("", f"{title}:")
            for part in data[key]:
                numbers = ", ".join(str(index + 1) for index in part["indices"])
                yield f"  {{{numbers}}}  {_marks(part)}"
    elif len(listed) > 1:
        yield from ("", "Each is isolated, so these are all the equilibria.")
    if data["proved_complete"]:
        yield from ("", "The proof shows that these are exactly the extreme equilibria.")
        yield "It does not cover their payoffs, marks, sets or components."


def _equilibrium_lines(game: Game, number: int, described: Json) -> Iterator[str]:
    yield from ("", f"{number}. {_marks(described)}")
    for player, labels in ("row", game.row_labels), ("column", game.column_labels):
        strategy = wording.mixture(described[player], labels)
        yield f"  {player:6}  {strategy}, earning {readable(described[f'{player}_payoff'])}"


def _marks(described: Json) -> str:
    kind = "pure, strict" if described["strict"] else "pure" if described["pure"] else "mixed"
    if described["admissible"]:
        return f"{kind}, admissible"
    return f"{kind}, {'partly' if described.get('contains_admissible') else 'not'} admissible"
