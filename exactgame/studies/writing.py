"""Certificates as a study, whose checks pose their problems again and expect their claims."""

import json
from collections.abc import Iterable, Iterator, Sequence

from exactgame.certificates import Json, bundle
from exactgame.formats.text import toml_text
from exactgame.games.game import Game
from exactgame.studies.checks.kinds import kinds
from exactgame.studies.reading import PARTS, VERSION


def checks_of(certificate: Json, games: Sequence[Game] = ()) -> Iterator[Json]:
    """Checks that each state their whole setting. Labels come from any of `games` that fits.

    A kind that no property decides again is carried whole, for the checker to judge.
    """
    whole = bundle([certificate])
    columns = (whole[key]["parts"] for key in ("problem", "claim", "evidence"))
    writers = {name: write for kind in kinds() for name, write in kind.writers.items()}
    for problem, claim, evidence in zip(*columns):
        if problem["kind"] in writers:
            yield from writers[problem["kind"]](problem, claim, games)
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
