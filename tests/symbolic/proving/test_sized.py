import json
import pickle

import pytest
import sympy
from click.testing import CliRunner

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.cli.commands.prove import command


@eg.theorem(sizes=[2, 3])
def some_weight_is_a_third(n):
    p = sym.unknowns("p", n)
    return sympy.Implies(sym.mixture(p), 3 * sympy.Max(*p) >= 1)


def test_the_verdict_names_its_sizes_and_holds_their_certificates():
    verdict = pickle.loads(pickle.dumps(some_weight_is_a_third))()
    assert str(verdict) == "proved: some_weight_is_a_third at 2, 3"
    assert len(proofs_checks.verify(verdict.certificate).claim["parts"]) == 2


def test_the_weakest_size_decides():
    verdict = some_weight_is_a_third.vary(sizes="2,4,3")()
    assert verdict.outcome == "refuted" and verdict.scope.endswith("at 4; proved at 2")
    assert 3 * max(verdict.counterexample.instance.values()) < 1


def test_a_statement_that_sympy_evaluated_is_pointed_out():
    x = sympy.Symbol("x", real=True)
    verdict = eg.theorem(sizes=[1, 2])(lambda n: sympy.Implies(n < 2, abs(x) >= x - n))()
    assert verdict and verdict.scope.endswith("if a premise is false, at 2)")


def test_it_is_undecided_when_time_is_up():
    with eg.time_limit(0):
        assert some_weight_is_a_third().outcome == "undecided"


def test_it_is_a_proof_of_an_entry():
    [result] = eg.run_entries([eg.Entry("third", "", proofs=(some_weight_is_a_third,))], jobs=1)
    assert result.parts[0][0] == "some_weight_is_a_third" and result.verdict.certificate


@pytest.mark.parametrize("sizes", ["2x2", "two", [], [1.5], [-1], None])
def test_bad_sizes_are_refused(sizes):
    with pytest.raises(eg.InputError, match="sizes"):
        some_weight_is_a_third.vary(sizes=sizes)


def test_a_theorem_that_was_not_called_passes_no_test():
    with pytest.raises(eg.InputError, match="call it"):
        bool(some_weight_is_a_third)


SOURCE = """import sympy, exactgame as eg
@eg.theorem(sizes=[1, 2])
def small(n):
    print("noise")
    x = sympy.Symbol("x", real=True)
    return sympy.Implies(x > 2, x > [0, 1, 2, 3][n])
"""


def test_the_command_reports_and_saves(tmp_path):
    file, saved = tmp_path / "small.py", tmp_path / "proof.json"
    file.write_text(SOURCE)
    for options, status in ([], 0), (["--sizes", "3"], 1):
        arguments = [str(file), "--json", "--certificate", str(saved), *options]
        result = CliRunner().invoke(command, arguments)
        [reported] = json.loads(result.stdout)["theorems"]
        assert (result.exit_code, reported["holds"]) == (status, not status)
        assert proofs_checks.verify_file(saved).kind == ("theorem" if status else "bundle")
    error = CliRunner().invoke(command, [str(file), "--sizes", "4"]).exception
    assert isinstance(error, eg.InputError) and "line 6: IndexError" in str(error)
