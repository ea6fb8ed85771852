import gzip
import json
from itertools import pairwise

import pytest

from exactgame import read_game, read_lp
from tests.cli.test_commands import EXAMPLES, run


def converted(first, folder, names):
    paths = [first, *(folder / name for name in names)]
    for source, target in pairwise(paths):
        result = run("convert", source, target)
        assert (result.exit_code, result.stdout) == (0, "")
    return paths[-1]


def test_a_game_passes_through_every_format(tmp_path):
    first = EXAMPLES / "rock-paper-scissors.csv"
    last = converted(first, tmp_path, ["a.nfg", "a.json", "a.TSV", "a.csv.gz"])
    assert read_game(last) == read_game(first)
    assert json.loads(run("solve", last, "--json").stdout)["value"] == "0"


def test_a_program_passes_through_every_format(tmp_path):
    first = EXAMPLES / "workshop.lp"
    last = converted(first, tmp_path, ["a.mps.gz", "a.lp.gz", "a.mps"])
    assert read_lp(last) == read_lp(first)
    assert b"ENDATA" in gzip.decompress((tmp_path / "a.mps.gz").read_bytes())


@pytest.mark.parametrize("name", ["a.lp", "a.mps"])
def test_a_zero_sum_game_becomes_its_program(tmp_path, name):
    (tmp_path / "a.csv").write_text("-3,0,5\n0,-1,5")
    answer = json.loads(
        run("solve", converted(tmp_path / "a.csv", tmp_path, [name]), "--json").stdout
    )
    assert answer["x"] == ["1/4", "3/4", "-3/4"]


@pytest.mark.parametrize(
    ("source", "text", "target", "message", "remedy"),
    [
        ("a.csv", "1/3,1", "b.mps", "pass --fractions", ["--fractions"]),
        ("a.mps", "ROWS\n N z\nCOLUMNS\n 1 z 1\nENDATA", "b.lp", "pass --rename", ["--rename"]),
        ("a.csv", "1,2", "b.txt", "or pass --to", ["--to", "nfg"]),
        ("a.txt", "max x\nst\nx <= 1\nend", "b.mps", "a.txt", ["--from", "lp"]),
        ("a.csv", "(1, 1),(0, 0)", "b.lp", "general-sum", None),
        ("a.lp", "max x\nst\nx <= 1\nend", "b.csv", "no game", None),
    ],
)
def test_refusals(tmp_path, source, text, target, message, remedy):
    source, target = tmp_path / source, tmp_path / target
    source.write_text(text)
    result = run("convert", source, target)
    assert result.exit_code == 2 and message in result.stderr and not target.exists()
    if remedy:
        assert run("convert", source, target, *remedy).exit_code == 0 and target.exists()


def test_the_source_is_never_replaced(tmp_path):
    source = tmp_path / "a.csv"
    source.write_text("1,2")
    (tmp_path / "link.json").symlink_to(source)
    for target in (source, tmp_path / "link.json"):
        assert "would replace an input" in run("convert", source, target).stderr
    assert source.read_text() == "1,2"
