"""Plain tables and the values of other libraries in LaTeX."""

import numpy as np
import pytest
import sympy

from exactgame import to_latex

TABLE = "\\begin{tabular}{cc}\n$1$ & $-2$ \\\\[2pt]\n$3$ & $4$ \\\\[2pt]\n\\end{tabular}"


@pytest.mark.parametrize("kind", [list, np.array, sympy.Matrix, sympy.ImmutableMatrix])
def test_a_plain_table_is_a_table(kind):
    assert to_latex(kind([[1, -2], [3, 4]])) == TABLE


def test_pandas_keeps_its_labels():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"a_1": [-0.5], "b": [2]}, ["x"])
    assert to_latex(frame).splitlines()[1:3] == [
        r" & a\_1 & b \\ \hline",
        r"x & $-0.5$ & $2$ \\[2pt]",
    ]
    assert r"x & $2$ \\" in to_latex(frame["b"])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (sympy.Interval.Lopen(0, sympy.Rational(1, 2)), r"$\left(0, \frac{1}{2}\right]$"),
        (sympy.FiniteSet(1, 2), r"$\left\{1, 2\right\}$"),
        (sympy.S.EmptySet, r"$\emptyset$"),
        (sympy.S.Reals, r"$\mathbf{R}$"),
        (sympy.sqrt(2), r"$\sqrt{2}$"),
        (sympy.Symbol("50%"), r"$\mbox{\textit{50\%}}$"),
        (np.array([0.1], np.float32), "($0.1$)"),
        (-1e-16, r"$-1 \times 10^{-16}$"),
        (((0, 2), (1, 2)), "(($0$, $2$), ($1$, $2$))"),
    ],
)
def test_formulas(value, expected):
    assert to_latex(value) == expected
