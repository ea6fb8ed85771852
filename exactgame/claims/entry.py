"""A statement from the literature, with the claims and proofs that check it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from exactgame.claims.claim import Claim
from exactgame.errors import InputError
from exactgame.records import Record
from exactgame.verdicts.verdict import Verdict, combine


@dataclass(frozen=True, repr=False)
class Entry(Record):
    """The conjunction of `claims`, which are searched, and `proofs`, which are called.

    repaired_by: the id of the entry that states a true form of this one.
    proofs_suffice: the proofs cover the whole statement, and the claims only cross-check them.
    Entries are compared by their words, since functions cannot be.
    """

    id: str
    statement: str
    hypotheses: str = ""
    claims: tuple[Claim, ...] = field(default=(), repr=False, compare=False)
    proofs: tuple[Callable[[], Verdict], ...] = field(default=(), repr=False, compare=False)
    repaired_by: str | None = None
    proofs_suffice: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        if not self.claims and not self.proofs:
            raise InputError.at(self.id, "an entry needs a claim or a proof")
        if self.proofs_suffice and not self.proofs:
            raise InputError.at(self.id, "proofs_suffice needs a proof")


@dataclass(frozen=True, repr=False)
class EntryResult(Record):
    """`parts` names each claim, then each proof, with its verdict. `verdict` combines them."""

    entry: Entry
    parts: tuple[tuple[str, Verdict], ...]

    @property
    def verdict(self) -> Verdict:
        verdicts = [verdict for _, verdict in self.parts]
        whole = combine(verdicts)
        if whole and self.entry.proofs_suffice:
            proved = combine(verdicts[len(self.entry.claims) :])
            return replace(whole, outcome=proved.outcome, scope=proved.scope)
        return whole
