"""Game files with a symbol, from Python and from the command line."""

import json
from pathlib import Path

import pytest
import sympy

import exactgame as eg
from exactgame import symbolic as sym
from exactgame.cli.main import main
from exactgame.formats.text.formulas import parse_formula

c = sympy.Symbol("c", real=True)
A, B = sympy.Matrix([[(1 - c) / 2, 2 * c], [0, c]]), sympy.Matrix([[c, 1], [1 - c**2, -3]])
HAWK_DOVE = str(Path(__file__).parents[3] / "examples" / "hawk-dove.csv")


@pytest.fixture
def saved(tmp_path):
    def save(text, name="game.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


@pytest.fixture
def run(capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        return stop.value.code, "".join(capsys.readouterr())

    return command


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-c^2", -(c**2)),
        ("2c**2 - -1", 2 * c**2 + 1),
        ("1 - c - c", 1 - 2 * c),
        ("c/2/3", c / 6),
        ("1/2*c", c / 2),
        ("0.1c(1 + c)", c * (1 + c) / 10),
        ("(1+c)^-1 \N{MINUS SIGN} c²", 1 / (1 + c) - c**2),
    ],
)
def test_formulas(text, expected):
    assert sympy.cancel(parse_formula(text, {"c": c}) - expected) == 0


@pytest.mark.parametrize(
    "text",
    [
        *["c^", "c^c", "c^0.5", "2^3^c", "(c", "c)", "1/2c", "c/0", "c 2", "exp(c)", "c.real", ""],
        *["((9^99)^99)^99c", "(" * 400 + "c" + ")" * 400, "c+" * 600 + "c"],
    ],
)
def test_bad_formulas(text):
    with pytest.raises(eg.InputError):
        parse_formula(text, {"c": c})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.csv", "((1-c)/2, c),(2c, 1)\n(0, 1 - c^2),(c, -3)"),
        ("g.csv", '"(1-c)/2,c","2c,1"\n"0,1-c^2","c,-3"'),
        ("g.csv", ",L,R\nU,(1-c)/2,2c\nD,0,c\n\n,L,R\nU,c,1\nD,1-c^2,-3"),
        (
            "g.csv",
            "row,column,row payoff,column payoff\nU,L,(1-c)/2,c\nU,R,2c,1\nD,L,0,1-c^2\nD,R,c,-3",
        ),
        ("g.md", "| | L | R |\n|-|-|-|\n| U | (1-c)/2, c | 2c, 1 |\n| D | 0, 1 - c^2 | c, -3 |"),
        ("g.json", '{"A": [["(1-c)/2", "2c"], [0, "c"]], "B": [["c", 1], ["1-c^2", -3]]}'),
        ("g.nfg", 'NFG 1 R "c" { "c" "d" } { 2 2 } (1-c)/2 c 0 1-c^2 2c 1 c -3'),
    ],
)
def test_layouts(saved, name, text):
    game = sym.read_game(saved(text, name), "c")
    assert (game.A, game.B) == (A, B)


def test_a_label_may_be_the_parameter(saved):
    game = sym.read_game(saved("The cost c\n,c,d\nc,(1-c)/2,2c\nd,0,c"), c)
    assert (game.A, game.B, game.title) == (A, -A, "The cost c")
    assert game.row_labels == game.column_labels == ("c", "d")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,c\n2,3d", "line 2, cell 2.*unknown name 'd'"),
        ("v-c,v\n0,c", "line 1, cell 1.*unknown name 'v'"),
        ("1,c\n2,(c", "line 2, cell 2.*closing bracket"),
        ("(1, c),2c\n(1, 1),(0, 0)", "'2c' is not a pair"),
        (",L,R,Total\nU,c,1,c+1\nD,1,2,3", "totals"),
        ("1,2\n3,4", "no payoff depends on c"),
    ],
)
def test_bad_files(saved, text, message):
    with pytest.raises(eg.InputError, match=message):
        sym.read_game(saved(text), "c")


def test_an_exponent_is_ambiguous_if_the_parameter_is_e(saved):
    with pytest.raises(eg.InputError, match="ambiguous"):
        sym.read_game(saved("2e-1,e\n0,1"), "e")


def test_a_letter_is_an_error_that_names_the_option(saved):
    with pytest.raises(eg.InputError, match=r"line 2, cell 2.*--parameter c"):
        eg.read_game(saved("1,2\n3,2c"))


def test_equilibria_as_json(run):
    options = ["--symmetric", "--parameter", "c", "--set", "v=2", "--over", "(0, 4]", "--json"]
    status, output = run("equilibria", HAWK_DOVE, *options)
    data = json.loads(output)
    assert (status, data["row_labels"]) == (0, ["Hawk", "Dove"])
    last = data["pieces"][-1]
    assert last["where"] == {"from": "2", "to": "4", "includes_from": True, "includes_to": True}
    assert last["equilibria"][2]["row"] == ["2/c", "(c - 2)/c"]


def test_solve_names_an_algebraic_breakpoint_and_saves_a_table(run, saved, tmp_path):
    latex = tmp_path / "value.tex"
    status, output = run("solve", saved("c^3,9\n2,9"), "--parameter", "c", "--latex", str(latex))
    assert status == 0
    assert "c_1 (~1.25992) is real root 1, from the left, of c^3 - 2." in output
    assert "$c^{3}$" in latex.read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--over", "[0, 1]"], "needs a parameter"),
        (["--parameter", "c", "--over", "[1, 0]"], "is empty"),
        (["--parameter", "c", "--over", "0..1 ok"], "not a range"),
        (["--parameter", "c", "--set", "v"], "--set"),
        (["--parameter", "c", "--one"], "does not apply"),
        (["--parameter", "2"], "--parameter"),
        (["--parameter", "c"], "undefined at c = 0"),
    ],
)
def test_bad_options(run, saved, options, message):
    status, output = run("equilibria", saved("1/c,0\n0,1"), *options)
    assert status == 2 and message in output
