"""What the tests share: stored cases, and ways to verify and to forge a certificate."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import proofs_checks


def cases(file, kind):
    """The stored cases of one kind, as parameters `given, expected`."""
    stored = json.loads((Path(__file__).parent / "cases" / f"{file}.json").read_text())
    return [
        pytest.param(case["input"], case["expected"], id=case["id"])
        for case in stored["cases"]
        if case["kind"] == kind
    ]


def exact(nested):
    """Nested lists of numerals as nested tuples of fractions."""
    return tuple(map(exact, nested)) if isinstance(nested, list) else Fraction(nested)


def verified(result):
    """What the checker proves from a result's certificate, after a trip through JSON."""
    return proofs_checks.verify(json.loads(json.dumps(result.certificate)))


def assert_rejected(certificate, changes, message):
    """The certificate is accepted, and rejected once fields such as "claim.row.0" are changed."""
    forged = json.loads(json.dumps(certificate))
    proofs_checks.verify(forged)
    for path, value in changes.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        node = forged
        for key in parents:
            node = node[key]
        node[last] = value
    with pytest.raises(proofs_checks.Rejected, match=message):
        proofs_checks.verify(forged)
