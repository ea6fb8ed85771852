"""The `exactgame` program. A command's module is loaded only when that command runs."""

from importlib import import_module
from typing import Any

import click

from exactgame.cli.failures import clean_failures

# The command NAME is the object `command` of the module exactgame.cli.commands.NAME.
COMMANDS = {
    "solve": "Solve a zero-sum game or a linear program.",
    "equilibria": "List all Nash equilibria of a game, or find one.",
    "correlated": "Find the best correlated equilibrium of a game, or check one.",
    "check": "Check the properties that a study lists.",
    "decide": "Compare decision criteria under imprecise beliefs.",
    "infer": "Bound the chances behind a file of observations.",
    "play": "Let learners play a game, for any number of rounds.",
    "explore": "Search every history of two learners, under every tie-break.",
    "long-run": "Prove where play ends up: absorbed, periodic or confined, for ever.",
    "worst-case": "Find the largest gap or regret of two learners, over every tie-break.",
    "claims": "Check statements from the literature.",
    "falsify": "Search for a counterexample to your own claim.",
    "prove": "Prove your own theorem, for all real payoffs.",
    "convert": "Save a game, a linear program or a proof in another format.",
    "oracle": "Generate test cases with exact answers, for another solver.",
    "audit": "Judge another solver's answers exactly.",
    "verify": "Check a certificate, and say what it proves.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # a shell is completing the name
                return None
            ctx.fail(f"{cmd_name!r} is no command; use one of {', '.join(COMMANDS)}")
        module = import_module(f"exactgame.cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with clean_failures():
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        from exactgame.cli.output.progress import showing_progress

        with clean_failures(), showing_progress():
            return super().invoke(ctx)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 solved or holds, 1 refuted or rejected, 2 bad input, 3 undecided.",
)
@click.version_option(package_name="exactgame")
def main() -> None:
    """Exact verification for two-player games and learning with imprecise probabilities."""
