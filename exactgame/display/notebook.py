"""The HTML that Jupyter shows: abridged, and with long numbers rounded and marked so."""

import textwrap
from fractions import Fraction

from exactgame.display.escaping import html_text
from exactgame.display.layout import Markup
from exactgame.numbers import approximate, is_long, numeral

_READABLE = 7  # characters of a fraction whose size is seen at a glance
_EXACT = 24  # digits of an integer that still fits a cell
_TOOLTIP_BITS = 1000  # about 300 digits; more would only swell the notebook's file
_LONGEST_LABEL = 60  # half a line, so that a label leaves room for its number
_CAPTION_LENGTH = 160  # two lines
_LONGEST_TEXT = 1000  # a paragraph

# Styles are inline because Jupyter strips style sheets from notebooks that it does not trust.
_CELL = 'style="text-align:{};vertical-align:top;padding:.2em .6em"'
_CAPTION = 'style="text-align:left;font-weight:bold;padding:.2em 0"'


class _Html(Markup):
    most = 12  # columns that fit the width of a notebook
    minus = "-"
    tie = "&nbsp;"

    def text(self, text: str) -> str:
        return html_text(_cut(text, _LONGEST_TEXT))

    def label(self, text: str) -> str:
        return f"<i>{html_text(_cut(text, _LONGEST_LABEL))}</i>"

    def number(self, number: Fraction | int) -> str:
        if number.numerator.bit_length() + number.denominator.bit_length() > _TOOLTIP_BITS:
            return f"≈{approximate(number)}"
        exact = numeral(number)
        if len(exact) > _EXACT or (number.denominator > 1 and is_long(number)):
            return f'<abbr title="{exact}">≈{approximate(number)}</abbr>'
        if number.denominator == 1 or len(exact) <= _READABLE:
            return exact
        return f"{exact}&nbsp;<small>(≈{approximate(number)})</small>"

    def table(
        self, caption: str, headings: list[str] | None, rows: list[list[str]], labelled_rows: bool
    ) -> str:
        is_list = headings is None and labelled_rows
        style = _CELL.format("left" if is_list else "right")

        def line(cells: list[str], leading: int) -> str:
            tags = ["th"] * leading + ["td"] * (len(cells) - leading)
            return f"<tr>{''.join(f'<{t} {style}>{c}</{t}>' for t, c in zip(tags, cells))}</tr>"

        # Whole words only, since a number cut short would read as another number.
        title = textwrap.shorten(caption, _CAPTION_LENGTH, placeholder=" …", break_long_words=False)
        top = f"<div {_CAPTION}>{html_text(title)}</div>" if caption else ""
        head = f"<thead>{line(headings, len(headings))}</thead>" if headings else ""
        body = "".join(line(row, labelled_rows) for row in rows)
        return f'{top}<table style="margin:0">{head}<tbody>{body}</tbody></table>'


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def to_html(value: object) -> str:
    """The classes keep MathJax from taking the text between two dollar signs for a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{_Html().of(value)}</div>'
