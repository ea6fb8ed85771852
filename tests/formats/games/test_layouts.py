"""Games in the forms that people keep them in."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import exactgame as eg
from exactgame import Game, InputError, read_game
from exactgame.cli.commands import convert, equilibria, solve
from exactgame.studies.reading import read_study

SAMPLES = Path(__file__).parents[2] / "samples" / "game-files"
A, B = [[7, 1], [2, 4]], [[3, 0], [1, 6]]
NAMES = {"row_labels": ["Up", "Down"], "column_labels": ["In", "Out"]}
G, NAMED = Game(A, B), Game(A, B, **NAMES)
WIDE = Game([[7, "1/2", -3], [2, 4, 9]], [[3, 0, 5], [1, 6, "-2/3"]])


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("lrsnash.txt", {}, G),
        ("game.gam", {}, G),
        ("table.md", {}, NAMED),
        ("profiles.csv", {}, NAMED),
        ("numbered-profiles.csv", {}, Game(A, B, row_labels=[*"01"], column_labels=[*"01"])),
        ("slash-comments.txt", {}, G),
        ("pairs.json", {}, G),
        ("keyed.json", {}, NAMED),
        ("pandas-default.csv", {}, Game(A)),
        ("pandas-no-index.csv", {"layout": "header"}, Game(A)),
        ("pandas-no-header.csv", {"layout": "index"}, Game(A)),
        ("stacked.txt", {"layout": "stacked"}, G),
        ("stacked.txt", {"layout": "single"}, Game(A + B)),
        ("side-by-side.csv", {}, NAMED),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_samples(saved, name, options, expected, ending):
    path = saved(name, (SAMPLES / name).read_text().replace("\n", ending))
    assert read_game(path, **options) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("pandas-no-index.csv", "ambiguous.*--layout header"),
        ("pandas-no-header.csv", "ambiguous.*--layout index"),
        ("stacked.txt", "ambiguous.*--layout stacked"),
        ("blank-diagonal.csv", "line 2, cell 2: the cell is empty.*--diagonal"),
        ("game.tex", "LaTeX"),
        ("game.xml", "Game Theory Explorer"),
        ("square.ine", "cdd"),
    ],
)
def test_samples_that_are_refused_under_any_name(saved, name, message):
    for path in SAMPLES / name, saved("game.txt", (SAMPLES / name).read_text()):
        with pytest.raises(InputError, match=message):
            read_game(path)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.txt", "2 3\n7 1/2 -3\n2 4 9\n3 0 5\n1 6 -2/3\n\nA remark of mine\n"),
        ("g.txt", "2\t3\n\n7\t1/2\t-3\n2\t4\t9\n\n3\t0\t5\n1\t6\t-2/3\n"),
        ("g.txt", "2 3\n\n7\t1/2\t-3\n2\t4\t9\n\n3\t0\t5\n1\t6\t-2/3\n"),
        ("g.gam", "2 2 3 7 2 0.5 4 -3 9 3 1 0 6 5 -2/3"),
        ("g.txt", "2\n2 3\n\n7 2 0.5 4 -3 9 3 1 0 6 5 -2/3\n"),
        ("g.md", "# Mine\n\nA \\ B|a|b|c\n:-:|--:|:--\n**x**|7, 3|1/2, 0|-3, 5\n"
         "y|$(2, 1)$|**4**, 6|9, -2/3\n\nSource: me\n"),
        ("g.csv", ",r,c,u,v\n0,x,a,7,3\n1,y,a,2,1\n2,x,b,.5,0\n3,y,b,4,6\n4,x,c,-3,5\n"
         "5,y,c,9,-2/3"),
        ("g.tsv", "r\tc\tu\tv\n2\t3\t9\t-2/3\n1\t1\t7\t3\n2\t1\t2\t1\n1\t2\t.5\t0\n2\t2\t4\t6\n"
         "1\t3\t-3\t5"),
        ("g.csv", "One\n,a,b,c\nx,7,.5,-3\ny,2,4,9\n\nTwo\n,c,a,b\ny,-2/3,1,6\nx,5,3,0\n"),
        ("g.csv", ",a,b,c\nx,7,.5,-3\ny,2,4,9\n,a,b,c\nx,3,0,5\ny,1,6,-2/3\n"),
        ("g.csv", "Player 2\nx,3,0,5\ny,1,6,-2/3\nPlayer 1\nx,7,.5,-3\ny,2,4,9\n"),
        ("g.csv", ",0,1,2\n0,7,.5,-3\n1,2,4,9\n,0,1,2\n0,3,0,5\n1,1,6,-2/3\n"),
        ("g.csv", ",a,b,c,,a,b,c\nx,7,.5,-3,,3,0,5\ny,2,4,9,,1,6,-2/3\n"),
        ("g.json", '{"x": {"a": [7, 3], "b": [0.5, 0], "c": [-3, 5]},'
         '"y": {"c": [9, "-2/3"], "a": [2, 1], "b": [4, 6]}}'),
    ],
)  # fmt: skip
def test_each_form_at_another_shape(saved, name, text):
    game = read_game(saved(name, text))
    assert (game.A, game.B) == (WIDE.A, WIDE.B)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0,1\n7,1\n2,4", {"bare": Game([[0, 1], *A]), "header": Game(A)}),
        ("7,1,,3,0\n2,4,,1,6", {"side-by-side": G, "single": Game([A[0] + B[0], A[1] + B[1]])}),
        ("7 1   3 0\n2 4   1 6", {"side-by-side": G, "single": Game([A[0] + B[0], A[1] + B[1]])}),
        ("# A\n7 1\n2 4\n# B\n3 0\n1 6", {"stacked": G, "single": Game(A + B)}),
        ("A\n7 1\n2 4\nB\n3 0\n1 6", {"stacked": G}),
        ("7 1\n2 4\n\n3 0\n1 6\n\n7 1\n2 4", {"single": Game(A + B + A)}),
        ("2,2\n\n7,1\n2,4", {"sized": Game(A), "single": Game([[2, 2], *A])}),
        ("2 2\n7 1\n2 4\n3 0\n1 6", {"sized": G, "single": Game([[2, 2], *A, *B])}),
        (
            "1,1,7\n1,2,1\n2,1,2\n2,2,4",
            {
                "profiles": Game(A, row_labels=[*"12"], column_labels=[*"12"]),
                "single": Game([[1, 1, 7], [1, 2, 1], [2, 1, 2], [2, 2, 4]]),
            },
        ),
        (
            "id,a\n5,7\n6,2",
            {
                "header": Game([[5, 7], [6, 2]], column_labels=["id", "a"]),
                "labelled": Game([[7], [2]], row_labels=[*"56"], column_labels=["a"]),
            },
        ),
        (
            "by,0,1\nUp,7,1\nDown,2,4",
            {
                "index": Game([[0, 1], *A], row_labels=["by", "Up", "Down"]),
                "labelled": Game(A, row_labels=["Up", "Down"], column_labels=[*"01"]),
            },
        ),
        ("7,3;1,0\n2,1;4,6", {"pairs": G, "decimal-comma": Game([["7.3", 1], ["2.1", "4.6"]])}),
        ("1.250;2", {"decimal-point": Game([[1.25, 2]]), "decimal-comma": Game([[1250, 2]])}),
        ('"1,250",2', {"decimal-point": Game([[1250, 2]]), "decimal-comma": Game([[1.25, 2]])}),
        ("1,050,2", {"decimal-point": Game([[1, 50, 2]]), "thousands": Game([[1050, 2]])}),
        (
            '{"Up": {"In": 7, "Out": 1}, "Down": {"In": 2, "Out": 4}}',
            {
                "by-row": Game(A, **NAMES),
                "by-column": Game(
                    [[7, 2], [1, 4]], row_labels=["In", "Out"], column_labels=["Up", "Down"]
                ),
            },
        ),
    ],
)
def test_an_ambiguous_file_is_read_in_each_way_that_its_message_offers(saved, text, readings):
    path = saved("game.txt", text)
    with pytest.raises(InputError, match=r"ambiguous.*layout=") as refusal:
        read_game(path)
    offered = re.findall(r"--layout (\S+)", str(refusal.value))
    assert {layout: read_game(path, layout=layout) for layout in offered} == readings


def test_a_second_question_keeps_the_first_answer(saved):
    path = saved("game.csv", "0,1\n7,1\n2,4\n\n0,1\n3,0\n1,6")
    with pytest.raises(InputError, match="--layout stacked,header"):
        read_game(path, layout="stacked")
    assert read_game(path, layout="stacked,header") == G


@pytest.mark.parametrize("shape", [(2, 2), (2, 5), (4, 3), (101, 100)])
def test_frames_as_pandas_saves_them(tmp_path, shape):
    frame = pd.DataFrame(
        [[(5 + i * 7 + j * j) % 11 for j in range(shape[1])] for i in range(shape[0])]
    )
    for name, save in ("g.csv", frame.to_csv), ("g.xlsx", frame.head(5).to_excel):
        path, expected = tmp_path / name, Game(save.__self__)
        save(path)
        assert read_game(path) == expected
        for dropped, kept in ("index", "header"), ("header", "index"):
            save(path, **{dropped: False})
            with pytest.raises(InputError, match=f"ambiguous.*--layout {kept}"):
                read_game(path)
            assert read_game(path, layout=kept) == expected


def test_further_payoff_columns_are_left_out_and_the_title_says_so(saved):
    text = "a,b,u,v,w\nUp,In,7,3,0\nUp,Out,1,0,0\nDown,In,2,1,0\nDown,Out,4,6,0"
    title = "Payoffs: u to the row player, v to the column player"
    assert read_game(saved("g.csv", text)) == Game(A, B, **NAMES, title=title)


@pytest.mark.parametrize(
    "text",
    [
        ",4,7\n6,,2\n3,8,",
        "-,4,7\n6,-,2\n3,8,-",
        "\t4\t7\n6\t\t2\n3\t8\t",
        ",0,1,2\n0,,4,7\n1,6,,2\n2,3,8,",
        "a b c\na 4 7\nb 6 2\nc 3 8",
        ";a;b;c\na;x;4,0;7\nb;6;x;2\nc;3;8;x",
        "[[null, 4, 7], [6, null, 2], [3, 8, null]]",
    ],
)
def test_an_open_diagonal(saved, text):
    path = saved("chart.txt", text)
    with pytest.raises(InputError, match="--diagonal"):
        read_game(path)
    assert read_game(path, diagonal="0.5").A == Game([[0.5, 4, 7], [6, 0.5, 2], [3, 8, 0.5]]).A


def test_symmetric_and_diagonal_go_by_label(saved):
    game = read_game(saved("g.csv", ",b,a\na,1,\nb,,2"), symmetric=True, diagonal=5)
    labels = {"row_labels": ["a", "b"], "column_labels": ["a", "b"]}
    assert game == Game([[5, 1], [2, 5]], [[5, 2], [1, 5]], **labels)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b,u\nx,p,1\nx,q,2\ny,p,3", {}, r"\('y', 'q'\) has no line"),
        ("a,b,u\nx,p,1\nx,p,2\ny,p,3", {}, "line 3: .* also on line 2"),
        ("a,b,u,v\n0,0,7,3\n0,1,1,0\n1,0,2,1", {}, "ambiguous.*profiles"),
        ("2 2\n\n7 1\n2 4\n\n3 0", {}, "call for 8 payoffs"),
        ("a,b,u\n10,10,7\n10,20,1\n20,10,2", {}, "ambiguous.*profiles"),
        ("a,b,u\nx,p,1\nx,q,2\nTotal,,3", {}, "line 4: a move is empty"),
        ("a,u,v\nx,7,3\ny,1,0\nx,2,1\ny,4,6", {}, "ambiguous.*stacked"),
        ("3\n2 2 2\n" + "1 " * 24, {}, "3 players"),
        (",a,b\nx,1,2\ny,3,4\n\n,a,b\nx,1,2\nz,3,4", {}, "only one matrix has the label 'y'"),
        ("| 1 | 2 |\n|---|---|\n| 7 | 1 |", {}, "ambiguous.*header"),
        ("[[[1, 2, 3]], [[4, 5, 6]]]", {}, "--layout stacked"),
        ('EFG 2 R "" { "1" "2" }', {}, "extensive form"),
        ("1,2\n3,4\n5,6", {"layout": "stacked"}, "does not part"),
        ("1,2", {"layout": "wide"}, "'wide' is unknown"),
        ("1,2", {"layout": "bare,header"}, "exclude each other"),
        ("1,2", {"symmetric": True}, "square"),
        ("1,2", {"diagonal": 0}, "1x2"),
        (",a,b\nx,1,2\ny,3,4", {"symmetric": True}, "symmetric"),
        ("1|1,2|0\n3|3,4|4", {"symmetric": True}, "not the transpose"),
    ],
)
def test_refusals(saved, text, options, message):
    with pytest.raises(InputError, match=message):
        read_game(saved("game.txt", text), **options)


def test_the_options_on_the_command_line(tmp_path):
    def run(module, name, *options):
        arguments = [str(SAMPLES / name), *options, "--json"]
        return json.loads(CliRunner().invoke(module.command, arguments).stdout)

    assert len(run(equilibria, "symmetric.csv", "--symmetric")["equilibria"]) == 3
    assert run(solve, "blank-diagonal.csv", "--diagonal", "5")["value"] == "5"
    run(convert, "stacked.txt", str(tmp_path / "g.nfg"), "--layout", "stacked")
    assert read_game(tmp_path / "g.nfg") == G


def test_the_options_in_a_study(saved):
    saved("g.csv", ",1,2\n1,,3\n2,4,")
    keys = 'file = "g.csv"\nlayout = "labelled"\nsymmetric = true\ndiagonal = 0.1'
    game = read_study(saved("study.toml", f"[game]\n{keys}")).game
    assert game.B == Game([["0.1", 4], [3, "0.1"]]).A


@pytest.mark.parametrize("name", ["g.csv", "g.xlsx"])
def test_a_time_limit_stops_reading(tmp_path, name):
    frame = pd.DataFrame(A)
    (frame.to_csv if name == "g.csv" else frame.to_excel)(tmp_path / name)
    with pytest.raises(eg.Undecided, match="time limit"), eg.time_limit(0):
        read_game(tmp_path / name)


def test_solve_says_when_only_rounding_makes_a_game_general_sum(saved):
    path = saved("g.csv", "0.7|0.3000000000000001,0.5|0.5")
    assert "differ by only 1e-16" in CliRunner().invoke(solve.command, [str(path)]).stdout


@pytest.mark.parametrize("n", [1, 3, 4])
def test_json_that_fits_pairs_and_two_matrices_is_not_guessed(tmp_path, n):
    first, second = [[i, 9] for i in range(n)], [[-i, 5] for i in range(n)]
    path = tmp_path / "game.json"
    path.write_text(json.dumps([first, second]))
    with pytest.raises(InputError, match=r"ambiguous.*--layout pairs.*--layout stacked"):
        read_game(path)
    assert read_game(path, layout="stacked") == Game(first, second)
    assert read_game(path, layout="pairs") == Game(
        [[*range(n)], [*range(0, -n, -1)]], [[9] * n, [5] * n]
    )


@pytest.mark.parametrize("names", [[None, None], ["row", "column"]])
@pytest.mark.parametrize("labels", [{}, {"index": ["Up", "Down"], "columns": [*"LMR"]}])
def test_a_stacked_frame_is_a_list_of_profiles(tmp_path, names, labels):
    rows = [[7, 1, -3], [2, 4, 9]]
    pd.DataFrame(rows, **labels).stack().rename_axis(names).to_csv(tmp_path / "game.csv")
    assert read_game(tmp_path / "game.csv").A == Game(rows).A


@pytest.mark.parametrize("head", ["", "# Players:\t2\r\n#\r\n"])
def test_the_default_output_of_gamut(tmp_path, head):
    path = tmp_path / "random.game"
    body = "[1  1] :\t[ 7 3 ]\n[2  1] :\t[ 2 1 ]\n[1  2] :\t[ 1.0 0 ]\n[2  2] :\t[ 4 6 ]\n"
    path.write_bytes((head + body).encode())
    assert read_game(path) == Game(A, B, row_labels=[*"12"], column_labels=[*"12"])
    path.write_text("[1 1 1] : [ 7 3 2 ]")
    with pytest.raises(InputError, match="line 1: expected two players"):
        read_game(path)


@pytest.mark.parametrize("command", [solve, equilibria])
def test_json_names_the_chosen_payoff_columns(tmp_path, command):
    path = tmp_path / "game.csv"
    path.write_text("r,c,gain,loss,sd\nU,I,7,3,1\nU,O,1,0,1\nD,I,2,1,1\nD,O,4,6,1\n")
    report = json.loads(CliRunner().invoke(command.command, [str(path), "--json"]).output)
    assert report["game_title"] == "Payoffs: gain to the row player, loss to the column player"


def test_a_title_of_two_words_does_not_hide_the_sizes(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("My game\n2 2\n7 1\n2 4\n\n3 0\n1 6\n")
    with pytest.raises(InputError, match=r"line 2 is ambiguous.*--layout sized.*--layout single"):
        read_game(path)
    assert read_game(path, layout="sized") == G
    assert read_game(path, layout="single").A == Game([[2, 2], *A, *B]).A


@pytest.mark.parametrize("moves", [["row", "col"], ["col", "row"]])
@pytest.mark.parametrize("paid", [["payoff_1", "payoff_2"], ["payoff_2", "payoff_1"]])
def test_headings_say_whose_moves_and_payoffs_come_first(tmp_path, moves, paid):
    profiles = {"row": [*"UUUDDD"], "col": [*"LMRLMR"]}
    payoffs = {"payoff_1": [7, "1/2", -3, 2, 4, 9], "payoff_2": [3, 0, 5, 1, 6, "-2/3"]}
    pd.DataFrame(profiles | payoffs)[moves + paid].to_csv(tmp_path / "game.csv", index=False)
    game = read_game(tmp_path / "game.csv")
    assert (game.A, game.B, game.row_labels) == (WIDE.A, WIDE.B, ("U", "D"))
