"""What `exactgame infer` says."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from exactgame.beliefs.chances.inference import WIDTH, Chance, Estimate, level_text
from exactgame.beliefs.chances.observations import Observations
from exactgame.beliefs.dirichlet.models import IDM
from exactgame.beliefs.sets.credal import CredalSet
from exactgame.certificates import Json
from exactgame.cli.arguments.beliefs import read_beliefs
from exactgame.cli.arguments.observations import sample_size
from exactgame.cli.output.report import Report
from exactgame.enclosures import Enclosure
from exactgame.errors import InputError
from exactgame.formats.text.names import Names
from exactgame.formats.wording import aligned
from exactgame.numbers import describe, is_long, numeral, rounded, shown_digits

Event: TypeAlias = frozenset[str]

_GUARD_DIGITS = 2


class Row(NamedTuple):
    group: str | None
    event: str
    count_: int
    chance: Chance

    @property
    def name(self) -> str:
        return self.event if self.group is None else f"{self.group}: {self.event}"


class Comparison(NamedTuple):
    """Of two events or, on one `event`, of two groups."""

    one: str
    other: str
    event: str | None
    lower: Enclosure
    upper: Enclosure


@dataclass(frozen=True)
class Inference:
    """A sample for each group. Without groups there is one, under the key None.

    The `prior` is None if it is vacuous. Then a chance depends only on its event's count, and no
    credal set, whose size is quadratic in the categories, is needed.
    """

    seen: Observations
    strength: Fraction
    samples: Mapping[str | None, Observations]
    prior: IDM | None

    @classmethod
    def of(
        cls, seen: Observations, joint: bool, strength: Fraction, belief_file: str | None
    ) -> "Inference":
        samples: dict[Any, Observations] = {None: seen}
        if seen.rows is not None and not joint:
            samples = seen.by_row()
        categories = next(iter(samples.values())).categories
        if len(categories) == 1:
            raise InputError(
                f"only {describe(categories[0])} was observed",
                "list what else is possible with --categories",
            )
        if belief_file is None:
            return cls(seen, strength, samples, None)
        means = read_beliefs(belief_file, Names(categories, "category"))
        return cls(seen, strength, samples, IDM(strength, means, labels=categories))

    @property
    def categories(self) -> tuple[str, ...]:
        return next(iter(self.samples.values())).categories

    def event(self, text: str, names: Names, place: str) -> Event:
        """One category or, in a joint model, a whole row or column."""
        rows = self.seen.rows
        if rows is None or None not in self.samples or names.find(text) is not None:
            return frozenset([names.choose(text, place)])
        margins = [*rows, *self.seen.columns]
        index = Names(margins, "row or column").index(text, place)
        if margins.count(margins[index]) > 1:
            raise InputError.at(
                place, f"{describe(text)} is a row and a column", 'list cells, as "row, column"'
            )
        return self.seen.event(**{"row" if index < len(rows) else "column": margins[index]})

    def chances(self, events: Mapping[str, Event]) -> list[Row]:
        """Of the events or, if there are none, of each category."""
        return [row for group in self.samples for row in self._rows(group, events)]

    def _rows(self, group: str | None, events: Mapping[str, Event]) -> Iterator[Row]:
        sample = self.samples[group]
        counts, beta = sample.to_dict(), self.strength + sample.total
        events = events or {label: frozenset([label]) for label in counts}
        for name, event in events.items():
            count = sum(map(counts.__getitem__, event))
            least, most = self._prior_weights(event)
            yield Row(
                group, name, count, Chance(beta, (count + least) / beta, (count + most) / beta)
            )

    def _prior_weights(self, event: Event) -> tuple[Fraction, Fraction]:
        """The least and the most of its strength that a prior gives to the event."""
        if self.prior is None:
            return self.strength * (len(event) == len(self.categories)), self.strength
        return self.strength * self.prior.lower(event), self.strength * self.prior.upper(event)

    def _within(self, one: Event, other: Event) -> tuple[Enclosure, Enclosure]:
        sample = self.samples[None]
        if self.prior is not None:
            model = self.prior.observe(sample)
        else:  # a vacuous model says the same of any grouping of its categories
            part = {c: f"{c in one} {c in other}" for c in sample.categories}
            counts = dict.fromkeys(part.values(), 0)
            for category, count in sample.to_dict().items():
                counts[part[category]] += count
            model = IDM(self.strength, CredalSet.vacuous(list(counts))).update(counts)
            one, other = (frozenset(map(part.__getitem__, event)) for event in (one, other))
        return model.lower_exceedance(one, other), model.upper_exceedance(one, other)

    def compare(
        self, one: str, other: str, events: Mapping[str, Event], read: Callable[[str, str], Event]
    ) -> Iterator[Comparison]:
        if None in self.samples:
            lower, upper = self._within(read(one, "--compare"), read(other, "--compare"))
            yield Comparison(one, other, None, lower, upper)
            return
        groups = Names(self.seen.rows or (), "group")
        one, other = groups.choose(one, "--compare"), groups.choose(other, "--compare")
        if one == other:
            raise InputError.at("--compare", "name two different groups")
        for first, second in zip(self._rows(one, events), self._rows(other, events)):
            lower, upper = (first.chance.exceeds(second.chance, side) for side in (False, True))
            yield Comparison(one, other, first.event, lower, upper)

    def report(
        self, rows: Sequence[Row], compared: Sequence[Comparison], level: Fraction, notes: list[str]
    ) -> Report:
        estimates = [row.chance.estimate(level) for row in rows]
        data = {
            "status": "complete",
            "observations": self.seen.total,
            "strength": self.strength,
            "level": level,
            "estimates": list(map(_estimate_data, rows, estimates)),
            "comparisons": [
                c._asdict() | {"lower": _ends(c.lower), "upper": _ends(c.upper)} for c in compared
            ],
            "notes": notes,
        }
        table = [["", "Count", "Lower", "Upper", f"{level_text(level)} credible interval"]]
        # Fractions among decimals are hard to compare.
        long = any(is_long(e.lower) or is_long(e.upper) for e in estimates)
        for row, (*ends, interval) in zip(rows, estimates):
            shown = [rounded(end) if long and 0 < end < 1 else numeral(end) for end in ends]
            table.append([row.name, f"{row.count_:,}", *shown, _outward(*interval)])
        grouped = "" if None in self.samples else " Each group has a model of its own."
        lines = [sample_size(self.seen.total, self.strength) + grouped, *notes, ""]
        lines += aligned(table)
        if compared:
            lines += ["", *map(_sentence, compared)]
        return Report(lines, data)

    def picture(self, rows: Sequence[Row], level: Fraction) -> Any:
        from exactgame.plots.intervals import plot_chances

        return plot_chances([(row.name, row.chance) for row in rows], level)


def _estimate_data(row: Row, estimate: Estimate) -> Json:
    return {
        "group": row.group,
        "event": row.event,
        "count": row.count_,
        "lower": estimate.lower,
        "upper": estimate.upper,
        "interval": list(map(_ends, estimate.interval)),
    }


def _ends(number: Enclosure) -> Json:
    return {"lower": number.lower, "upper": number.upper}


def _sentence(compared: Comparison) -> str:
    one, other, event, lower, upper = compared
    claim = f"{one} has a greater chance than {other}"
    if event is not None:
        claim = f"{event} has a greater chance in {one} than in {other}"
    return f"The probability that {claim}: {_outward(lower, upper)}."


def _outward(low: Enclosure, high: Enclosure) -> str:
    """Rounding only widens the interval, so what is printed still holds."""
    return f"{_end(low, ROUND_FLOOR)} to {_end(high, ROUND_CEILING)}"


def _end(number: Enclosure, rounding: str) -> str:
    digits = shown_digits()
    needed = number.lower / 10 ** (digits + _GUARD_DIGITS)
    if 0 < needed < number.width <= WIDTH:  # a wider one was searched for, which is slow
        number = number.refined(needed)
    end = number.lower if rounding == ROUND_FLOOR else number.upper
    decimal = Context(digits, rounding).divide(end.numerator, end.denominator)
    if number.exact and decimal == end:
        return f"{decimal:g}"
    if number.exact and not is_long(end):
        return f"{numeral(end)} (~{decimal:g})"
    return f"{decimal:g}" if end in (0, 1) else f"~{decimal:g}"
