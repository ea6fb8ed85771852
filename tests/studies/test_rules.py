"""A built-in rule reaches studies and options through its forms alone."""

import subprocess
import sys

from tests.cli.test_commands import ROOT

PROGRAM = """
from exactgame.learning.rules import fictitious
from exactgame.learning.rules.forms import RuleForm
from exactgame.learning.rules.rule import LearningRule

class Loyal(LearningRule):
    def __init__(self, favourite): self.favourite = favourite
    def start(self, U): return None
    def playable(self, U, state): return [self.favourite]
    def after(self, U, state, own, opposing): return None

fictitious.FictitiousPlayer.forms += (RuleForm("loyal", {"favourite": "opening"}, {}, Loyal),)
from exactgame.cli.main import main
main()
"""


def test_a_new_form_needs_no_change_to_studies_or_options(saved):
    study = saved(
        "study.toml", '[game]\nA = [[1, 0], [0, 1]]\n[row]\nrule = "loyal"\nfavourite = "r2"\n'
    )
    arguments = ["play", study, "--column=loyal:c1", "--rounds=3", "--csv"]
    command = [sys.executable, "-c", PROGRAM, *arguments]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.split() == ["row,column,times", "r2,c1,3"], result.stderr
