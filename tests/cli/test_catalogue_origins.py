"""`exactgame claims`: origins, expected verdicts, and checkpoints across upgrades."""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import exactgame as eg
import proofs_checks
from exactgame import spaces
from exactgame import symbolic as sym
from exactgame.claims.catalogue import index
from exactgame.claims.search.trials import TrialRunner
from tests.cli.test_commands import run

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "samples" / "checkpoints-v1" / "catalogue.json"
WIDE = spaces.integers(0, spaces.box(3, 99))
TRUE = eg.claim(n=WIDE, samples=5)(lambda n: n >= 0)
FALSE = TRUE.vary(function=lambda n: n < 2)
FALSE_BEYOND_THE_BOX = TRUE.vary(function=lambda n: n < 4)


def entry(id, claim, origin="printed", expected="holds"):
    source = {"paper": "A paper", "section": "2", "origin": origin, "expected": expected}
    return eg.Entry(id, "A statement.", claims=(claim,), **source)


@pytest.fixture
def catalogue(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    entries = []
    monkeypatch.setattr(index, "entries", lambda: entries)
    return entries


def test_every_entry_is_placed_and_the_errata_page_groups_the_false_ones_alike():
    sections = (ROOT / "docs" / "errata.md").read_text().split("\n## ")
    pages = {"printed": sections[1:4], "reading": sections[4:5], "ours": sections[5:]}
    for each in eg.entries():
        assert each.paper and each.section and each.origin and each.expected
        assert (each.expected == "refuted") == (each.repaired_by is not None)
        assert (each.origin == "repair") == each.id.endswith("-fixed")
        if each.repaired_by:
            assert f"\n| `{each.id}` |" in "".join(pages[each.origin])
            assert eg.find_entry(each.repaired_by).expected == "holds"


def test_only_a_printed_statement_is_an_erratum(catalogue):
    catalogue += [
        entry(origin, FALSE, origin, "refuted") for origin in ("ours", "printed", "reading")
    ]
    catalogue.append(entry("true", TRUE))
    table = run("claims")
    assert table.exit_code == 0
    assert "Printed in the paper: 1 sampled, 1 refuted\n" in table.stdout
    assert "Errata, false as printed (1): printed\n" in table.stdout
    data = json.loads(run("claims", "--json").stdout)["claims"]
    assert [each["id"] for each in data if each["erratum"]] == ["printed"]
    ours = run("claims", "ours")
    assert ours.exit_code == 1 and "No erratum" in ours.stdout
    assert "Paper: A paper, Section 2" in ours.stdout


@pytest.mark.parametrize(
    ("claim", "expected", "options", "status", "blamed"),
    [
        (FALSE, "holds", [], 3, True),
        (FALSE, "holds", ["--samples", 0, "--seed", 5], 3, True),
        (FALSE.vary(function=lambda n: 1 // n), "holds", [], 3, True),
        (TRUE, "refuted", [], 3, True),
        (TRUE, "refuted", ["--samples", 9], 3, True),
        (TRUE.vary(premise=lambda n: n < 0), "holds", [], 3, True),
        (TRUE.vary(function=lambda n: n < 0, exists=True), "holds", [], 3, True),
        (FALSE_BEYOND_THE_BOX, "refuted", ["--samples", 0], 0, False),
        (TRUE, "refuted", ["--seed", 1], 0, False),
        (FALSE, "refuted", ["--time-limit", 0], 3, False),
        (TRUE, "holds", ["--time-limit", 0], 3, False),
    ],
)
def test_an_unexpected_verdict_blames_the_toolkit(
    catalogue, claim, expected, options, status, blamed
):
    catalogue.append(entry("one", claim, expected=expected))
    for ids in [], ["one"]:
        result = run("claims", *ids, "--jobs", 1, *options)
        said = " ".join(result.output.split())
        assert (result.exit_code, "a fault in exactgame" in said) == (status, blamed)
        assert ("Known to be false" in said) == (status == 0) and "Errat" not in said


def test_a_proof_meets_the_same_expectation_as_a_search():
    proved = replace(entry("one", TRUE), claims=(), proofs=(lambda: eg.Verdict("proved", "all"),))
    results = eg.run_entries([proved, replace(proved, id="two", expected="refuted")], seed=1)
    assert [result.unexpected for result in results] == [False, True]
    with pytest.raises(eg.InputError, match="'holds', 'refuted'"):
        replace(proved, expected="sampled")


@eg.theorem(sizes=range(2, 5))
def capped(size):
    """No weight exceeds 1."""
    p = sym.unknowns("p", size)
    return sym.hinted(p[0] <= 1, given=[sym.mixture(p)])


def test_proofs_show_their_sizes_and_what_is_left_and_are_saved(catalogue):
    catalogue.append(replace(entry("whole", TRUE), proofs=(capped,), proofs_suffice=True))
    catalogue.append(replace(entry("part", TRUE), proofs=(capped,), left="The limit."))
    table = run("claims", "--jobs", 1, "--certificate", "all.json").stdout
    assert "  at 2..4 (3)" in table and "part proved at 2..4 (3)" in table
    assert "part: The limit." in table and proofs_checks.verify_file("all.json")
    told = run("claims", "part", "--jobs", 1).stdout
    assert "capped at 2, 3, 4" in told and "Theorem: No weight exceeds 1." in told
    assert "Left unproved: The limit." in told
    assert len(proofs_checks.verify_file("part.certificate.json").problem["parts"]) == 3
    (small,) = json.loads(run("claims", "whole", "--small", "--json").stdout)["claims"]
    assert (small["outcome"], small["sizes"]) == ("proved", {"capped": [[2]]})
    assert proofs_checks.verify_file(small["certificate_file"]).kind == "theorem"


def test_a_shared_theorem_is_proved_once_and_a_false_one_has_no_sizes():
    asked = []
    false = capped.vary(function=lambda size: asked.append(size) or sym.unknowns("x") > size)
    results = eg.run_entries([eg.Entry(id, "", proofs=(false,)) for id in "ab"], jobs=1)
    assert [(each.verdict.outcome, each.sizes) for each in results] == [("refuted", ())] * 2
    assert asked == [2]
    with pytest.raises(eg.InputError, match="leave nothing"):
        eg.Entry("c", "", proofs=(capped,), proofs_suffice=True, left="The limit.")


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a fingerprint covers bytecode")
def test_a_released_checkpoint_resumes_the_claims_that_are_unchanged(tmp_path, monkeypatch):
    path, judged, judge = shutil.copy(RELEASED, tmp_path), set(), TrialRunner.judge

    def spy(runner, instance):
        judged.add(runner.claim.name)
        return judge(runner, instance)

    monkeypatch.setattr(TrialRunner, "judge", spy)
    monkeypatch.chdir(tmp_path)
    both = "claims", "qdc.cor2", "qdc.weakening-fixed", "--small"
    command = *both, "--samples", 3, "--jobs", 1
    first = run(*command, "--checkpoint", path)
    assert first.exit_code == 0 and "began again: qdc.weakening-fixed." in first.stdout
    assert "loss_within_spread" in judged and "admissible_reply" not in judged
    again = run(*command, "--checkpoint", path)
    assert "began again" not in again.stdout and first.stdout.startswith(again.stdout)

    # It names no seed, so a wrong one looks like a change of every claim, but destroys nothing.
    shutil.copy(RELEASED, path)
    command = *both, "--samples", 0, "--checkpoint", path
    assert "began again: qdc.cor2" in run(*command, "--seed", 1, "--time-limit", 0).stdout
    judged.clear()
    assert run(*command, "--jobs", 1).exit_code == 0 and "admissible_reply" not in judged


def test_a_changed_entry_restarts_and_no_work_is_lost(catalogue):
    def restarted(*claims, **options):
        catalogue[:] = [replace(entry("one", TRUE), claims=claims)]
        (result,) = eg.run_entries(catalogue, checkpoint="c.json", jobs=1, **options)
        return result.restarted, result.verdict.outcome, result.verdict.sampled

    other = TRUE.vary(function=lambda n: n < 100)
    assert restarted(TRUE, samples=8) == (False, "sampled", 8)
    assert restarted(other, TRUE) == (False, "sampled", 5 + 8)
    assert restarted(FALSE) == (True, "refuted", 0)
    assert restarted(TRUE)[1:] == ("sampled", 8)


def test_other_seeds_entries_and_claims_of_a_user_are_refused(catalogue):
    catalogue += [entry("one", TRUE), entry("two", TRUE)]
    eg.run_entries(catalogue[:1], checkpoint="c.json", jobs=1)
    stored = Path("c.json").read_bytes()
    for entries, seed, said in [
        (catalogue[:1], 1, "written with seed 0"),
        (catalogue[1:], 0, "another claim"),
        ([entry("one", FALSE)], 0, "another source"),
    ]:
        with pytest.raises(eg.InputError, match=said):
            eg.run_entries(entries, checkpoint="c.json", seed=seed, jobs=1)
        assert Path("c.json").read_bytes() == stored
