"""Which proof of a search is handed out, and what it covers."""

from typing import TYPE_CHECKING, NamedTuple

from exactgame.certificates import Json
from exactgame.learning.exploration.proofs import ProofTooLarge
from exactgame.learning.exploration.results import Exploration, PropertyCheck

if TYPE_CHECKING:
    from exactgame.learning.worst_cases.result import WorstCase


class Coverage(NamedTuple):
    proof: Json | None
    words: str
    complete: bool = False


def coverage(result: "PropertyCheck | Exploration | WorstCase", complete: bool) -> Coverage:
    """The `complete` proof if it is wanted and can be had, and otherwise that of the witnesses."""
    why = "unless --certificate is given"
    if complete:
        why = "alone"
        try:
            if getattr(result, "reason", None) is None and (proof := result.complete_certificate):
                return Coverage(proof, f"The proof covers every history: {_covered(result)}.", True)
        except ProofTooLarge as refusal:
            why = f"alone: {refusal}"
    if (proof := result.certificate) is None:
        return Coverage(None, f"This rests on the search {why}.")
    shown = "The proof shows that each history given can be played."
    return Coverage(proof, f"{shown} The other findings rest on the search {why}.")


def _covered(result: "PropertyCheck | Exploration | WorstCase") -> str:
    if isinstance(result, Exploration):
        counted = "" if result.histories is None else "their numbers, and "
        return f"{counted}whether each event or absorption can occur, and how soon"
    if isinstance(result, PropertyCheck):
        return "whether the event can occur, and how soon"
    return "each round's value is attained, and none is worse"
