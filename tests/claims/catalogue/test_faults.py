"""Faults in the toolkit fail the catalogue, on listed instances and so whatever the seed."""

from dataclasses import replace
from fractions import Fraction
from operator import ge

import pytest

import exactgame as eg
from exactgame.claims.catalogue.qdc_decisions import choices
from exactgame.games.dominance import admissibility
from exactgame.learning.counting import maximin as tracking
from exactgame.learning.experts.weights import ExactWeights, WeightUpdate
from tests.cli.test_commands import run


def tied_moves_are_lost(patch):
    exact = tracking.optima_of

    def one_optimum(player, problem):
        mixture = exact(player, problem).mixture
        return tracking.Optima(tuple(sorted(mixture)), mixture)

    patch(tracking, "optima_of", one_optimum)


def pure_rivals_only(patch):
    """Right whenever one row dominates."""
    exact = admissibility._greatest_improvement

    def improvement(U, weights):
        paid = [
            Fraction(sum(w * x for w, x in zip(weights, column)), sum(weights))
            for column in zip(*U)
        ]
        if any(all(map(ge, row, paid)) and list(row) != paid for row in U):
            return exact(U, weights)
        return Fraction(0), [], [1] * len(paid)

    patch(admissibility, "_greatest_improvement", improvement)


def powers_of_e(patch):
    def factors(rule, scale):
        from exactgame.enclosures import ball

        return lambda row: [ball(rule.epsilon * x / scale / rule.g_max).exp() for x in row]

    patch(WeightUpdate, "factors", factors)


def nothing_is_learnt(patch):
    patch(WeightUpdate, "factors", lambda rule, scale: lambda row: [1] * len(row))
    patch(ExactWeights, "of", lambda *arguments: None)


def the_idm_drops_a_mean(patch):
    exact = eg.IDM.__init__
    patch(eg.IDM, "__init__", lambda self, b, M: exact(self, b, list(M.points)[:1]))


def the_idm_ignores_its_means(patch):
    patch(eg.IDM, "lower", lambda self, gamble: min(gamble))


@pytest.mark.parametrize(
    ("fault", "id", "part"),
    [
        (tied_moves_are_lost, "qdc.thm3", "every_optimal_move_is_playable"),
        (pure_rivals_only, "qdc.thm3", "every_optimal_move_is_playable"),
        (pure_rivals_only, "qdc.prop6", "rivals_may_be_mixed"),
        (pure_rivals_only, "qdc.cor5", "no_maximin_row_is_lost"),
        (powers_of_e, "karlin.thm3.3-fixed", "gain_is_as_defined"),
        (nothing_is_learnt, "karlin.linear-update", "gain_is_as_defined"),
        (nothing_is_learnt, "karlin.long-run-value-fixed", "long_runs_are_learnt"),
        (the_idm_drops_a_mean, "qdc.thm1", "dominating_means"),
        (the_idm_ignores_its_means, "qdc.thm1", "dominating_means"),
    ],
)
def test_a_fault_is_caught_in_the_box(fault, id, part, monkeypatch):
    entry = eg.find_entry(id)
    claims = tuple(claim for claim in entry.claims if claim.name == part)
    fault(monkeypatch.setattr)
    (result,) = eg.run_entries(
        [replace(entry, claims=claims, proofs=(), proofs_suffice=False)], samples=0, jobs=1
    )
    assert result.verdict.outcome == "refuted" and result.unexpected and not result.erratum


def test_a_bug_in_maximin_is_not_blamed_on_the_paper(monkeypatch, tmp_path):
    def first_row(U, M):
        return replace(eg.maximin(U, M), strategy=choices.pure(0, len(U)))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(choices, "maximin", first_row)
    result = run("claims", "qdc.prop2", "--small", "--jobs", 1)
    assert result.exit_code == 3 and not list(tmp_path.iterdir())
    assert "a fault in exactgame, not in the paper" in " ".join(result.output.split())
