"""Formats that are known but not read. A file in one is refused by the format's name."""

import re

from exactgame.errors import InputError

_TABLE = "save the payoffs as a CSV table"
_OPENING = 2**14  # characters, in which a format shows itself
# The suffixes, the mark in the text, what the file is, and the remedy.
_FORMATS = (
    (".toml", None, "a study, not a game", "run `exactgame check` on it"),
    (".lp .mps", None, "a linear program, not a game", "run `exactgame solve` on it"),
    (
        ".efg",
        r"\A\s*EFG\s+2\s",
        "a game in extensive form (Gambit .efg), which is not read",
        "have Gambit save its strategic form as .nfg",
    ),
    (".gbt", r"^\s*<gambit:", "a Gambit workbook, which is not read", "have Gambit export .nfg"),
    (".agg .bagg", r"\A#B?AGG", "an action-graph game, which is not read", "have Gambit save .nfg"),
    (
        ".tex",
        r"^[\s$]*(\\\[\s*)?\\(begin\{|documentclass)",
        "LaTeX, which is not read",
        _TABLE,
    ),
    (".gte", r"^\s*<gte\b", "Game Theory Explorer's XML, which is not read", _TABLE),
    (".html .htm", r"^\s*<(table|html)\b", "HTML, which is not read", _TABLE),
    (".xml", r"\A\s*<\?xml", "XML, as of Game Theory Explorer, which is not read", _TABLE),
    (
        ".ine .ext",
        r"^begin\s+\S+ +\d+ +(integer|rational|real)",
        "a polyhedron in the format of cdd and lrs, not a game",
        "for lrsnash's games, give the file with the sizes, A and B",
    ),
    (".npy .npz", None, "a NumPy array file, which is not read", _TABLE),
    (".mat", None, "a MATLAB file, which is not read", _TABLE),
    (".parquet", None, "a Parquet file, which is not read", _TABLE),
    (".pkl .pickle", None, "a Python pickle, which is not read", _TABLE),
    (".yaml .yml", None, "YAML, which is not read", _TABLE),
)


def refuse_by_suffix(suffix: str) -> None:
    for suffixes, _, what, remedy in _FORMATS:
        if suffix in suffixes.split():
            raise InputError(f"this is {what}", remedy)


def refuse_by_contents(text: str) -> None:
    opening = "\n".join(filter(None, map(str.strip, text[:_OPENING].splitlines())))
    for _, mark, what, remedy in _FORMATS:
        if mark and re.search(mark, opening, re.MULTILINE):
            raise InputError(f"this is {what}", remedy)
