"""A counterexample as a study, which `exactgame check` replays without the claim's code."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from exactgame.beliefs.replies.best_replies import best_replies
from exactgame.certificates import Json, bundle
from exactgame.errors import InputError
from exactgame.learning.checks.compatibility import check_history
from exactgame.learning.theorems.assessments import check_empirical_beliefs
from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
from exactgame.learning.theorems.myopia import check_near_best_replies
from exactgame.learning.theorems.repetition import check_repetition_limit
from exactgame.learning.theorems.results import BoundCheck
from exactgame.studies.checks.beliefs import reply_check
from exactgame.studies.parts import credal_set_of
from exactgame.studies.writing import checks_of, study_text
from exactgame.verdicts.description import Roles, describe_instance
from exactgame.verdicts.evidence import Evidence
from exactgame.verdicts.instances import Instance, assignments

_DESCRIBED = "The claim gave no certificate, so these checks only describe the instance."
_THEOREMS = {
    "empirical_beliefs": check_empirical_beliefs,
    "near_best_replies": check_near_best_replies,
    "repetition_limit": check_repetition_limit,
    "frequency_equilibrium": check_frequency_equilibrium,
}


def replay_study(instance: Instance, evidence: Evidence, certificate: Json | None) -> str | None:
    """None if no check of a study can speak of the instance, as when it is just some numbers."""
    roles = Roles(instance)
    certificates = [certificate] if certificate else list(describe_instance(roles))
    if not certificates:
        return None
    whole = bundle(certificates)
    checks = [*checks_of(whole, roles.games), *_replies(whole, roles), *_bounds(evidence, roles)]
    notes = [evidence.note, "" if certificate else _DESCRIBED]
    return study_text(checks, "\n".join(filter(None, notes)), assignments(instance))


def _replies(whole: Json, roles: Roles) -> Iterator[Json]:
    """Wherever best replies are in question, whether the instance's own mixtures are among them."""
    for problem, strategy in product(whole["problem"]["parts"], roles.strategies):
        if problem["kind"] == "best_reply" and len(strategy) == len(problem["U"]):
            M = credal_set_of(problem["credal_set"])
            holds = strategy in best_replies(problem["U"], M, problem["admissible"])
            yield reply_check(problem, strategy, holds, roles.games)


def _bounds(evidence: Evidence, roles: Roles) -> Iterator[Json]:
    """The limit theorems that the evidence quotes. They have no certificate to name them."""
    quoted = [result for result in evidence.results if isinstance(result, BoundCheck)]
    if not quoted or len(roles.learners) != 2:
        return
    row, column = roles.learners
    for game, history, name in product(roles.games, roles.histories, _THEOREMS):
        with suppress(InputError):  # the theorem is not about such learners
            result = _THEOREMS[name](game, row, column, history)
            if result not in quoted or result.verdict not in ("holds", "refuted"):
                continue
            # A user's rule gives no certificate, and no study can state it.
            checked = check_history(game, row, column, history, order="simultaneous")
            if stated := checked.certificate:
                (setting,) = checks_of(stated, [game])
                expect = {"holds": result.holds, "actual": result.actual, "bound": result.bound}
                yield {**setting, "property": name, "expect": expect}
