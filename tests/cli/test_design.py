"""What all commands have in common."""

import json
import os
import re
import shutil
import subprocess
import sys

import click
import pytest

from exactgame.cli.main import COMMANDS, main
from tests.cli.test_commands import EXAMPLES, ROOT, run

# A quick use of each command. The first argument is an input, where there is one.
USES = {
    "solve": ["shapley.csv"],
    "equilibria": ["shapley.csv"],
    "correlated": ["shapley.csv"],
    "check": ["stag-hunt.toml"],
    "decide": ["coin-bets.csv"],
    "infer": ["inspections.csv", "--column=grade"],
    "play": ["shapley.csv", "--rounds=1e30", "--opening=Top,Centre"],
    "explore": ["leaving-equilibrium.toml", "--rounds=3"],
    "worst-case": ["shapley.csv", "--rounds=3"],
    "long-run": ["stag-hunt.toml"],
    "claims": ["qdc.br-convex", "--samples=0", "--jobs=1"],
    "falsify": ["conjecture.py", "--jobs=1"],
    "prove": ["theorem.py", "--sizes=2x2"],
    "convert": ["shapley.csv", "shapley.nfg"],
    "oracle": ["zero_sum", "--count=1", "--folder=cases"],
    "audit": ["cases.jsonl", "cases.jsonl"],
    "verify": [ROOT / "tests" / "samples" / "certificates-v1" / "lp.json"],
}
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no such device")


def options(name):
    parameters = main.get_command(None, name).params
    return {o.opts[0]: o for o in parameters if isinstance(o, click.Option)}


def taking(option):
    return [name for name in COMMANDS if option in options(name)]


def process(*arguments, **streams):
    command = [sys.executable, "-m", "exactgame", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, text=True, **{"stderr": subprocess.PIPE, **streams})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    shutil.copy(ROOT / "tests" / "samples" / "oracle-cases.jsonl", "cases.jsonl")
    return tmp_path / "examples"


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_explains_every_option_and_the_manual_names_no_other(name):
    common, *sections = re.split("^## ", (ROOT / "docs" / "commands.md").read_text(), flags=re.M)
    section = next(text for text in sections if text.startswith(f"{name}\n"))
    assert set(re.findall(r"`(--[a-z-]+)", section)) <= options(name).keys()
    for option, rest in re.findall(r"^\| `(--[a-z-]+)(.*)", common, re.M):
        exceptions = re.search(r"takes it but (.*?)\.", rest)
        excepted = exceptions is not None and f"`{name}`" in exceptions[1]
        assert (option in options(name)) != excepted
    for option in options(name).values():
        assert not option.hidden
        assert option.help.endswith((".", "?"))


@pytest.mark.parametrize("name", COMMANDS)
def test_json_is_one_object_that_doubles_hold(name, folder):
    numbers = []
    printed = run(name, *USES[name], "--json").stdout
    data = json.loads(printed, parse_int=numbers.append, parse_float=numbers.append)
    assert isinstance(data, dict)
    assert all(int(number) == float(number) for number in numbers)


@pytest.mark.parametrize("name", taking("--certificate"))
@pytest.mark.parametrize("target", ["-", "", ".", "absent/proof.json"])
def test_an_impossible_output_is_refused_first(name, target, folder):
    result = run(name, *USES[name], "--certificate", target, "--time-limit=0")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: --certificate")


@pytest.mark.parametrize("name", [name for name in taking("--certificate") if name != "claims"])
def test_an_input_is_never_replaced(name, folder):
    source = folder / USES[name][0]
    before = source.read_bytes()
    (folder / "link").symlink_to(source)
    result = run(name, *USES[name], "--certificate=link")
    assert "would replace an input" in result.stderr
    assert (result.exit_code, source.read_bytes()) == (2, before)


@pytest.mark.parametrize(("locked", "said"), [("shapley.toml", "it is"), ("examples", "folder is")])
def test_a_read_only_output_is_kept(locked, said, folder, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: not path.endswith(locked))
    result = run("solve", "shapley.csv", "--certificate=shapley.toml")
    assert (result.exit_code, f"{said} read-only" in result.stderr) == (2, True)


def test_the_file_behind_standard_output_is_not_replaced(tmp_path):
    log = tmp_path / "log"
    log.write_text("kept")
    with log.open("a") as stream:
        result = process("solve", EXAMPLES / "shapley.csv", "--certificate", log, stdout=stream)
    assert (result.returncode, log.read_text()) == (2, "kept")


@pytest.mark.parametrize(
    ("name", "option"),
    [
        *((name, "--time-limit") for name in taking("--time-limit")),
        *(("oracle", option) for option in ("--count", "--size", "--difficulty", "--value")),
        ("claims", "--samples"),
        ("falsify", "--seed"),
        ("audit", "--tolerance"),
        ("explore", "--max-memory"),
    ],
)
def test_a_bad_value_is_told_under_its_option(name, option, folder):
    result = run(name, *USES[name], option, "many")
    assert (result.exit_code, result.stderr.startswith(f"error: {option}")) == (2, True)


@pytest.mark.parametrize("name", ["solve", "equilibria", "correlated", "check", "play", "explore"])
def test_no_time_is_undecided(name, folder):
    result = run(name, *USES[name], "--time-limit=0", "--json")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (3, "undecided")


@pytest.mark.parametrize("arguments", [["\x1b[2J"], ["solve", "a.csv", "\x1b[2J"]])
def test_a_mistyped_line_is_told_as_text(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stderr[:7]) == (2, "error: ")
    assert r"\x1b[2J" in result.stderr


@needs_full_device
@pytest.mark.parametrize("arguments", [["--help"], ["oracle", "zero_sum"]])
def test_a_full_disk_is_told(arguments):
    with open("/dev/full", "w") as full:
        result = process(*arguments, stdout=full)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert result.stderr.startswith("error: standard output: cannot be written")


@needs_full_device
def test_a_lost_message_keeps_its_status():
    with open("/dev/full", "w") as full:
        assert process("solve", "absent.csv", stderr=full).returncode == 2


def test_a_crash_is_no_refutation():
    program = (
        "import exactgame.cli.main as m; m.main = None; import exactgame.__main__ as p; p.run()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, "a fault in exactgame" in result.stderr) == (3, True)


@pytest.mark.parametrize("name", ["equilibria", "decide", "play", "explore"])
def test_a_program_is_not_taken_for_a_game(name, folder):
    result = run(name, "workshop.lp")
    assert (result.exit_code, "a linear program, not a game" in result.stderr) == (2, True)


def test_an_interrupted_folder_of_cases_is_left_empty(folder, monkeypatch):
    def interrupt(case):
        raise KeyboardInterrupt

    monkeypatch.setattr("exactgame.oracles.exports.json_line", interrupt)
    assert (run("oracle", *USES["oracle"]).exit_code, os.listdir("cases")) == (130, [])
