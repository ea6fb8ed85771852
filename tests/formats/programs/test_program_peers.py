"""Programs as other solvers write them, and ours as other solvers read them."""

import random
import shutil
import string
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from exactgame import budget
from exactgame.errors import InputError, OutOfTime
from exactgame.formats.programs.files import read_lp, write_lp
from exactgame.formats.programs.mps import parse_mps
from exactgame.lp.program import Program
from exactgame.lp.solve import solve_lp
from tests.formats.programs.peers import by_glpsol, by_highs, ours

FILES = Path(__file__).parents[2] / "samples" / "program-files"
WORDS = (
    "name rows columns rhs ranges bounds endata objsense objname max min bnd rng obj constant "
    "marker 'marker' sos qsection qcmatrix csection quadobj n e up fr e1 inf inflow nan free st "
    "to subject end gen semi rhs_ 1 1x 1e5 .5 é x[1,2] x.y"
)
NAMES = [
    *WORDS.split(),
    *WORDS.upper().split(),
    *(name for mark in string.punctuation for name in (f"{mark}x", f"x{mark}")),
    *("two words", "", "a" * 240, "a" * 256),
]
each_format = pytest.mark.parametrize("suffix", ["mps", "lp"])
each_peer = pytest.mark.parametrize(
    "peer",
    [
        by_highs,
        pytest.param(
            by_glpsol, marks=pytest.mark.skipif(not shutil.which("glpsol"), reason="needs GLPK")
        ),
    ],
)


def random_program(chance, column, row):
    def number():
        return Fraction(chance.randint(-20, 20), chance.choice([1, 1, 4, 10]))

    def sides(count):
        shapes = [(None, None), (None, 0), (0, None), (0, 0), (0, 2)]
        pairs = [(chance.choice([0, number()]), chance.choice(shapes)) for _ in range(count)]
        return [[None if s[k] is None else base + s[k] for base, s in pairs] for k in (0, 1)]

    height = chance.randint(0, 3)
    return Program(
        [number() for _ in range(3)],
        [{j: number() for j in range(3) if chance.random() < 0.7} for _ in range(height)],
        *sides(height),
        *sides(3),
        maximise=chance.random() < 0.5,
        constant=chance.choice([0, number()]),
        column_names=chance.sample([column, "p", "q"], 3),
        row_names=[row, "u", "v"][:height],
    )


def assert_same(seen, program):
    """A constant may be a column fixed at 1, and a row with two bounds may be two rows."""
    maximise, constant, columns, rows = seen
    wanted = ours(program)
    for name in set(columns) - set(wanted[2]):
        cost, low, high = columns.pop(name)
        assert low == high == 1
        constant += cost
    assert (maximise, constant, columns) == wanted[:3]
    for name, (entries, low, high) in wanted[3].items():
        parts = [rows.pop(n) for n in (name, f"{name}_lower", f"{name}_upper") if n in rows]
        assert parts and all(part[0] == entries for part in parts)
        sides = max(part[1] for part in parts), min(part[2] for part in parts)
        assert sides == pytest.approx((low, high), rel=1e-14, abs=1e-14)
    assert all(not entries and low <= 0 <= high for entries, low, high in rows.values())


@each_format
@each_peer
def test_what_is_written_is_the_same_problem(tmp_path, suffix, peer):
    chance, path, named = random.Random(0), tmp_path / f"program.{suffix}", set()
    for name in NAMES:
        for column, row in ((name, "t"), ("r", name)):
            program = random_program(chance, column, row)
            if peer is by_glpsol and suffix == "mps":  # it refuses OBJSENSE
                program = replace(program, maximise=False)
            try:
                write_lp(program, path)
                named.add(name)
            except InputError as error:
                assert "names=False" in str(error)
                continue
            assert_same(peer(path), program)
            assert_same(ours(read_lp(path)), program)
            assert read_lp(path).column_names == tuple(program.column_names)
    assert {"RHS", "BND", "obj", "constant", "inflow", "x.y"} <= named


@pytest.mark.parametrize(
    ("name", "optimum"),
    [
        ("blank-column-name.mps", -4),
        ("dollar-comment.mps", -4),
        ("glpk-constant.lp", Fraction(41, 2)),
    ],
)
def test_files_that_glpk_reads(name, optimum):
    assert solve_lp(read_lp(FILES / name)).objective == optimum


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("lp-solve.lp", "lp_solve's format"),
        ("negative-upper.lp", "line 6: 'w' .* lower bound 0 is only the default"),
    ],
)
def test_files_that_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        read_lp(FILES / name)


def test_a_known_name_with_a_dollar_is_no_comment():
    program = parse_mps("ROWS\n N obj\n L $c $why\nCOLUMNS\n x obj -1 $c 2 $why\nENDATA\n")
    assert (program.row_names, program.rows) == (("$c",), ({0: 2},))


@each_format
def test_a_constant_column_that_was_edited_stays(tmp_path, suffix):
    path = tmp_path / f"program.{suffix}"
    write_lp(Program([2], [], [], [], [0], [None], constant=5), path)
    path.write_text(path.read_text().replace("constant  1", "constant  3").replace("<= 1", "<= 3"))
    program = read_lp(path)
    assert (program.objective, program.upper, program.constant) == ((2, 5), (None, 3), 0)


@each_format
def test_the_time_limit_covers_reading(tmp_path, suffix):
    n, path = 11_000, tmp_path / f"long.{suffix}"
    write_lp(Program([1] * n, [], [], [], [0] * n, [None] * n), path)
    with pytest.raises(OutOfTime), budget.time_limit(0):
        read_lp(path)
    units = set()
    with budget.progress(lambda unit, done: units.add(unit)):
        read_lp(path)
    assert units & {"lines of the file", "words of the file"}
