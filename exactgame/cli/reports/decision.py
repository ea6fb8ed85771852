"""What `exactgame decide` says."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exactgame.beliefs.criteria.decide import (
    CRITERIA,
    Choice,
    Grounds,
    choose,
    criterion_named,
    degree_of_optimism,
)
from exactgame.beliefs.criteria.options import Options
from exactgame.beliefs.replies.decision_problem import DecisionProblem
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json, bundle
from exactgame.cli.output.report import Report
from exactgame.errors import InputError
from exactgame.formats import wording
from exactgame.formats.text.json_output import labels_data
from exactgame.formats.text.names import Names
from exactgame.formats.wording import aligned, plural
from exactgame.games.game import Game
from exactgame.numbers import Vector, brief, brief_vector, readable

# Every regret takes evidence for every pair of options, so more options get only the least one.
ALL_REGRETS = 50
# Bounds on more outcomes can have thousands of vertices, which Hurwicz over mixtures must list.
FEW_OUTCOMES = 8

_TITLES = {
    "maximin": "Maximin",
    "maximax": "Maximax",
    "hurwicz": "Hurwicz",
    "minimax_regret": "Minimax regret",
    "interval_dominance": "Interval dominance",
    "maximality": "Maximality",
    "e_admissibility": "E-admissibility",
}


def decision_report(
    game: Game,
    beliefs: CredalSet,
    criteria: Sequence[str],
    mixed: bool,
    optimism: str | None,
    explain: Sequence[str],
) -> Report:
    names = list(
        dict.fromkeys(criterion_named(name, "--criterion") for name in criteria or CRITERIA)
    )
    if optimism is not None and "hurwicz" not in names:
        raise InputError.at(
            "--optimism", "it belongs to Hurwicz's criterion", "add --criterion hurwicz"
        )
    weight = Fraction(1, 2) if optimism is None else degree_of_optimism(optimism, "--optimism")
    labels = Names(game.row_labels, "option")
    explained = [labels.index(label, "--explain") for label in explain]
    notes = []
    many_vertices = beliefs.constraints and beliefs.outcomes > FEW_OUTCOMES
    if mixed and many_vertices and not criteria and optimism is None:
        names.remove("hurwicz")
        notes = ["Hurwicz is left out, as it needs every vertex; --optimism asks for it."]

    options = Options(DecisionProblem(game.A, beliefs))
    choices = [
        choose(options, name, mixed, weight if name == "hurwicz" else None) for name in names
    ]
    all_regrets = options.size <= ALL_REGRETS
    scores = [c.scores if all_regrets or c.criterion != "minimax_regret" else None for c in choices]
    proof = bundle(c.scores_certificate if all_regrets else c.certificate for c in choices)
    data = {
        "status": "complete",
        "mixed": mixed,
        "criteria": {c.criterion: _data(c, s, explained, game) for c, s in zip(choices, scores)},
        **labels_data(game),
    }
    lines = [
        *_heading(game, mixed),
        "",
        *_side_by_side(choices, scores, game),
        "",
        *(_summary(choice, game) for choice in choices),
        *notes,
    ]
    if mixed and "hurwicz" in names and 0 < weight < 1:
        lines.append("The proof of Hurwicz's choice covers every vertex of the beliefs.")
    for option in explained:
        lines += [
            "",
            f"{game.row_labels[option]}, with beliefs over {', '.join(game.column_labels)}:",
        ]
        lines += (f"  {_explanation(choice, option, game)}" for choice in choices)
    return Report(lines, data, proof)


def _data(choice: Choice, scores: Vector | None, explained: Sequence[int], game: Game) -> Json:
    data: Json = {
        "chosen": choice.chosen,
        "value": choice.value,
        "scores": scores,
        "strategy": choice.strategy,
    }
    if choice.optimism is not None:
        data["optimism"] = choice.optimism
    if choice.criterion == "interval_dominance":
        data |= {"lower": choice.lower, "upper": choice.upper}
    if explained:
        data["witnesses"] = {game.row_labels[a]: _grounds(choice.witness(a)) for a in explained}
    return data


def _grounds(grounds: Grounds) -> Json:
    return {"chosen": grounds.chosen, "beliefs": grounds.beliefs, "rival": grounds.rival}


def _heading(game: Game, mixed: bool) -> Iterator[str]:
    if game.title:
        yield game.title
    options, outcomes = game.shape
    size = f"{plural(options, 'option')}, {plural(outcomes, 'outcome')}"
    whose = "" if game.constant_sum == 0 else " The payoffs are the row player's."
    if mixed:
        yield f"{size}, with mixtures.{whose} A * marks what is chosen, beside its weight."
    else:
        yield f"{size}.{whose} A * marks what is chosen, beside the score if there is one."


def _side_by_side(
    choices: Sequence[Choice], scores: Sequence[Vector | None], game: Game
) -> Iterator[str]:
    columns = [["", "", *game.row_labels]]
    for choice, scored in zip(choices, scores):
        cells = [f"  {brief(score)}" for score in scored] if scored else [""] * game.shape[0]
        for a in choice.chosen:
            weights = _played(choice)
            cells[a] = f"* {brief(weights[a])}" if weights else f"*{cells[a][1:]}"
        above, _, below = _TITLES[choice.criterion].rpartition(" ")
        columns.append([above, below, *cells])
    return filter(None, aligned(list(zip(*columns))))


def _played(choice: Choice) -> Vector | None:
    """The mixture that is chosen. That of interval dominance only sets the bar."""
    return None if choice.criterion == "interval_dominance" else choice.strategy


def _summary(choice: Choice, game: Game) -> str:
    title, labels = _TITLES[choice.criterion], game.row_labels
    if choice.optimism is not None:
        title += f" (optimism {brief(choice.optimism)})"
    played = _played(choice)
    chosen = wording.mixture(played, labels) if played else wording.moves(choice.chosen, labels)
    if choice.value is None:
        return f"{title}: {chosen}"
    measure = {"interval_dominance": "they can reach", "minimax_regret": "regret"}
    return f"{title}: {chosen}; {measure.get(choice.criterion, 'score')} {readable(choice.value)}"


def _explanation(choice: Choice, option: int, game: Game) -> str:
    grounds = choice.witness(option)
    beliefs = " and ".join(map(brief_vector, grounds.beliefs))
    rival = wording.mixture(grounds.rival, game.row_labels) if grounds.rival else ""
    if choice.criterion == "interval_dominance":
        reason = f"its best is at {beliefs}" + (f", below the worst of {rival}" if rival else "")
    elif choice.value is not None:
        better = "at least as well" if choice.mixed else "better"
        reason = f"it is scored at {beliefs}" + (f"; {rival} does {better}" if rival else "")
    elif rival:
        reason = f"{rival} earns more at every belief"
    elif len(grounds.beliefs) == 1:
        reason = f"it is best at {beliefs}"
    else:
        reason = f"no rival earns more at each of {beliefs}"
    return f"{_TITLES[choice.criterion]}: {'in' if grounds.chosen else 'out'}; {reason}."
