"""The manual's `console` blocks print what they show, where `...` stands for any text.

A page's blocks run in order, beside a fresh copy of examples/. A comment on the line before a block
holds it back: `<!-- slow -->` until EXACTGAME_SLOW=1 is set, `<!-- needs nashpy==0.0.43 -->` until
that is installed, and `<!-- slow needs ... -->` until both. Each mark has its own folder.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import metadata

import click
import pytest

from exactgame.cli.main import main
from tests.docs.pages import PAGES, ROOT, blocks, name

# A block with any other command, such as an installation, would reach beyond its folder.
CONTAINED = re.compile(r"exactgame |python (examples/|-m (proofs_checks|pytest) )|echo |cat |head ")
PYTHON = shlex.quote(sys.executable)
FUNCTIONS = f'python() {{ {PYTHON} "$@"; }}; exactgame() {{ python -m exactgame "$@"; }}'


def steps(block):
    """The pairs (command, output)."""
    parts = re.split(r"^\$ (.*)\n", block["text"], flags=re.M)
    return list(zip(parts[1::2], parts[2::2]))


def sessions():
    """For each page and mark, the steps to take."""
    found = {}
    for page in PAGES:
        for block in blocks(page, "console"):
            if all(CONTAINED.match(command) for command, _ in steps(block)):
                found.setdefault((name(page), block["mark"] or ""), []).extend(steps(block))
    return found


def installed(requirement):
    package, _, version = requirement.partition("==")
    return any(version in ("", found.version) for found in metadata.distributions(name=package))


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pytest.mark.parametrize(("page", "mark"), sessions())
def test_commands_print_what_the_page_shows(page, mark, tmp_path):
    if mark.startswith("slow") and not os.environ.get("EXACTGAME_SLOW"):
        pytest.skip("slow: set EXACTGAME_SLOW=1")
    if missing := [one for one in mark.partition("needs")[2].split() if not installed(one)]:
        pytest.skip(f"needs {' '.join(missing)}")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    status = 0
    for command, shown in sessions()[page, mark]:
        run = subprocess.run(
            ["bash", "-c", f"{FUNCTIONS}; (exit {status}); {command}"],  # keeps $? for `echo`
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=900,
        )
        status, printed = run.returncode, run.stdout.rstrip() + "\n"
        shown = shown.rstrip() + "\n"
        if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
            assert printed == shown, command
        assert "Traceback" not in printed, command


def test_every_example_script_is_run_by_a_page():
    commands = [command for session in sessions().values() for command, _ in session]
    words = {word for command in commands for word in command.split()}
    words |= {
        f"examples/{x}.py" for x in re.findall(r"--solver examples\.(\w+):", " ".join(commands))
    }
    assert {name(script) for script in (ROOT / "examples").rglob("*.py")} - words == set()


def test_commands_shown_without_output_use_options_that_exist():
    context = click.Context(main)
    unknown = []
    for page in PAGES:
        for block in blocks(page, "sh"):
            for verb, rest in re.findall(r"^exactgame ([a-z-]+)([^#|&\n]*)", block["text"], re.M):
                command = main.get_command(context, verb)
                assert command is not None, f"{name(page)}: {verb}"
                known = {option for one in command.get_params(context) for option in one.opts}
                options = re.findall(r" (--[\w-]+)", rest)
                unknown += [f"{name(page)}: {verb} {one}" for one in options if one not in known]
    assert unknown == []
