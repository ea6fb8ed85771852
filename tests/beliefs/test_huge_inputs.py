"""FLINT ends the process when memory runs out, so these run in a child with a 2 GB cap."""

import os
import subprocess
import sys

import pytest

SETUP = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
from fractions import Fraction
import sympy
import exactgame as eg
q = sympy.symbols("q:3", positive=True)
model = eg.IDM(1, eg.CredalSet.vacuous(3))
def tower(base):
    for _ in range(6):
        base = sympy.Pow(base, 100, evaluate=False)
    return base
def many(n):
    x = sympy.symbols(f"x:{n}")
    return eg.IDM(1, eg.CredalSet.vacuous(n)), x
"""
REFUSED = {
    "tower": "model.lower_expectation(tower(sympy.Integer(3)), q)",
    "long coefficient": "model.lower_expectation((10**20000 * q[0] + q[1] + 1) ** 100, q)",
    "long strength": "eg.IDM(10**20000, model.credal_set).lower_expectation((q[0]*q[1])**50, q)",
    "long mean": "eg.PDM(1, [t := Fraction(1, 7**10**5), t, 1-2*t]).expectation(q[0]**100, q)",
    "many variables": "m, x = many(6000); m.lower_expectation(sympy.Add(*x, evaluate=False), x)",
    "wide product": "m, x = many(450); m.lower_expectation(sympy.Add(*x) ** 2, x)",
    "tiny likelihood": "t = Fraction(1, 10**90); eg.IDM(10**99, eg.CredalSet.from_intervals("
    "[t, 0], [2 * t, 1])).upper_likelihood([100000, 0])",
    "wide face": "eg.optimal_strategies(eg.Game([[k, -k] for k in range(-6000, 6000)]))",
}


def run(code):
    pytest.importorskip("resource")
    if sys.platform != "linux":
        pytest.skip("only Linux enforces the cap")
    return subprocess.run(
        [sys.executable, "-c", SETUP + code],
        capture_output=True,
        text=True,
        timeout=60,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        check=False,
    )


def test_work_that_would_exhaust_memory_is_refused():
    child = run(f"""
for name, code in {REFUSED!r}.items():
    try:
        exec(code)
    except eg.InputError as error:
        assert "limit" in str(error)
        print(name)
assert "undecided" in str(eg.prove(eg.at_most(0, tower(sympy.Integer(3)))))
""")
    assert child.returncode == 0, child.stderr
    assert child.stdout.splitlines() == list(REFUSED)
