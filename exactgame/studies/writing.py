"""Certificates as a study, whose checks pose their problems again and expect their claims."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from exactgame.certificates import Json, bundle
from exactgame.formats.text import toml_text
from exactgame.games.game import Game
from exactgame.matrices import Matrix
from exactgame.numbers import rational
from exactgame.studies.parts import beliefs, game_table, matrix, mixture, play_tables
from exactgame.studies.reading import PARTS, VERSION


def checks_of(certificate: Json, games: Sequence[Game] = ()) -> Iterator[Json]:
    """Checks that each state their whole setting. Labels come from any of `games` that fits.

    A kind that no property decides again is carried whole, for the checker to judge.
    """
    whole = bundle([certificate])
    columns = (whole[key]["parts"] for key in ("problem", "claim", "evidence"))
    for problem, claim, evidence in zip(*columns):
        if problem["kind"] in _WRITERS:
            yield from _WRITERS[problem["kind"]](problem, claim, games)
        else:
            part = {**whole, "problem": problem, "claim": claim, "evidence": evidence}
            text = json.dumps(part, separators=(",", ":"))
            yield {"property": "certificate", "json": text, "expect": True}


def study_text(checks: Iterable[Json], note: str = "", comments: Iterable[str] = ()) -> str:
    """The study with these checks. The fullest setting is stated once, for all that share it."""
    distinct = list({toml_text.inline(check): check for check in checks}.values())
    settings = ({part: check[part] for part in PARTS if part in check} for check in distinct)
    shared = max(settings, key=len, default={})
    head = {"version": VERSION, "note": note}
    lines = [*toml_text.assignments({key: value for key, value in head.items() if value})]
    lines += map(toml_text.comment, comments)
    for part, table in shared.items():
        lines += ["", f"[{part}]", *toml_text.assignments(table)]
    for check in distinct:
        same_game = check.get("game") == shared.get("game")
        own = {k: v for k, v in check.items() if not (same_game and shared.get(k) == v)}
        lines += ["", "[[check]]", *toml_text.assignments(own)]
    return "".join(f"{line}\n" for line in lines)


def _game(stated: Json, games: Sequence[Game]) -> Game:
    fitting = (game for game in games if game.to_json() == stated)
    return next(fitting, None) or Game(stated["A"], stated.get("B"))


def _decider(problem: Json, games: Sequence[Game]) -> tuple[Json, tuple[str, ...]]:
    """The keys that say who decides, and that player's labels. A bare matrix is a row player's."""
    U = Matrix.of(problem["U"])
    game = next((g for g in games if U in (g.A, g.own_payoffs("column"))), None) or Game(U)
    player, labels = ("row", game.row_labels) if game.A == U else ("column", game.column_labels)
    keys: Json = {"game": game_table(game), "player": player}
    if "credal_set" in problem:
        keys["beliefs"] = beliefs(problem["credal_set"])
    return keys, labels


def _count(stated: str | None) -> Fraction | str:
    return "none" if stated is None else rational(stated)


def _history(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    game = _game(problem["game"], games)
    expect = claim["compatible"] or {"holds": False, "round": _count(claim["violation"]["round"])}
    setting = {"game": game_table(game), **play_tables(problem, game)}
    yield {"property": "history", **setting, "expect": expect}


def _absorption(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    game, (r, c) = _game(problem["game"], games), problem["profile"]
    yield {
        "property": "absorption",
        "game": game_table(game),
        **play_tables(problem, game),
        "profile": [game.row_labels[r], game.column_labels[c]],
        "expect": {
            "holds": claim["absorbed"],
            **{fact: claim[fact] for fact in ("compatible", "equilibrium", "strict")},
            **{fact: _count(claim[fact]) for fact in ("lock_in", "max_run")},
        },
    }


def _profile(game: Game, p: Sequence[str], q: Sequence[str], expect: object) -> Json:
    pair = [mixture(p, game.row_labels), mixture(q, game.column_labels)]
    return {"property": "equilibrium", "game": game_table(game), "profile": pair, "expect": expect}


def _equilibrium(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    expect = {"holds": claim["equilibrium"], "strict": claim["strict"]}
    yield _profile(_game(problem["game"], games), problem["row"], problem["column"], expect)


def _equilibria(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    game = _game(problem["game"], games)
    for i, j in claim["pairs"]:
        yield _profile(game, claim["rows"][i], claim["columns"][j], True)


def _minimax(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    A = Matrix.of(problem["A"])
    game = next((g for g in games if g.A == A and g.constant_sum is not None), None) or Game(A)
    yield {"property": "minimax", "game": game_table(game), "expect": rational(claim["value"])}
    yield _profile(game, claim["row"], claim["column"], True)


def _admissibility(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    keys, labels = _decider(problem, games)
    keys["strategy"] = mixture(problem["strategy"], labels)
    yield {"property": "admissibility", **keys, "expect": claim["admissible"]}


def _strict_dominance(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    keys, labels = _decider(problem, games)
    keys["strategy"] = mixture(problem["strategy"], labels)
    yield {"property": "strict_dominance", **keys, "expect": claim["dominated"]}


def reply_check(
    problem: Json, strategy: Sequence[Fraction], holds: bool, games: Sequence[Game]
) -> Json:
    """The check that a mixture is, or is not, a best reply in a `best_reply` problem."""
    keys, labels = _decider(problem, games)
    keys |= {"admissible": problem["admissible"], "strategy": mixture(strategy, labels)}
    return {"property": "best_reply", **keys, "expect": holds}


def _best_reply(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    keys, labels = _decider(problem, games)
    keys["admissible"] = problem["admissible"]
    yield {"property": "best_replies", **keys, "expect": [labels[a] for a in claim["pure"]]}
    supports = claim.get("supports", [])
    # The supports are maximal, so if there are several, no reply mixes all the pure ones.
    for rows in [*supports, claim["pure"]] if supports else []:
        even = [Fraction(a in rows, len(rows)) for a in range(len(labels))]
        yield reply_check(problem, even, rows in supports, games)


def _maximin(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    keys, _ = _decider(problem, games)
    yield {"property": "maximin", **keys, "expect": rational(claim["value"])}


def _decision(problem: Json, claim: Json, games: Sequence[Game]) -> Iterator[Json]:
    keys, labels = _decider(problem, games)
    keys |= {key: problem[key] for key in ("criterion", "mixed", "optimism") if key in problem}
    expect: Json = {"chosen": [labels[a] for a in claim["chosen"]]}
    if "value" in claim:
        expect["value"] = rational(claim["value"])
    yield {"property": "decision", **keys, "expect": expect}


def _experts(problem: Json, claim: Json, _games: Sequence[Game]) -> Iterator[Json]:
    scale = rational(problem["denominator"])
    numbers = (key for key in ("epsilon", "g_max", "target") if problem[key] is not None)
    yield {
        "property": "weighted_majority",
        "gains": [[gain / scale for gain in gains] for gains in matrix(problem["gains"])],
        **{key: rational(problem[key]) for key in numbers},
        **{key: problem[key] for key in ("update", "normalise", "signed") if problem[key]},
        "expect": {"holds": claim["holds"], "best_gain": rational(claim["best_gain"])},
    }


_WRITERS: dict[str, Callable[[Json, Json, Sequence[Game]], Iterator[Json]]] = {
    "history": _history,
    "absorption": _absorption,
    "equilibrium": _equilibrium,
    "equilibria": _equilibria,
    "minimax": _minimax,
    "admissibility": _admissibility,
    "strict_dominance": _strict_dominance,
    "best_reply": _best_reply,
    "maximin": _maximin,
    "decision": _decision,
    "experts": _experts,
}
