"""What notebooks show, and what the exports give."""

import shutil
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy

import exactgame as eg
from exactgame import spaces
from exactgame.display.escaping import latex_text, markdown_text
from exactgame.records import render

NAMES = {"row_labels": ["up", "down"], "column_labels": ["left", "mid", "right"]}
ZERO_SUM = eg.Game([[2, -1, 5], [-1, 1, "11/2"]], **NAMES)
BIMATRIX = eg.Game([[3, 0, 0], [0, 2, 0]], [[1, 0, -1], [0, 3, -1]], **NAMES)
PROGRAM = eg.Program(
    [3, 2], [{0: 1, 1: -2}], [None], [4], [0, 0], [None, 1], True, -5, ["a", "b"], ["wood"]
)


def page(value):
    return ElementTree.fromstring(value._repr_html_().replace("&nbsp;", " "))


def rows(value):
    return [["".join(cell.itertext()) for cell in row] for row in page(value).iter("tr")]


def test_a_game_is_a_labelled_table():
    assert rows(ZERO_SUM)[::2] == [["", "left", "mid", "right"], ["down", "-1", "1", "11/2"]]
    assert rows(BIMATRIX)[1] == ["up", "3, 1", "0, 0", "0, -1"]


def test_a_program_is_a_table_of_inequalities():
    assert rows(PROGRAM)[1:] == [
        ["maximise", "", "3 a + 2 b - 5", ""],
        ["wood", "", "a - 2 b", "4"],
        ["variable", "0", "a", ""],
        ["variable", "0", "b", "1"],
    ]


def test_results_speak_in_labels():
    assert dict(rows(eg.minimax(ZERO_SUM))) == {
        "value": "1/5",
        "row": "2/5 up + 3/5 down",
        "column": "2/5 left + 3/5 mid",
    }
    assert dict(rows(eg.security_levels(BIMATRIX).column))["row"] == "3/4 left + 1/4 mid"
    assert ["up", "left", "3", "1"] in [row[1:] for row in rows(eg.equilibria(BIMATRIX))]
    assert dict(rows(eg.solve_lp(PROGRAM)))["x"] == "a = 6, b = 1"
    opener = eg.FictitiousPlayer(0)
    assert rows(eg.play(BIMATRIX, opener, opener, 7))[1:] == [["(up, left)", "7"]]
    assert ["move", "mid"] in rows(eg.check_history(BIMATRIX, opener, opener, [(0, 1)]))


def test_a_long_number_is_rounded_and_marked():
    assert rows(eg.Matrix.of([["297/1438", Fraction(10**30 + 1, 3), 10**5000]])) == [
        ["297/1438 (≈0.206537)", "≈3.33333e+29", "≈1.00000e+5000"]
    ]


def test_a_label_stays_text():
    label = '</th><img src="x" onerror="f()">$1 & $2'
    shown = page(eg.Game([[1]], row_labels=[label], title=label))
    assert [cell.text for cell in shown.iter("th")][-1] == label
    assert not list(shown.iter("img")) and "mathjax_ignore" in shown.get("class")
    assert markdown_text("[a](b)|*c*\n") == r"\[a\](b)\|\*c\*\\n"
    assert latex_text(r"[5%] \a_b") == r"{[}5\%{]} \textbackslash{}a\_b"


def test_large_objects_are_abridged():
    game = eg.Game(np.arange(10_000).reshape(100, 100))
    table = rows(game)
    assert (len(table), len(table[0]), table[-1][0], table[-1][-1]) == (13, 13, "r100", "9999")
    history = eg.History([(k % 2, 0) for k in range(10_000)])
    assert repr(history).endswith(", ... 9,988 more))") and len(rows(history)) == 13
    assert render(history).count("((1, 0), 1)") == 5000
    assert len(repr(eg.linprog([1] * 1000))) < 100


def test_an_abridged_repr_does_not_make_two_spaces_alike():
    one, other = (eg.Program([0] * 40 + [k], [], [], [], [0] * 41, [1] * 41) for k in (1, 2))
    assert repr(spaces.one_of([one])) != repr(spaces.one_of([other]))


def test_showing_leaves_costly_parts_alone():
    M = eg.CredalSet.from_intervals(["1/80"] * 40, ["1/20"] * 40)  # over 10^10 vertices
    opener = eg.FictitiousPlayer(0)
    for value, costly in [
        (M, {"vertices"}),
        (eg.maximin([list(range(40)), [20] * 40], M), {"vertices", "admissible"}),
        (eg.play(ZERO_SUM, opener, opener, 1000), {"runs", "ties", "absorbed_from"}),
        (eg.equilibria(BIMATRIX), {"components", "_listed"}),
        (eg.solve_lp(PROGRAM), {"duals", "reduced_costs"}),
    ]:
        assert rows(value) and repr(value)
        assert costly.isdisjoint(vars(value))


def test_weighted_majority_prints_its_verdict():
    gains = [[1, 0], [0, 1]]
    assert repr(eg.weighted_majority(gains, "1/2", 1)).startswith("<the regret bound holds")
    assert repr(eg.weighted_majority(gains, "1/2", 1, target=2)).startswith("<the target fails")


def test_sympy_gets_rationals_and_matrices():
    A, solved = eg.to_sympy(ZERO_SUM)["A"], eg.to_sympy(eg.minimax(ZERO_SUM))
    assert sympy.Matrix([[2, -1, 5], [-1, 1, sympy.Rational(11, 2)]]) == A
    assert (solved["row"].T * A * solved["column"])[0] == solved["value"] == sympy.Rational(1, 5)
    assert list(eg.to_sympy(PROGRAM)["upper"]) == [sympy.oo, 1]


def test_numpy_gets_exact_arrays_or_floats():
    exact = eg.to_numpy(eg.minimax(ZERO_SUM))
    assert exact["row"] @ eg.to_numpy(ZERO_SUM.A) @ exact["column"] == Fraction(1, 5)
    rounded = eg.to_numpy(ZERO_SUM, dtype=float)["B"]
    assert rounded.dtype == float and rounded.tolist() == [[-2, 1, -5], [1, -1, -5.5]]
    program = eg.to_numpy(PROGRAM, dtype=float)
    assert (program["A"].tolist(), program["row_lower"].tolist()) == ([[1, -2]], [-np.inf])
    assert eg.to_numpy(eg.History([(0, 1), (0, 1), (1, 0)])).tolist() == [[0, 1, 2], [1, 0, 1]]


@pytest.mark.parametrize(
    ("value", "dtype", "message"),
    [
        ((Fraction(1, 2),), int, "use object"),
        (eg.Matrix.of([[10**400]]), float, "too large for a float"),
        ((Fraction(10**400, 3),), float, "too large for a float"),
        ("1/3", object, "cannot export"),
    ],
)
def test_a_bad_export_is_refused(value, dtype, message):
    with pytest.raises(eg.InputError, match=message):
        eg.to_numpy(value, dtype)


def test_latex_is_whole_and_exact():
    assert r"down & $-1$ & $1$ & $\frac{11}{2}$ \\" in eg.to_latex(ZERO_SUM)
    assert eg.to_latex(eg.Matrix.of([[7] * 30] * 30)).count("$7$") == 900
    assert eg.to_latex(10**5000) == f"$1{'0' * 5000}$"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_with_any_ascii_in_a_label(tmp_path):
    labels = [chr(code) * 2 + "x" for code in range(128)]
    game = eg.Game([[k] for k in range(128)], row_labels=labels)
    body = "\n\n".join(map(eg.to_latex, (game, eg.minimax(game), PROGRAM, eg.equilibria(BIMATRIX))))
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(source)
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-draftmode", "paper.tex"]
    run = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True)
    assert run.returncode == 0, run.stdout[-500:]


def test_a_small_job_loads_no_display_code():
    job = "import sys, exactgame as eg; print(eg.minimax(eg.Game([[1]])), *sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", job], text=True)
    assert printed.startswith("Minimax(") and "exactgame.display" not in printed
