"""Z3 reads each script, and its verdict is the statement's truth."""

import json
import random
import re
from itertools import pairwise

import pytest
import sympy
import z3
from click.testing import CliRunner
from sympy import Abs, And, Eq, Implies, Max, Rational

import exactgame as eg
import proofs_checks
from exactgame import symbolic as sym
from exactgame.certificates import bundle
from exactgame.cli.commands.convert import command

x, y = sympy.symbols("x y", real=True)
U, p = sym.unknowns("U", 2, 2), sym.unknowns("p", 2)


def answers(script):
    context = z3.Context()
    z3.parse_smt2_string(script.split("(reset)")[0], ctx=context)
    return z3.Z3_eval_smtlib2_string(context.ref(), "(reset)" + script).split()


@pytest.mark.parametrize(
    ("statement", "logic", "answer"),
    [
        (Max(x, y) >= (x + y) / 2, "QF_LRA", "unsat"),
        (Abs(x) > x - Rational(1, 3) * y, "QF_LRA", "sat"),
        (x**2 + y**2 >= 2 * x * y, "QF_NRA", "unsat"),
        (Implies(x > 0, 1 / x > 1), "QF_NRA", "sat"),
        (sym.exists([y], y > x), "LRA", "unsat"),
        (sym.exists([y], Eq(y**2, x)), "NRA", "sat"),
        (sympy.Symbol("b", positive=True) * 2 > x - Abs(x), "QF_LRA", "unsat"),
        (Implies(sym.admissible([[1, 0], [0, -1]], p), Eq(p[0], 1)), "QF_NRA", "unsat"),
        (Implies(sym.mixture(p), sym.admissible(U, p)), "QF_NRA", "sat"),
        (sym.value([[x, 0], [0, 0]]) <= 0, "QF_NRA", "unsat"),
    ],
    ids=range(10),
)
def test_logic_and_verdict(statement, logic, answer):
    script = eg.to_smtlib(statement)
    assert f"(set-logic {logic})" in script
    assert answers(script) == [answer]


def test_a_comment_names_the_form():
    script = eg.to_smtlib(Implies(sym.admissible(U, p), sym.admissible(U.T, p)))
    assert "admissible appears in its dual form, by linear programming duality." in script
    assert "admissible appears in its definition." in script


def test_names_stay_text():
    names = ["and", "Real", "true", "pi", "let", "w.0", "x|)\n(assert false)", "β", "beta"]
    symbols = [sympy.Symbol(name, real=True) for name in names]
    script = eg.to_smtlib(~And(*(a < b for a, b in pairwise(symbols))))
    assert script.count("\n(declare-const") == len(names)
    assert answers(script) == ["sat"]


def test_a_long_name_that_is_nearly_plain():
    name = "x" + "1" * 60 + "a"
    assert f"(declare-const ?{name} Real)" in eg.to_smtlib(sympy.Symbol(name, real=True) > 0)


def test_certificates_agree_with_z3(tmp_path):
    draw = random.Random(15)

    def bound():
        return draw.randint(1, 3) * x + Rational(draw.randint(-3, 3), 2) * y <= draw.randint(-2, 2)

    verdicts = [
        eg.prove(Implies(And(bound(), bound(), y >= 0, y <= 1), bound())) for _ in range(12)
    ]
    expected = ["unsat" if verdict else "sat" for verdict in verdicts]
    source, target = tmp_path / "proof.json", tmp_path / "statement.smt2"
    source.write_text(json.dumps(bundle(verdict.certificate for verdict in verdicts)))
    assert CliRunner().invoke(command, [str(source), str(target)]).exit_code == 0
    assert answers(target.read_text()) == expected
    assert re.findall(r"expect (\w+)", target.read_text()) == expected
    assert set(expected) == {"sat", "unsat"}


def test_refusals():
    with pytest.raises(eg.InputError, match="kind minimax has no export to SMT-LIB"):
        eg.to_smtlib(eg.minimax(eg.Game([[1, 0], [0, 1]])).certificate)
    with pytest.raises(eg.InputError, match="expected a SymPy Boolean"):
        eg.to_smtlib("x < 1")
    forged = json.loads(json.dumps(eg.prove(Max(x, y) >= x).certificate))
    forged["problem"]["statement"] = ["<", "x", "y"]
    with pytest.raises(proofs_checks.Rejected):
        eg.to_smtlib(forged)
