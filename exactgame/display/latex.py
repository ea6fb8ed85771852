"""LaTeX for a paper: whole, exact, and in need of no package."""

from fractions import Fraction
from typing import Any

from exactgame.display.escaping import latex_text
from exactgame.display.layout import Layout
from exactgame.numbers import numeral


class _Latex(Layout):
    minus = "$-$"
    tie = "~"

    def text(self, text: str) -> str:
        return latex_text(text)

    def label(self, text: str) -> str:
        return rf"\textit{{{latex_text(text)}}}"

    def number(self, number: Fraction | int) -> str:
        if number.denominator == 1:
            return f"${numeral(number)}$"
        top, bottom = numeral(abs(number.numerator)), numeral(number.denominator)
        return rf"${'-' * (number < 0)}\frac{{{top}}}{{{bottom}}}$"

    def table(
        self, caption: str, headings: list[str] | None, rows: list[list[str]], labelled_rows: bool
    ) -> str:
        """The caption is left to the author."""
        width = len(headings or rows[0]) - labelled_rows
        columns = "l|" * labelled_rows + ("l" if labelled_rows and not headings else "c") * width
        lines = [rf"\begin{{tabular}}{{{columns}}}"]
        if headings:
            lines.append(rf"{' & '.join(headings)} \\ \hline")
        # The space keeps the fractions of neighbouring rows apart.
        lines += [rf"{' & '.join(row)} \\[2pt]" for row in rows]
        return "\n".join([*lines, r"\end{tabular}"])


def to_latex(value: Any) -> str:
    r"""A game, a credal set, a program, a result or any part of one, for LaTeX's text mode.

    >>> print(to_latex((Fraction(-1, 3), 2)))
    ($-\frac{1}{3}$, $2$)
    """
    return _Latex().of(value)
