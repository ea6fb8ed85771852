"""`exactgame falsify`, `exactgame claims` and `assert_holds`."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from exactgame import budget, spaces
from exactgame.claims.catalogue import index
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.claims.search.falsifier import assert_holds
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.verdicts.verdict import Verdict
from tests.cli.test_commands import EXAMPLES, run

SOURCE = """\
from exactgame import spaces
from exactgame.claims.claim import claim

@claim(n=spaces.integers(0, 5), samples=0)
def small(n):
    print("looking at", n)
    return n < 9

@claim(n=spaces.integers(0, 5), samples=0, premise=lambda n: n > 9)
def idle(n):
    return False
"""
FALSE = "wrong = small.vary(function=lambda n: n < 4)\n"
BROKEN = "broken = small.vary(function=lambda n: 1 // (n - 3) < 9)\n"
MARKUP = "<script>x</script> | *a* [b](http://c) ``` \x1b"


@claim(U=spaces.payoffs(2, 2), samples=0)
def first_row_is_admissible(U):
    return check_admissible(U, [1, 0])


@claim(n=spaces.integers(0, 5), samples=0, premise=lambda n: n % 2 == 0)
def even(n):
    return n != 3


ENTRIES = (
    Entry("test.false", MARKUP, "two rows", (first_row_is_admissible,), repaired_by="test.true"),
    Entry("test.true", "No even number is 3.", "", (even,), (lambda: Verdict("proved", "all n"),)),
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(SOURCE)


@pytest.fixture
def catalogue(monkeypatch):
    entries = list(ENTRIES)
    monkeypatch.setattr(index, "entries", lambda: entries)
    return entries


def test_the_example_is_refuted_and_replayed():
    files = "--output", "found.toml", "--certificate", "proof.json"
    result = run("falsify", EXAMPLES / "conjecture.py", "--jobs", 1, *files)
    assert result.exit_code == 1
    assert "its parts are certified" in result.stdout and "[[check]]" not in result.stdout
    assert re.search(r"column 0 +column 1.*\n  row 0 ", result.stdout)
    assert "is not admissible.  [as expected]" in run("check", "found.toml").stdout
    assert json.loads(run("verify", "proof.json", "--json").stdout)["claim"]["admissible"] is False


@pytest.mark.parametrize(
    ("more", "arguments", "status", "outcomes"),
    [
        ("", ["small"], 0, ["exhaustive"]),
        ("", [], 3, ["exhaustive", "premise never met"]),
        ("", ["small", "--time-limit", 0], 3, ["undecided"]),
        (FALSE, [], 1, ["exhaustive", "premise never met", "refuted"]),
        (FALSE, ["--checkpoint", "c.json"], 1, ["exhaustive", "premise never met", "refuted"]),
    ],
)
def test_exit_statuses_and_json(more, arguments, status, outcomes):
    Path("mine.py").write_text(SOURCE + more)
    result = run("falsify", "mine.py", *arguments, "--json")
    assert result.exit_code == status
    assert [each["outcome"] for each in json.loads(result.stdout)["claims"]] == outcomes


@pytest.mark.parametrize("options", [[], ["--jobs", 2, "--checkpoint", "c.json"]])
def test_an_exception_is_an_error_with_its_line_and_instance(options):
    Path("mine.py").write_text(SOURCE + BROKEN)
    result = run("falsify", "mine.py", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mine.py: line 12: broken failed with ZeroDivisionError" in result.stderr
    assert "\n  n = 3\n" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["smal"], "use one of 'small', 'idle'"),
        (["--output", "mine.py"], "would replace an input"),
        (["--output", "a", "--checkpoint", "a"], "both name a"),
        (["--certificate", "nowhere/a"], "cannot be written"),
    ],
)
def test_mistakes_are_refused_before_the_search(arguments, said):
    result = run("falsify", "mine.py", *arguments)
    assert result.exit_code == 2 and said in result.stderr and "looking" not in result.stderr
    assert Path("mine.py").read_text() == SOURCE


def test_files_that_cannot_be_filled_are_not_written():
    Path("mine.py").write_text(SOURCE + FALSE)
    result = run("falsify", "mine.py", "wrong", "--output", "a", "--certificate", "b")
    assert "n = 4" in result.stdout and result.stdout.count("was not written") == 2
    assert not Path("a").exists() and not Path("b").exists()


def test_assert_holds():
    assert assert_holds(even).premise_met == 3
    with pytest.raises(AssertionError, match=r'(?s)refuted.*U = .*property = "admissibility"'):
        assert_holds(first_row_is_admissible)
    with pytest.raises(AssertionError, match="premise never met"):
        assert_holds(even.vary(premise=lambda n: n > 9))
    with pytest.raises(AssertionError, match="undecided"), budget.time_limit(0):
        assert_holds(even)


def test_the_table_follows_the_totals_and_gives_the_grounds(catalogue):
    wide = claim(n=spaces.integers(0, spaces.box(3, 99)), samples=5)(lambda n: n >= 0)
    drawn, proof = wide.vary(exhaustive=False), lambda: Verdict("proved", "small n")
    catalogue[:] = [
        Entry("test.both", "", "", (wide,), (proof,)),
        Entry("test.some", "", "", (wide, drawn)),
        Entry("test.drawn", "", "", (drawn,)),
        Entry("test.wrong", "", "", (wide, wide.vary(function=lambda n: n < 2)), (proof,)),
    ]
    totals, _, _, *rows = run("claims").stdout.splitlines()
    assert totals == "In all: 3 sampled, 1 refuted"
    endings = ("samples part proved", "tested on 14", "tested on 5", "refuted no certificate")
    for row, ending in zip(rows, endings, strict=True):
        assert row.split()[-len(ending.split()) :] == ending.split()


def test_the_table_exits_0_when_all_is_decided(catalogue):
    result = run("claims")
    assert result.exit_code == 0 and not list(Path().glob("*.json"))
    assert "part proved" in result.stdout and "1 exhaustive, 1 refuted" in result.stdout
    catalogue.append(Entry("test.idle", "", "", (even.vary(premise=lambda n: n > 9),)))
    assert run("claims").exit_code == run("claims", "test.idle").exit_code == 3
    assert run("claims", "test.true").exit_code == 0


def test_a_refutation_saves_its_certificate_and_replaces_nothing(catalogue):
    Path("test.false.certificate.json").write_text("my notes")
    for _ in range(2):
        result = run("claims", "test.false", "--json")
        name = json.loads(result.stdout)["claims"][0]["certificate_file"]
        assert (result.exit_code, name) == (1, "test.false.certificate-2.json")
    assert Path("test.false.certificate.json").read_text() == "my notes"
    assert run("verify", name).exit_code == 0
    assert "\x1b" not in run("claims", "test.false", "--certificate", "named.json").stdout
    assert Path("named.json").read_text() == Path(name).read_text()


def test_an_unknown_id_suggests_the_nearest(catalogue):
    result = run("claims", "test.flase")
    assert result.exit_code == 2 and "did you mean test.false" in result.stderr


def page(path):
    """Its tags and its texts. Each link must lead to a heading, and one to an entry by its name."""
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(html := Path(path).read_text())
    assert not {"script", "link", "img"} & set(tags)
    headings = dict(re.findall(r'<h\d id="([\w-]+)">(.*?)</h', html))
    links = re.findall(r'<a href="#([\w-]+)">(.*?)</a>', html)
    assert len(links) == tags.count("a") and all(headings[to] == text for to, text in links)
    summary = html.partition('id="details"')[0]
    assert all(f'href="#{to}"' in summary for to in headings if to != "details")
    return texts


OWN = f"""
import exactgame as eg
from exactgame import symbolic as sym
GAME = eg.Game([[0, 1], [2, 3]], [[4, 5], [6, 7]], row_labels=[{MARKUP!r}, "down"])

@claim(game=spaces.one_of([GAME]), symbolic=lambda game: sym.admissible(game.A, 0))
def first_is_admissible(game):
    return eg.check_admissible(game.A, [1, 0])

@eg.theorem(sizes=[2, 3])
def capped(size):
    p = sym.unknowns("p", size)
    return sym.hinted(p[0] <= 1, given=[sym.mixture(p)])

CITED = [eg.Entry({MARKUP!r}, "Small.", claims=(small,), paper="<i>Mine</i>")]
"""


@pytest.mark.parametrize(
    ("command", "status", "shown"),
    [
        ("falsify", 1, {"0, 4", "down", "first_is_admissible", "What is not settled"}),
        ("prove", 0, {"capped", " at 2, 3."}),
        ("claims", 1, {"0, 4", " (certified)", "capped", "idle", "<i>Mine</i>"}),
    ],
)
def test_the_report_serves_a_users_file(command, status, shown):
    Path("mine.py").write_text(SOURCE + OWN)
    result = run(command, "mine.py", "--report", "r.html", "--json")
    assert result.exit_code == status and json.loads(result.stdout)
    assert {"mine.py", *shown} <= set(page("r.html"))
    assert run(command, "mine.py", "--report", "mine.py").exit_code == 2


@pytest.mark.parametrize(
    "more", [BROKEN, "import exactgame; t = exactgame.theorem(sizes=[0])(lambda n: 1 // n)\n"]
)
def test_a_slip_in_a_file_of_claims_and_theorems_has_its_line(more):
    Path("mine.py").write_text(SOURCE + more)
    result = run("claims", "mine.py", "--jobs", 1)
    assert result.exit_code == 2 and "mine.py: line 12: " in result.stderr


def test_reports_keep_text_as_text(catalogue):
    run("claims", "--report", "r.html")
    texts = set(page("r.html"))
    assert {MARKUP.replace("\x1b", "\\x1b"), "two rows", "6 tried, 3 met the premise"} <= texts
    assert {"row 1", "column 1", " (its parts are certified)"} <= texts

    run("claims", "--report", "r.md")
    escaped = r"\<script\>x\</script\> \| \*a\* \[b\](http\://c) \`\`\` \\x1b"
    assert f"**Statement:** {escaped}\n" in Path("r.md").read_text()
    assert "end the name in .md or .html" in run("claims", "--report", "r.pdf").stderr


@pytest.mark.parametrize(
    ("id", "property"),
    [("qdc.br-convex", "best_reply"), ("karlin.thm3.3", "weighted_majority")],
)
def test_real_refutations_verify_and_replay(id, property):
    assert run("claims", id, "--jobs", 1, "--output", "found.toml").exit_code == 1
    assert run("verify", f"{id}.certificate.json").exit_code == 0
    replayed = json.loads(run("check", "found.toml", "--json").stdout)
    assert replayed["passed"]
    assert (property, False) in [(c["property"], c.get("holds")) for c in replayed["checks"]]
