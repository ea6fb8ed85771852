"""Quaeghebeur and de Cooman, Sections 5.2 to 5.4: learning, in the order of the paper."""

from exactgame.claims.catalogue.qdc_learning import (
    absorption,
    assessment_rules,
    behaviour_rules,
    conditional_absorption,
    convergence,
)

ENTRIES = (
    *assessment_rules.ENTRIES,
    *behaviour_rules.ENTRIES,
    *absorption.ENTRIES,
    *conditional_absorption.ENTRIES,
    *convergence.ENTRIES,
)
