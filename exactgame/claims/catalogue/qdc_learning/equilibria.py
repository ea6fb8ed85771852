"""Quaeghebeur and de Cooman, Section 5.1: equilibria."""

from collections.abc import Iterator
from typing import Any

from exactgame import spaces
from exactgame.beliefs.replies.maximin import maximin
from exactgame.claims.catalogue import false_statements
from exactgame.claims.catalogue.papers import qdc
from exactgame.claims.catalogue.qdc_decisions.definitions import is_admissible, is_best_reply
from exactgame.claims.catalogue.qdc_learning.proofs import equilibria as proofs
from exactgame.claims.catalogue.qdc_learning.spaces import GAMES, ZERO_SUM
from exactgame.claims.claim import claim
from exactgame.claims.entry import Entry
from exactgame.games.dominance.admissibility import check_admissible
from exactgame.games.game import Game
from exactgame.games.nash.equilibria import equilibria
from exactgame.games.nash.equilibrium import check_equilibrium
from exactgame.learning.histories.history import Profile
from exactgame.lp.linprog import linprog
from exactgame.lp.results import Infeasible, ProgramOutcome
from exactgame.numbers import Vector
from exactgame.verdicts.evidence import Evidence


def _mutually_best(game: Game, p: Vector, q: Vector) -> bool:
    return is_best_reply(game.A, p, q) and is_best_reply(game.own_payoffs("column"), q, p)


@claim(game=GAMES, p=spaces.strategies("row"), q=spaces.strategies("column"))
def equilibrium_is_mutual_best_reply(
    game: Game, p: Vector, q: Vector, condition: Any = _mutually_best
) -> Evidence:
    """No player gains by deviating exactly when each strategy is a best reply to the other."""
    # Few profiles are equilibria, so the game's own are tried as well.
    for row, column in [(p, q), *((e.row, e.column) for e in equilibria(game))]:
        checked = check_equilibrium(game, row, column)
        if checked.holds != condition(game, row, column):
            return Evidence(False, checked)
    return Evidence(True)


def _only_best_replies(game: Game, p: Vector, q: Vector) -> bool:
    """Whether (p, q) is all of BR(p, q). A best reply to q is a maximin strategy on {q}."""
    sides = ((game.A, p, q), (game.own_payoffs("column"), q, p))
    return all(maximin(U, [other]).vertices == (own,) for U, own, other in sides)


def _strict_equilibria(game: Game) -> list[Any]:
    return [found for found in equilibria(game) if found.strict]


@claim(game=GAMES, premise=lambda game: bool(_strict_equilibria(game)))
def strict_equilibria_are_pure(game: Game, strict: Any = _only_best_replies) -> Evidence:
    """An equilibrium that is the only best reply to itself is pure."""
    for found in equilibria(game):
        if strict(game, found.row, found.column) and not max(found.row) == max(found.column) == 1:
            return Evidence(False, found)
    return Evidence(True)


_CELLS = ((0, 0), (0, 1), (1, 0), (1, 1))


def _prefers(side: int, better: Profile, worse: Profile) -> list[int]:
    """The coefficients, on the cells of A and then of B, of what a player loses by `worse`."""
    return [
        (owner == side) * ((cell == better) - (cell == worse))
        for owner in (0, 1)
        for cell in _CELLS
    ]


def _strictness(profile: Profile, competitive: bool) -> Iterator[list[int]]:
    """The differences that are positive if the profile is a strict equilibrium."""
    row, column = profile
    for side, deviation in enumerate([(1 - row, column), (row, 1 - column)]):
        yield _prefers(side, profile, deviation)
        if competitive:
            yield _prefers(1 - side, deviation, profile)


def _payoffs_with_strict(profiles: tuple[Profile, Profile], competitive: bool) -> ProgramOutcome:
    """Payoffs can be scaled, so a positive difference may be taken to be at least 1."""
    differences = [row for profile in profiles for row in _strictness(profile, competitive)]
    losses = [[-entry for entry in row] for row in differences]
    return linprog([0] * 2 * len(_CELLS), losses, [-1] * len(losses), bounds=(None, None))


@claim(strictly_competitive=spaces.one_of([True]), samples=0)
def two_strict_equilibria_are_possible(strictly_competitive: bool) -> Evidence:
    """The inequalities that two strict equilibria put on the payoffs have a solution."""
    placings = [_payoffs_with_strict((_CELLS[0], s), strictly_competitive) for s in _CELLS[1:]]
    if not all(isinstance(outcome, Infeasible) for outcome in placings):
        return Evidence(True, *placings)
    return Evidence(
        False,
        *placings,
        note="Two strict equilibria of a game of any size stay strict in a 2x2 part that holds "
        "both. They share a row, a column or neither. In each case the inequalities on that part "
        "have no solution, as the certificate proves; so no game at all has two.",
    )


@claim(game=spaces.games(zero_sum=False), exists=True)
def several_strict_equilibria(game: Game) -> Evidence:
    """Some game has two strict equilibria."""
    found = _strict_equilibria(game)
    return Evidence(len(found) > 1, *found)


@claim(game=ZERO_SUM, exists=True)
def several_zero_sum_equilibria(game: Game) -> Evidence:
    """Some zero-sum game has two equilibria."""
    found = equilibria(game)
    return Evidence(len(found) > 1, *found)


@claim(game=ZERO_SUM, premise=lambda game: bool(_strict_equilibria(game)))
def strict_equilibrium_is_alone(game: Game) -> Evidence:
    """A zero-sum game with a strict equilibrium has no other equilibrium."""
    found = equilibria(game)
    return Evidence(len(found) == 1, *found)


@claim(game=ZERO_SUM, exists=True)
def unplayable_equilibrium(game: Game) -> Evidence:
    """In some equilibrium the row player's strategy is inadmissible."""
    for found in equilibria(game):
        if not (admissible := check_admissible(game.A, found.row)):
            return Evidence(True, found, admissible)
    return Evidence(False)


@claim(game=GAMES)
def admissible_equilibrium(game: Game, quantifier: Any = any) -> Evidence:
    """In some equilibrium both strategies are admissible."""
    found, B = equilibria(game), game.own_payoffs("column")
    admissible = (is_admissible(game.A, e.row) and is_admissible(B, e.column) for e in found)
    return Evidence(quantifier(admissible), found)


ENTRIES = (
    Entry(
        "qdc.equilibrium",
        "A profile leaves neither player a profitable deviation exactly when each of its "
        "strategies is a best reply to the other.",
        claims=(equilibrium_is_mutual_best_reply,),
        proofs=(proofs.no_deviation_iff_best_replies,),
        proofs_suffice=True,
        **qdc("5.1", "printed"),
    ),
    Entry(
        "qdc.fn6",
        "A strict equilibrium is pure.",
        "Strict means that the profile is the only best reply to itself.",
        claims=(strict_equilibria_are_pure,),
        proofs=(proofs.only_best_reply_is_pure,),
        proofs_suffice=True,
        **qdc("5.1", "printed"),
    ),
    Entry(
        "qdc.multiple-strict",
        "A game can have several strict equilibria.",
        "The game is strictly competitive, as throughout the paper: what one player prefers, the "
        "other likes less. The claim is one of existence, so no single game refutes it; linear "
        "programs rule out all games at once.",
        claims=(
            two_strict_equilibria_are_possible.vary(
                symbolic=false_statements.two_strict_equilibria
            ),
        ),
        left="Two strict equilibria of a larger game stay strict in a 2x2 part.",
        repaired_by="qdc.multiple-strict-fixed",
        **qdc("5.1", "reading", "refuted"),
    ),
    Entry(
        "qdc.multiple-strict-fixed",
        "A general-sum game can have several strict equilibria. A zero-sum game can have several "
        "equilibria, but a strict one is its only equilibrium.",
        claims=(
            several_strict_equilibria,
            several_zero_sum_equilibria,
            strict_equilibrium_is_alone,
        ),
        proofs=(proofs.several_equilibria_exist, proofs.strict_saddle_is_alone),
        proofs_suffice=True,
        **qdc("5.1", "repair"),
    ),
    Entry(
        "qdc.fn7",
        "An equilibrium can be unplayable because it is inadmissible, but every game has an "
        "admissible one.",
        "The game need not be zero-sum.",
        claims=(unplayable_equilibrium, admissible_equilibrium),
        proofs=(
            proofs.inadmissible_equilibrium_exists,
            proofs.admissible_equilibrium_exists,
            proofs.limit_of_trembles_is_admissible,
        ),
        left="Beyond 2x2, that an admissible equilibrium exists. That takes Nash's theorem for "
        "games in which every move has a least probability, and a limit as that tends to 0. "
        "The limit's admissibility is the lemma.",
        **qdc("5.1", "printed"),
    ),
)
