"""The maximal supports of best replies, with the case split that shows the list complete."""

from collections.abc import Sequence
from typing import Literal

from exactgame.beliefs.outlook import Beaten, Outlook, Witness
from exactgame.games.admissibility import Dominated

Support = tuple[int, ...]
Step = tuple[Literal["split", "within", "refused"], int]


class SupportSearch:
    """Decide for one row after another whether a support holds it, trying "it does" first.

    Subsets of a support are supports. So a set reached with no row left to decide is maximal
    unless it lies within one found before: a larger one would have come up in an earlier branch.
    """

    def __init__(self, outlook: Outlook, pure: Sequence[int], admissible: bool) -> None:
        self.found: dict[Support, Witness] = {}
        self.refusals: list[Beaten | Dominated] = []
        self.steps: list[Step] = []
        self._outlook = outlook
        self._admissible = admissible
        self._verdicts: dict[Support, Witness | int] = {}
        self._holding: dict[int, set[int]] = {row: set() for row in pure}
        self._search(tuple(pure))

    def _search(self, pure: Support) -> None:
        pending: list[tuple[Support, int]] = [((), 0)]
        while pending:
            held, decided = pending.pop()
            if (number := self._found_around(held + pure[decided:])) is not None:
                self.steps.append(("within", number))
            elif held and isinstance(verdict := self._verdict(held), int):
                self.steps.append(("refused", verdict))
            elif decided < len(pure):
                self.steps.append(("split", pure[decided]))
                pending += [(held, decided + 1), ((*held, pure[decided]), decided + 1)]
            else:
                self._record(held)

    def _record(self, support: Support) -> None:
        witness = self._verdict(support)
        assert isinstance(witness, Witness)
        self.steps.append(("within", len(self.found)))
        for row in support:
            self._holding[row].add(len(self.found))
        self.found[support] = witness

    def _found_around(self, rows: Support) -> int | None:
        """The number of a support, among those found, that holds all these rows."""
        numbers = self._holding[rows[0]] if rows else set(range(len(self.found)))
        for row in rows:
            if not (numbers := numbers & self._holding[row]):
                return None
        return min(numbers, default=None)

    def _verdict(self, rows: Support) -> Witness | int:
        """A witness, or the number of a refusal. One refused pair settles many sets."""
        if rows not in self._verdicts:
            for row in rows[:-1] if len(rows) > 2 else ():
                if isinstance(pair := self._verdict((row, rows[-1])), int):
                    return pair
            reply = self._outlook.reply(rows, self._admissible)
            if isinstance(reply, Witness):
                self._verdicts[rows] = reply
            else:
                self._verdicts[rows] = len(self.refusals)
                self.refusals.append(reply)
        return self._verdicts[rows]
