"""Seeded changes to certificates: the checker never crashes, and never accepts a falsehood."""

import json
import random
from collections import Counter

import pytest

from proofs_checks import KINDS, Rejected, verify
from tests.fuzz.certificate_changes import damage, genuine, nudge
from tests.fuzz.certificate_truth import JUDGES, assert_true


@pytest.fixture(scope="module")
def seeds():
    return genuine(0)


def accepted_changes(seeds, rng, tries):
    """What is still proved after changes to a problem or a claim, and maybe to the evidence."""
    for certificate in seeds:
        text = json.dumps(certificate)
        seen = {text}
        for _ in range(tries):
            changed = json.loads(text)
            parts = [rng.choice(["problem", "problem", "claim"])]
            for part in parts + rng.sample(["problem", "claim", "evidence"], rng.randrange(2)):
                if changed[part]:
                    nudge(changed[part], rng.choice)
            if (again := json.dumps(changed)) in seen:
                continue
            seen.add(again)
            try:
                yield verify(changed)
            except Rejected:
                continue


def test_only_rejected_comes_out(seeds):
    rng, outcomes = random.Random(0), Counter()
    for certificate in seeds * 20:
        changed = json.loads(json.dumps(certificate))
        for _ in range(rng.randint(1, 3)):
            damage(changed, rng.choice(seeds), rng.choice)
        try:
            outcome, words = "accepted", verify(changed).statement
        except Rejected as reason:
            outcome, words = "rejected", str(reason)
        assert words.replace("\n", "").isprintable()
        outcomes[outcome] += 1
    assert outcomes["rejected"] > outcomes["accepted"] > 0


def test_whatever_is_accepted_is_true(seeds):
    assert JUDGES.keys() == {*KINDS, "bundle"}
    kinds = set()
    for proved in accepted_changes(seeds, random.Random(0), 25):
        assert_true(proved.problem, proved.claim)
        kinds.add(proved.kind)
    assert len(kinds) >= 12


def test_the_judge_notices_a_changed_problem(seeds):
    certificate = next(c for c in seeds if c["problem"]["kind"] == "minimax")
    with pytest.raises(AssertionError):
        assert_true({"kind": "minimax", "A": [["4", "-1"], ["0", "2"]]}, certificate["claim"])
