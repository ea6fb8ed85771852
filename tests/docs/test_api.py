"""docs/api.md lists exactly the public names, and the manual uses no others."""

import re
from importlib import import_module

import pytest

import exactgame
from tests.docs.pages import PAGES, ROOT, name, prose


def listed(module):
    """The names under a module's heading, in the rows that begin with a link to a page."""
    section = prose(ROOT / "docs" / "api.md").split(f"\n## `{module}`\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| \[[^|]*\.md[^|]*\|(.*)$", section, re.M)
    return re.findall(r"`(\w+)`", " ".join(cells))


@pytest.mark.parametrize(
    "module",
    ["exactgame", "exactgame.spaces", "exactgame.symbolic", "exactgame.testing", "proofs_checks"],
)
def test_each_public_name_is_listed_once_beside_its_page(module):
    assert sorted(listed(module)) == sorted(import_module(module).__all__)


def test_the_manual_uses_only_names_that_exist():
    unknown = [
        f"{name(page)}: eg.{used}"
        for page in PAGES
        for used in re.findall(r"\beg\.(\w+)", page.read_text(encoding="utf-8"))
        if used != "NAME" and not hasattr(exactgame, used)
    ]
    assert unknown == []
