"""LaTeX for a paper: whole, exact, and in need of no package."""

import re
from fractions import Fraction
from typing import Any

from exactgame.display.escaping import latex_text
from exactgame.display.layout import Markup
from exactgame.numbers import numeral

# SymPy writes these commands of the AMS packages. LaTeX itself has the others.
_WITHOUT_PACKAGES = {r"\mathbb": r"\mathbf", r"\operatorname": r"\mathrm", r"\text": r"\mbox"}


class _Latex(Markup):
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

    def decimal(self, text: str) -> str:
        if found := re.fullmatch(r"(-?[\d.]+)(?:[eE]([+-]?\d+))?", text):
            power = rf" \times 10^{{{int(found[2])}}}" if found[2] else ""
            return f"${found[1]}{power}$"
        return {"inf": r"$\infty$", "-inf": r"$-\infty$"}.get(text) or self.text(text)

    def formula(self, expression: Any) -> str:
        import sympy

        # SymPy would copy any name into the formula as it stands.
        names = {
            symbol: rf"\mbox{{{self.label(symbol.name)}}}"
            for symbol in expression.atoms(sympy.Symbol)
            if not re.fullmatch(r"[A-Za-z0-9]+(_[A-Za-z0-9]+)*", symbol.name)
        }
        written = sympy.latex(expression, symbol_names=names)
        for command, plain in _WITHOUT_PACKAGES.items():
            written = written.replace(f"{command}{{", f"{plain}{{")
        return f"${written}$"

    def table(
        self, caption: str, headings: list[str] | None, rows: list[list[str]], labelled_rows: bool
    ) -> str:
        """The caption is left to the author."""
        if not (headings or rows):
            return "()"
        width = len(headings or rows[0]) - labelled_rows
        is_list = labelled_rows and not headings
        columns = ("l|" if labelled_rows else "") + ("l" if is_list else "c") * width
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
