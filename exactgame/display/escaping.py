"""Users' text as plain text: on a terminal, in HTML, in Markdown and in LaTeX."""

import re

# Control characters, line separators, the marks that reorder the text around them, and the
# surrogates that no encoding can write.
_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_MARKDOWN = r"[\\`*_\[\]<>|&~$#@]|:(?=//)|(?<=www)\."
_LATEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        # Braces keep these from forming a ligature, or from being an argument of a line break.
        **{joining: f"{{{joining}}}" for joining in "[]*-',"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
    }
)


def visible(text: str) -> str:
    r"""One line, in which whatever could steer a terminal is spelt out.

    >>> print(visible("caf\xe9\x1b[2J\n"))
    café\x1b[2J\n
    """
    if text.isprintable():
        return text
    return re.sub(_CONTROL, lambda found: ascii(found[0])[1:-1], text)


def html_text(text: str) -> str:
    """Fit for an element or for a quoted attribute."""
    from html import escape

    return escape(visible(text))


def markdown_text(text: str) -> str:
    """Fit for a table's cell, a heading, or a paragraph after its first word."""
    return re.sub(_MARKDOWN, r"\\\g<0>", visible(text))


def latex_text(text: str) -> str:
    """Fit for text mode. It needs no package."""
    return visible(text).translate(_LATEX)
