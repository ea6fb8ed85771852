"""What MPS and CPLEX LP share: saved variants, round trips, damage, and the Netlib files."""

import gzip
import json
import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofs_checks
from exactgame import limits
from exactgame.errors import InputError
from exactgame.formats.programs.cplex import parse_cplex
from exactgame.formats.programs.cplex_writer import format_cplex
from exactgame.formats.programs.files import read_lp, write_lp
from exactgame.formats.programs.mps import parse_mps
from exactgame.formats.programs.mps_writer import format_mps
from exactgame.lp.program import Program
from exactgame.lp.solve import solve_lp

EXAMPLES = Path(__file__).parents[3] / "examples"
WORKSHOP = Program(
    [30, 20, 4],
    [{0: 7, 1: 2, 2: 1}, {0: 2, 1: 3, 2: 1}],
    [None, None],
    [40, Fraction(51, 2)],
    [0, 0, 0],
    [None, 8, None],
    maximise=True,
    column_names=("tables", "chairs", "stools"),
    row_names=("wood", "labour"),
)
each_format = pytest.mark.parametrize("suffix", ["mps", "lp"])


def example(suffix):
    return (EXAMPLES / f"workshop.{suffix}").read_text()


@each_format
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: "\n".join(line.strip() for line in text.splitlines()),
        str.lower,
    ],
)
def test_files_as_people_save_them(saved, suffix, change):
    text = change(example(suffix))
    assert read_lp(saved(f"a.{suffix}", text)) == WORKSHOP
    assert read_lp(saved("no-suffix", text)) == WORKSHOP
    assert read_lp(saved(f"A.{suffix}.gz".upper(), gzip.compress(text.encode()))) == WORKSHOP


@each_format
def test_names_keep_case_and_accents(saved, suffix):
    program = read_lp(saved(f"a.{suffix}", example(suffix).upper().replace("WOOD", "Chêne")))
    assert program.row_names == ("Chêne", "LABOUR")


def test_bad_archives(saved, monkeypatch):
    packed = gzip.compress(example("mps").encode())
    for data in (packed[:-9], packed[:20] + b"\xff" * 30 + packed[50:], b"NAME"):
        with pytest.raises(InputError, match="damaged or cut short"):
            read_lp(saved("a.mps.gz", data))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        read_lp(saved("a.mps.gz", gzip.compress(b" " * 100_000)))


@each_format
def test_a_file_cut_anywhere_is_refused(suffix):
    text = example(suffix).rstrip()
    for length in range(len(text)):
        with pytest.raises(InputError, match=r"^line \d+: "):
            {"mps": parse_mps, "lp": parse_cplex}[suffix](text[:length])


@each_format
def test_damage_gives_a_program_or_a_line_number(suffix):
    draw, parse = random.Random(3), {"mps": parse_mps, "lp": parse_cplex}[suffix]
    pieces = [*"\n\n\t :+-<=>*/\\$.,[^e0²٣\0", "", "", "inf", "1e999999999", "/0", " free", "\nst "]
    pieces += ["\nRANGES\n", " FR ", " N ", "\nOBJNAME ", " 'MARKER' ", "\nend\n", " wood "]
    refused = 0
    for _ in range(1500):
        text = example(suffix)
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice(pieces) + text[at + draw.choice([0, 1, 1, 8]) :]
        try:
            parse(text)
        except InputError as error:
            assert 1 <= int(str(error).split(":")[0].removeprefix("line ")) <= text.count("\n") + 1
            refused += 1
    assert 0 < refused < 1500


NUMBERS = st.sampled_from(
    [0, 1, -1, 7, 10**30, -(10**30), *map(Fraction, ["1/3", "-22/7", "-0.125", "1e-40", "12.5"])]
)


@st.composite
def programs(draw):
    def listed(values, length):
        return draw(st.lists(values, min_size=length, max_size=length))

    width, height = draw(st.integers(0, 4)), draw(st.integers(0, 3))
    rows = [{j: a for j, a in enumerate(listed(NUMBERS, width)) if a} for _ in range(height)]
    bounds = [listed(st.none() | NUMBERS, n) for n in (height, height, width, width)]
    names = ("RHS", "e1", "BND", "e.1")[:width], ("obj", "RHS", "obj_lower")[:height]
    return Program(
        listed(NUMBERS, width), rows, *bounds, draw(st.booleans()), draw(NUMBERS), *names
    )


def half_spaces(program):
    return [
        ({j: a for j, a in row.items() if a}, side, bound)
        for row, low, high in zip(program.rows, program.row_lower, program.row_upper)
        for side, bound in ((">=", low), ("<=", high))
        if bound is not None
    ]


@given(programs())
def test_round_trips(program):
    for write, parse in ((format_mps, parse_mps), (format_cplex, parse_cplex)):
        copy = parse(write(program, True))
        assert half_spaces(copy) == half_spaces(program)
        for field in ("objective", "constant", "maximise", "lower", "upper", "column_names"):
            assert getattr(copy, field) == getattr(program, field)
        if len(copy.rows) == len(program.rows):
            assert copy.row_names == program.row_names


@each_format
def test_a_writer_is_exact_or_leaves_the_file_alone(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    write_lp(WORKSHOP, path, fractions=False)
    assert "25.5" in path.read_text()
    third = replace(WORKSHOP, constant=Fraction(1, 3))
    with pytest.raises(InputError, match="1/3' has no exact decimal"):
        write_lp(third, path, fractions=False)
    for name in ("two words", "a\nEnd", "", "wood", "\x1b[2J"):
        with pytest.raises(InputError, match="names=False"):
            write_lp(replace(WORKSHOP, row_names=("wood", name)), path)
    assert read_lp(path) == WORKSHOP

    write_lp(replace(third, row_names=("a b", "a b")), path, names=False)
    assert "only exact solvers" in path.read_text()
    assert read_lp(path) == replace(third, column_names=("x1", "x2", "x3"), row_names=("c1", "c2"))


def test_unknown_formats_are_refused(tmp_path):
    with pytest.raises(InputError, match="end the name with"):
        write_lp(WORKSHOP, tmp_path / "a.txt")
    with pytest.raises(InputError, match="format: 'sif' is unknown"):
        read_lp(EXAMPLES / "workshop.mps", "sif")


def test_netlib_optima_are_exact_and_proved(public):
    optima = json.loads((public / "netlib" / "optima.json").read_text())
    paths = {path.name: path for path in (public / "netlib").rglob("*.mps")}
    assert len(paths) == len(optima)
    for name, expected in optima.items():
        program = read_lp(paths[Path(name).name])
        outcome = solve_lp(program)
        assert outcome.status == expected["status"], name
        if outcome.status == "optimal":
            # The listed optima leave out the constant, which only e226 has.
            constant = Fraction("7.113") if name == "e226.mps" else 0
            assert outcome.objective == Fraction(expected["objective"]) + constant, name
        proofs_checks.verify(outcome.certificate)
