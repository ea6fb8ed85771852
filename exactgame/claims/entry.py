"""A statement from the literature, with the claims and proofs that check it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, TypeAlias, get_args

from exactgame.claims.claim import Claim
from exactgame.claims.search.conclusions import NO_WITNESS
from exactgame.errors import InputError
from exactgame.numbers import describe
from exactgame.records import Record
from exactgame.symbolic.proving.sized import Size, SizedTheorem
from exactgame.verdicts.verdict import Verdict, combine

Origin: TypeAlias = Literal["printed", "reading", "repair", "ours"]
Expected: TypeAlias = Literal["holds", "refuted"]


@dataclass(frozen=True, repr=False)
class Entry(Record):
    """The conjunction of `claims`, which are searched, and `proofs`, which are called.

    repaired_by: the id of the entry that states a true form of this one.
    proofs_suffice: the proofs cover the whole statement, and the claims only cross-check them.
    left: what the proofs do not cover, such as a limit or an induction on rounds.
    paper, section: where the statement, or the passage that prompted it, stands.
    origin: "printed" there, one "reading" of words that have others, a "repair" of another entry,
        or "ours", which the paper does not claim.
    expected: what is known of the statement. "holds" is met by a proof and by a search alike.
    Entries are compared by their words, since functions cannot be.
    """

    id: str
    statement: str
    hypotheses: str = ""
    claims: tuple[Claim, ...] = field(default=(), repr=False, compare=False)
    proofs: tuple[Callable[[], Verdict], ...] = field(default=(), repr=False, compare=False)
    repaired_by: str | None = None
    proofs_suffice: bool = field(default=False, repr=False)
    _: KW_ONLY
    left: str = ""
    paper: str = ""
    section: str = ""
    origin: Origin | None = None
    expected: Expected | None = None

    def __post_init__(self) -> None:
        for name, allowed in ("origin", get_args(Origin)), ("expected", get_args(Expected)):
            if (given := getattr(self, name)) not in (None, *allowed):
                remedy = f"use one of {', '.join(map(repr, allowed))}"
                raise InputError.at(f"{self.id}: {name}", f"{describe(given)} is unknown", remedy)
        if not self.claims and not self.proofs:
            raise InputError.at(self.id, "an entry needs a claim or a proof")
        if self.proofs_suffice and not self.proofs:
            raise InputError.at(self.id, "proofs_suffice needs a proof")
        if self.proofs_suffice and self.left:
            raise InputError.at(self.id, "proofs that suffice leave nothing", "drop one of the two")


@dataclass(frozen=True, repr=False)
class EntryResult(Record):
    """`parts` names each claim, then each proof, with its verdict. `verdict` combines them.

    full_search: every instance of the entry's default search was asked for.
    restarted: the checkpoint held work on an earlier form of the entry, which was done again.
    """

    entry: Entry
    parts: tuple[tuple[str, Verdict], ...]
    full_search: bool = field(default=True, repr=False, compare=False)
    restarted: bool = field(default=False, repr=False, compare=False)

    @property
    def verdict(self) -> Verdict:
        verdicts = [verdict for _, verdict in self.parts]
        whole = combine(verdicts)
        if whole and self.entry.proofs_suffice:
            proved = combine(verdicts[len(self.entry.claims) :])
            return replace(whole, outcome=proved.outcome, scope=proved.scope)
        return whole

    @property
    def sizes(self) -> tuple[tuple[str, tuple[Size, ...]], ...]:
        """The name and the sizes of each theorem that was proved at all of them."""
        proofs = zip(self.entry.proofs, self.parts[len(self.entry.claims) :])
        return tuple(
            (name, proof.sizes)
            for proof, (name, verdict) in proofs
            if isinstance(proof, SizedTheorem) and verdict
        )

    @property
    def unexpected(self) -> bool:
        """Whether the verdict contradicts `entry.expected`, so that the code is at fault.

        A counterexample counts however it was found. Finding nothing counts only after the full
        search, and running out of time never does.
        """
        expected, verdict = self.entry.expected, self.verdict
        if expected is None:
            return False
        if verdict.outcome == "refuted":
            return expected == "holds"
        if expected == "refuted" and verdict.outcome == "proved":
            return True
        found_nothing = any(
            part.outcome == "premise never met" or part.scope.startswith(NO_WITNESS)
            for _, part in self.parts
        )
        return self.full_search and (found_nothing or (expected == "refuted" and verdict.holds))

    @property
    def missed(self) -> bool:
        """Whether the statement is known to be false, and a lesser search did not show it."""
        return self.entry.expected == "refuted" and self.verdict.holds and not self.unexpected

    @property
    def erratum(self) -> bool:
        """Whether the paper prints the statement, and it was duly refuted."""
        refuted = self.verdict.outcome == "refuted" and not self.unexpected
        return refuted and self.entry.origin == "printed"
