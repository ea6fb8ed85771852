"""docs/api.md lists exactly the public names, and the manual uses no others."""

import re
from importlib import import_module

import pytest

import exactgame
from tests.docs.pages import PAGES, ROOT, name, prose


def rows(module):
    """The rows of the tables under a module's heading, as pairs (name, the rest of the row)."""
    section = prose(ROOT / "docs" / "api.md").split(f"\n## `{module}`\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `(\w+)[^|]*\|(.*)$", section, re.M)


@pytest.mark.parametrize(
    "module", ["exactgame", "exactgame.spaces", "exactgame.testing", "proofs_checks"]
)
def test_each_public_name_has_one_row_with_a_link(module):
    listed = rows(module)
    assert sorted(public for public, _ in listed) == sorted(import_module(module).__all__)
    assert [public for public, rest in listed if ".md" not in rest] == []


def test_the_manual_uses_only_names_that_exist():
    unknown = [
        f"{name(page)}: eg.{used}"
        for page in PAGES
        for used in re.findall(r"\beg\.(\w+)", page.read_text(encoding="utf-8"))
        if used != "NAME" and not hasattr(exactgame, used)
    ]
    assert unknown == []
