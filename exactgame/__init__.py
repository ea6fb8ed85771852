"""Exact verification for two-player games and learning with imprecise probabilities.

A name's module loads on first use, so that a small job pays for nothing else.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactgame.beliefs.admissible_supports import admissible_supports
    from exactgame.beliefs.assessments import LooseBounds, SureLoss
    from exactgame.beliefs.choice import decide
    from exactgame.beliefs.credal import CredalSet
    from exactgame.beliefs.dirichlet import IDM, PDM
    from exactgame.beliefs.maximin import maximin
    from exactgame.beliefs.replies import bayes_strategies, best_replies, maximal_strategies
    from exactgame.budget import progress, time_limit
    from exactgame.claims.asserting import assert_holds
    from exactgame.claims.catalogue.index import entries, find_entry
    from exactgame.claims.claim import ClaimError, claim
    from exactgame.claims.entry import Entry
    from exactgame.claims.evidence import Evidence
    from exactgame.claims.loading import load_claims
    from exactgame.claims.running import run_entries
    from exactgame.claims.search import falsify
    from exactgame.claims.symbolic.prover import prove
    from exactgame.claims.symbolic.statements import at_most, equal, less
    from exactgame.claims.verdict import Verdict
    from exactgame.display.arrays import to_numpy, to_sympy
    from exactgame.display.latex import to_latex
    from exactgame.enclosures import Enclosure, TooWide
    from exactgame.errors import InputError, OutOfTime, Undecided
    from exactgame.extras import MissingExtra
    from exactgame.formats.gains import read_gains
    from exactgame.formats.games import read_game, write_game
    from exactgame.formats.history import read_history, write_history
    from exactgame.formats.programs import read_lp, write_lp
    from exactgame.formats.study import read_study
    from exactgame.games.admissibility import check_admissible
    from exactgame.games.dominance import check_dominated
    from exactgame.games.elimination import eliminate_dominated
    from exactgame.games.equilibria import UnfinishedSearch, equilibria
    from exactgame.games.equilibrium import check_equilibrium
    from exactgame.games.game import Game
    from exactgame.games.lemke_howson import one_equilibrium
    from exactgame.games.minimax import minimax, security_levels
    from exactgame.games.solution_sets import optimal_strategies
    from exactgame.games.value_program import value_program
    from exactgame.learning.absorption import check_absorption
    from exactgame.learning.compatibility import check_history, playable_moves
    from exactgame.learning.experts import weighted_majority
    from exactgame.learning.experts_game import weighted_majority_game
    from exactgame.learning.exploration.properties import (
        Always,
        CountReaches,
        Leaves,
        Never,
        Plays,
        Sometimes,
    )
    from exactgame.learning.exploration.search import check_property, count_histories, explore
    from exactgame.learning.general import GeneralLearner
    from exactgame.learning.history import History
    from exactgame.learning.learner import FictitiousPlayer, Learner, Scripted
    from exactgame.learning.play import play
    from exactgame.learning.statistics import state_at, states_at
    from exactgame.learning.theorems.assessments import (
        check_adaptive_beliefs,
        check_empirical_beliefs,
    )
    from exactgame.learning.theorems.frequencies import check_frequency_equilibrium
    from exactgame.learning.theorems.myopia import check_near_best_replies
    from exactgame.learning.theorems.repetition import check_repetition_limit
    from exactgame.learning.thresholds import absorbing_strengths, compatible_strengths
    from exactgame.lp.basis import Basis
    from exactgame.lp.linprog import linprog
    from exactgame.lp.program import Program
    from exactgame.lp.results import Infeasible, Optimal, Unbounded, Unfinished
    from exactgame.lp.solve import solve_lp
    from exactgame.lp.symbolic import lpmax, lpmin
    from exactgame.matrices import Matrix
    from exactgame.oracles.audits.cases import audit_case
    from exactgame.oracles.audits.files import audit_files
    from exactgame.oracles.audits.games import audit
    from exactgame.oracles.audits.judging import BadAnswer
    from exactgame.oracles.audits.lists import audit_equilibria
    from exactgame.oracles.audits.programs import audit_lp
    from exactgame.oracles.exports import write_folder, write_pytest
    from exactgame.oracles.generate import oracle_cases
    from exactgame.plots.canvas import save_plot
    from exactgame.plots.frequencies import plot_frequencies
    from exactgame.plots.overview import plot_play
    from exactgame.plots.regions import best_reply_regions
    from exactgame.plots.regret import plot_regret
    from exactgame.plots.triangle import plot_triangle
    from exactgame.polytopes.polytope import Polytope

__version__ = "0.1.0"

_NAMES = {
    "beliefs.admissible_supports": ("admissible_supports",),
    "beliefs.assessments": ("LooseBounds", "SureLoss"),
    "beliefs.choice": ("decide",),
    "beliefs.credal": ("CredalSet",),
    "beliefs.dirichlet": ("IDM", "PDM"),
    "beliefs.maximin": ("maximin",),
    "beliefs.replies": ("bayes_strategies", "best_replies", "maximal_strategies"),
    "budget": ("progress", "time_limit"),
    "claims.asserting": ("assert_holds",),
    "claims.catalogue.index": ("entries", "find_entry"),
    "claims.claim": ("ClaimError", "claim"),
    "claims.entry": ("Entry",),
    "claims.evidence": ("Evidence",),
    "claims.loading": ("load_claims",),
    "claims.running": ("run_entries",),
    "claims.search": ("falsify",),
    "claims.symbolic.prover": ("prove",),
    "claims.symbolic.statements": ("at_most", "equal", "less"),
    "claims.verdict": ("Verdict",),
    "display.arrays": ("to_numpy", "to_sympy"),
    "display.latex": ("to_latex",),
    "enclosures": ("Enclosure", "TooWide"),
    "errors": ("InputError", "OutOfTime", "Undecided"),
    "extras": ("MissingExtra",),
    "formats.gains": ("read_gains",),
    "formats.games": ("read_game", "write_game"),
    "formats.history": ("read_history", "write_history"),
    "formats.programs": ("read_lp", "write_lp"),
    "formats.study": ("read_study",),
    "games.admissibility": ("check_admissible",),
    "games.dominance": ("check_dominated",),
    "games.elimination": ("eliminate_dominated",),
    "games.equilibria": ("UnfinishedSearch", "equilibria"),
    "games.equilibrium": ("check_equilibrium",),
    "games.game": ("Game",),
    "games.lemke_howson": ("one_equilibrium",),
    "games.minimax": ("minimax", "security_levels"),
    "games.solution_sets": ("optimal_strategies",),
    "games.value_program": ("value_program",),
    "learning.absorption": ("check_absorption",),
    "learning.compatibility": ("check_history", "playable_moves"),
    "learning.experts": ("weighted_majority",),
    "learning.experts_game": ("weighted_majority_game",),
    "learning.exploration.properties": (
        "Always",
        "CountReaches",
        "Leaves",
        "Never",
        "Plays",
        "Sometimes",
    ),
    "learning.exploration.search": ("check_property", "count_histories", "explore"),
    "learning.general": ("GeneralLearner",),
    "learning.history": ("History",),
    "learning.learner": ("FictitiousPlayer", "Learner", "Scripted"),
    "learning.play": ("play",),
    "learning.statistics": ("state_at", "states_at"),
    "learning.theorems.assessments": ("check_adaptive_beliefs", "check_empirical_beliefs"),
    "learning.theorems.frequencies": ("check_frequency_equilibrium",),
    "learning.theorems.myopia": ("check_near_best_replies",),
    "learning.theorems.repetition": ("check_repetition_limit",),
    "learning.thresholds": ("absorbing_strengths", "compatible_strengths"),
    "lp.basis": ("Basis",),
    "lp.linprog": ("linprog",),
    "lp.program": ("Program",),
    "lp.results": ("Infeasible", "Optimal", "Unbounded", "Unfinished"),
    "lp.solve": ("solve_lp",),
    "lp.symbolic": ("lpmax", "lpmin"),
    "matrices": ("Matrix",),
    "oracles.audits.cases": ("audit_case",),
    "oracles.audits.files": ("audit_files",),
    "oracles.audits.games": ("audit",),
    "oracles.audits.judging": ("BadAnswer",),
    "oracles.audits.lists": ("audit_equilibria",),
    "oracles.audits.programs": ("audit_lp",),
    "oracles.exports": ("write_folder", "write_pytest"),
    "oracles.generate": ("oracle_cases",),
    "plots.canvas": ("save_plot",),
    "plots.frequencies": ("plot_frequencies",),
    "plots.overview": ("plot_play",),
    "plots.regions": ("best_reply_regions",),
    "plots.regret": ("plot_regret",),
    "plots.triangle": ("plot_triangle",),
    "polytopes.polytope": ("Polytope",),
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = [
    "IDM",
    "PDM",
    "Always",
    "BadAnswer",
    "Basis",
    "ClaimError",
    "CountReaches",
    "CredalSet",
    "Enclosure",
    "Entry",
    "Evidence",
    "FictitiousPlayer",
    "Game",
    "GeneralLearner",
    "History",
    "Infeasible",
    "InputError",
    "Learner",
    "Leaves",
    "LooseBounds",
    "Matrix",
    "MissingExtra",
    "Never",
    "Optimal",
    "OutOfTime",
    "Plays",
    "Polytope",
    "Program",
    "Scripted",
    "Sometimes",
    "SureLoss",
    "TooWide",
    "Unbounded",
    "Undecided",
    "Unfinished",
    "UnfinishedSearch",
    "Verdict",
    "absorbing_strengths",
    "admissible_supports",
    "assert_holds",
    "at_most",
    "audit",
    "audit_case",
    "audit_equilibria",
    "audit_files",
    "audit_lp",
    "bayes_strategies",
    "best_replies",
    "best_reply_regions",
    "check_absorption",
    "check_adaptive_beliefs",
    "check_admissible",
    "check_dominated",
    "check_empirical_beliefs",
    "check_equilibrium",
    "check_frequency_equilibrium",
    "check_history",
    "check_near_best_replies",
    "check_property",
    "check_repetition_limit",
    "claim",
    "compatible_strengths",
    "count_histories",
    "decide",
    "eliminate_dominated",
    "entries",
    "equal",
    "equilibria",
    "explore",
    "falsify",
    "find_entry",
    "less",
    "linprog",
    "load_claims",
    "lpmax",
    "lpmin",
    "maximal_strategies",
    "maximin",
    "minimax",
    "one_equilibrium",
    "optimal_strategies",
    "oracle_cases",
    "play",
    "playable_moves",
    "plot_frequencies",
    "plot_play",
    "plot_regret",
    "plot_triangle",
    "progress",
    "prove",
    "read_gains",
    "read_game",
    "read_history",
    "read_lp",
    "read_study",
    "run_entries",
    "save_plot",
    "security_levels",
    "solve_lp",
    "state_at",
    "states_at",
    "time_limit",
    "to_latex",
    "to_numpy",
    "to_sympy",
    "value_program",
    "weighted_majority",
    "weighted_majority_game",
    "write_folder",
    "write_game",
    "write_history",
    "write_lp",
    "write_pytest",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # a type checker should still see a misspelt name

    def __getattr__(name):
        if name in ("spaces", "testing"):
            return import_module(f"exactgame.{name}")
        if name not in _MODULES:
            raise AttributeError(f"module 'exactgame' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"exactgame.{_MODULES[name]}"), name)
        return value
