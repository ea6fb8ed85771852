"""Learners and their counts in words, for `play` and `explore`."""

from collections.abc import Iterator, Sequence

from exactgame.beliefs.dirichlet import PDM
from exactgame.learning.general import GeneralLearner
from exactgame.learning.learner import AnyLearner, FictitiousPlayer, Scripted
from exactgame.numbers import approximate, numeral


def learner_text(learner: AnyLearner, labels: Sequence[str]) -> str:
    if isinstance(learner, FictitiousPlayer):
        return f"fictitious play, opening with {labels[learner.opening]}"
    if isinstance(learner, Scripted):
        return f"a script of {plural(sum(length for _, length in learner.runs), 'round')}"
    unfiltered = "" if learner.admissible else ", not held to admissible strategies"
    if isinstance(learner, GeneralLearner):
        return f"{learner.rule} under a table of assessments{unfiltered}"
    kind = "a PDM" if isinstance(learner.model, PDM) else f"{learner.rule} under an IDM"
    return f"{kind} of strength {numeral(learner.model.beta)}{unfiltered}"


def aligned(lines: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name on the left, then numbers."""
    widths = [max(map(len, column)) for column in zip(*lines)]
    for name, *numbers in lines:
        yield "  ".join(["", name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])]).rstrip()


def count_text(number: int) -> str:
    """Exact if it is short or a power of ten."""
    if number < 10**15:
        return f"{number:,}"
    digits = numeral(number)
    return f"10^{len(digits) - 1}" if digits.rstrip("0") == "1" else f"~{approximate(number)}"


def plural(number: int, noun: str) -> str:
    return f"{count_text(number)} {noun}{'s' * (number != 1)}"
