"""`exactgame worst-case`."""

from typing import Any

import click

from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.playing import exploring_options, memory_option, stated_search
from exactgame.cli.deadline import seconds_for_the_job
from exactgame.cli.reports.play_outputs import PlayOutputs
from exactgame.cli.reports.worst_case import worst_case_report
from exactgame.errors import InputError
from exactgame.formats.text.names import Names
from exactgame.learning.worst_cases.objectives import MEASURES
from exactgame.learning.worst_cases.search import worst_case
