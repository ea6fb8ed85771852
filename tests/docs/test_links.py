"""Every relative link leads to a file and a heading, and every page can be found."""

import re
from collections import Counter

import pytest

from tests.docs.pages import PAGES, ROOT, name, prose


def links(page):
    """The relative links, as pairs (file, anchor)."""
    text = re.sub(r"`[^`\n]*`", "code", prose(page))
    for target in re.findall(r"\]\(([^)\s]+)\)", text):
        if not re.match(r"[a-z]+:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page.resolve(), anchor


def anchors(page):
    """The headings' anchors, as GitHub forms them."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.+)$", prose(page), re.M):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_listed_in_a_readme():
    readmes = [page for page in PAGES if page.name == "README.md"]
    listed = {file for readme in readmes for file, _ in links(readme)} | {ROOT / "README.md"}
    assert [name(page) for page in PAGES if page.resolve() not in listed] == []
