"""What can honestly be said of a claim, and the instance that settles it."""

import textwrap
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, Literal, TypeAlias

from exactgame.certificates import Json, bundle
from exactgame.display.escaping import visible
from exactgame.errors import InputError
from exactgame.frozen import FrozenDict
from exactgame.records import Record
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.instances import Instance, show_instance

Outcome: TypeAlias = Literal[
    "proved", "exhaustive", "sampled", "premise never met", "undecided", "refuted"
]

_WIDTH = 100  # a scope lists whole spaces, which can take hundreds of characters

# From the best news to the worst. A conjunction has the outcome of its worst part.
HEADLINES: Final[dict[Outcome, str]] = {
    "proved": "proved",
    "exhaustive": "holds on every instance of a finite space",
    "sampled": "no counterexample found",
    "premise never met": "premise never met",
    "undecided": "undecided",
    "refuted": "refuted",
}


@dataclass(frozen=True, repr=False)
class Counterexample(Record):
    """An instance that settles a claim: against it, or for it if the claim is one of existence."""

    instance: Instance
    evidence: Evidence
    _certificate: Json | None = None  # of the results in the evidence
    _decisive: Json | None = None  # of the statement itself, at the instance

    def __post_init__(self) -> None:
        vars(self).update(
            instance=FrozenDict(self.instance),
            _certificate=deepcopy(self._certificate),
            _decisive=deepcopy(self._decisive),
        )

    @property
    def certificate(self) -> Json | None:
        """That of the statement if `certified`, or else that of the evidence, if it has one."""
        return deepcopy(self._decisive or self._certificate)

    @property
    def certified(self) -> bool:
        """Whether the checker has evaluated the statement itself, and not just some results."""
        return self._decisive is not None

    @property
    def backing(self) -> str:
        """What the certificate covers, in the words of every report."""
        if self.certified:
            return "certified"
        return "its parts are certified" if self._certificate else "no certificate"

    @cached_property
    def study(self) -> str | None:
        """The text of a study that `exactgame check` replays; None if no check fits the values."""
        from exactgame.verdicts.replay import replay_study

        return replay_study(self.instance, self.evidence, self._certificate)

    def __str__(self) -> str:
        note = f"\n  {self.evidence.note}" if self.evidence.note else ""
        return "\n".join(map(visible, (show_instance(self.instance) + note).split("\n")))


@dataclass(frozen=True, repr=False)
class Verdict(Record):
    """One of six outcomes. True exactly when it is "proved", "exhaustive" or "sampled".

    scope: in words, what the outcome covers; for "undecided", what stopped the job.
    tried, premise_met: the numbers of distinct instances examined, and of those that met the
        premise. `sampled` of the latter were drawn, and the others listed.
    undecided: the instances on which the claim or its premise gave no answer.
    witness: the instance that proves a claim of existence.
    assumed: the laws that a proof uses and that no certificate covers.
    """

    outcome: Outcome
    scope: str
    tried: int = 0
    premise_met: int = 0
    counterexample: Counterexample | None = None
    witness: Counterexample | None = None
    sampled: int = 0
    undecided: int = 0
    assumed: tuple[str, ...] = ()
    _proofs: tuple[Json, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.outcome not in HEADLINES:
            raise InputError.at("outcome", f"expected one of {', '.join(map(repr, HEADLINES))}")

    def __bool__(self) -> bool:
        return self.holds

    @property
    def holds(self) -> bool:
        return self.outcome in ("proved", "exhaustive", "sampled")

    @property
    def certificate(self) -> Json | None:
        """That of the counterexample, or else those of the witness and the proofs, as one."""
        found = self.counterexample or self.witness
        parts = [whole] if found and (whole := found.certificate) else []
        if self:
            parts += deepcopy(self._proofs)
        return bundle(parts) if len(parts) > 1 else next(iter(parts), None)

    @property
    def headline(self) -> str:
        """The outcome in a few words."""
        if self.outcome == "sampled" and self.sampled:
            return f"no counterexample in {self.sampled:,} sample{'s' * (self.sampled != 1)}"
        by_witness = self and self.witness and not self._proofs
        return "proved by a witness" if by_witness else HEADLINES[self.outcome]

    def __str__(self) -> str:
        lines = textwrap.wrap(
            visible(self._sentence()),
            _WIDTH,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        if self.assumed:
            lines += textwrap.wrap(f"not certified: {'; '.join(self.assumed)}", _WIDTH)
        if self.tried:
            lines.append(f"instances: {self.tried:,} tried, {self.premise_met:,} met the premise")
        if self.undecided:
            lines[-1] += f", {self.undecided:,} undecided"
        for title, found in ("counterexample", self.counterexample), ("witness", self.witness):
            if found and str(found):
                lines.append(f"{title}:\n{found}")
        return "\n".join(lines)

    def _sentence(self) -> str:
        return f"{self.headline}: {self.scope}"


def combine(parts: Sequence[Verdict]) -> Verdict:
    """The verdict on a conjunction: no stronger than its weakest part, with the counts of all."""
    worst = max(parts, key=lambda part: list(HEADLINES).index(part.outcome))
    deciding = parts if worst else [worst]
    return Verdict(
        worst.outcome,
        "; ".join(dict.fromkeys(part.scope for part in deciding)),
        tried=sum(part.tried for part in parts),
        premise_met=sum(part.premise_met for part in parts),
        counterexample=worst.counterexample,
        witness=next((part.witness for part in deciding if part.witness), None),
        sampled=sum(part.sampled for part in parts),
        undecided=sum(part.undecided for part in parts),
        assumed=tuple(dict.fromkeys(law for part in deciding for law in part.assumed)),
        _proofs=tuple(proof for part in deciding for proof in part._proofs),
    )
