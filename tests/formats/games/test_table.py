import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgame.errors import InputError
from exactgame.formats.games.files import read_game
from exactgame.formats.games.table_game import parse_table
from exactgame.games.game import Game

A = [["3/2", -2], [0, 3]]
ROWS, COLUMNS = ["Up", "Café"], ["Left", "Right"]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n0,3",
        "\ufeff1.5,-2\r\n0,3\r\n",
        "1.5,-2\r0,3\r",
        "3/2\t-2\n0\t3\n",
        "1,5;-2\n0;3\n",
        "1,50;-2,00\n0,00;3,00\n",
        '"1,5",-2\n0,3\n',
        "sep=;\n1.5;-2\n0;3\n",
        "\n1.5,-2,,\n,,,\n\n0,3,,\n,,,\n",
        ",,\n,1.5,-2\n,0,3\n",
        " 1.5   -2\n   0    3\n",
        "1.5,\t-2\n0,\t3\n",
        '"1.5", "\N{MINUS SIGN}2"\n+0 , 3\n',
        "# made by hand\n1.5,-2\n0,3\n",
    ],
)
def test_ways_to_save_a_plain_table(saved, text):
    assert read_game(saved("game.CSV", text)) == Game(A)


@pytest.mark.parametrize(
    "text",
    [
        ",Left,Right\nUp,1.5,-2\nCafé,0,3\n",
        "Player,Left,Right\nUp,1.5,-2\nCafé,0,3\n",
        "\tLeft\tRight\nUp\t1,5\t-2\nCafé\t0\t3\n",
        '"Left" "Right"\n"Up" 1.5 -2\n"Café" 0 3\n',
        " ; Left ; Right ;\n Up ; 1,5 ; -2 ;\n Café ; 0 ; 3 ;\n",
    ],
)
def test_ways_to_save_labels(text):
    assert parse_table(text) == Game(A, row_labels=ROWS, column_labels=COLUMNS)


def test_labels_on_one_side():
    assert parse_table("Left,Right\n1.5,-2\n0,3") == Game(A, column_labels=COLUMNS)
    assert parse_table("Up,1.5,-2\nCafé,0,3") == Game(A, row_labels=ROWS)


@pytest.mark.parametrize("title", ["Game 2\n", "Game 2,,\n,,\n", "Game 2\n,Column player,\n"])
def test_a_title_above_the_table(title):
    game = parse_table(title + ",Left,Right\nUp,1.5,-2\nCafé,0,3\n")
    assert game == Game(A, row_labels=ROWS, column_labels=COLUMNS, title="Game 2")


@pytest.mark.parametrize("last", ["7", " +7 ", "7.5", "1/3", str(2**63), str(-(2**62))])
def test_a_large_table_is_read_exactly(last):
    rows = [[str(r * c - 50) for c in range(100)] for r in range(101)]
    rows[-1][-1] = last
    assert parse_table("\n".join(map(",".join, rows))) == Game(rows)


@pytest.mark.parametrize("last", ["7 7", "-", '"7;7"', "1_0", "7#"])
def test_a_typo_in_a_large_table_is_found(last):
    with pytest.raises(InputError, match="line 101, cell 100"):
        parse_table(("1," * 99 + "1\n") * 100 + "1," * 99 + last)


@pytest.mark.parametrize(("index", "header"), [(False, True), (True, False)])
def test_the_numbering_of_a_large_table_is_found(index, header):
    body = [[i if index else 7, *((i + j) ** 2 % 17 for j in range(100))] for i in range(101)]
    rows = [list(range(101))] * header + body
    with pytest.raises(InputError, match=r"ambiguous.*pandas"):
        parse_table("\n".join(",".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("delimiter", [",", ";", " ", "\t"])
@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1, 2], [1, 0, 1], [2, 1, 0]],
        [[0, 1, 2], [5, -6, 7]],
        [[0, 1], [3, 2], [1, 1]],
        [[0, 5], [1, 6], [2, 0], [3, 9]],
        [[0, 1, 2], ["0.5", "1.5", "0.5"]],
        [[(i + j) % 7 for j in range(7)] for i in range(7)],
        [[abs(i - j) for j in range(101)] for i in range(101)],
    ],
)
def test_a_bare_table_that_begins_by_counting_is_ambiguous(saved, rows, delimiter):
    path = saved("game.txt", "\n".join(delimiter.join(map(str, row)) for row in rows))
    with pytest.raises(InputError, match=r"ambiguous.*--layout bare"):
        read_game(path)
    assert read_game(path, layout="bare") == Game(rows)


@pytest.mark.parametrize(
    "rows", [[[1, 2, 3], [0, 3, 1]], [list(range(9))], [[0], [1], [2]], [[1, 2], [3, 4], [5, 6]]]
)
@pytest.mark.parametrize("delimiter", [",", " "])
def test_other_counting_is_payoffs(rows, delimiter):
    assert parse_table("\n".join(delimiter.join(map(str, row)) for row in rows)) == Game(rows)


def test_payoffs_that_count_up_can_be_read():
    assert parse_table("0,1\n1,0") == Game([[0, 1], [1, 0]])
    assert parse_table("a,b,c\n0,1,2\n5,6,7").A == Game([[0, 1, 2], [5, 6, 7]]).A
    assert parse_table("row\\column,a\n1,5\n2,7\n3,0").row_labels == ("1", "2", "3")


def test_minus_zero_shows_that_commas_are_decimal():
    assert parse_table("-0,5;1,5\n2,5;3,5") == Game([[-0.5, 1.5], [2.5, 3.5]])


def test_a_strategy_may_be_called_total():
    assert parse_table("Peace,1,2\nTotal war,3,4").row_labels == ("Peace", "Total war")


def test_numeric_labels_need_a_declaration_or_text_on_the_other_side():
    assert parse_table("row\\column,0,1\n0,5,6\n1,7,8").column_labels == ("0", "1")
    assert parse_table(",10,20\nUp,5,6\nDown,7,8").column_labels == ("10", "20")
    assert parse_table(",a,b\n10,5,6\n20,7,8").row_labels == ("10", "20")


@pytest.mark.parametrize("options", [{}, {"delimiter": ","}, {"header": "a b", "footer": "end"}])
def test_savetxt_output_is_read_as_the_decimals_it_prints(options):
    text = io.StringIO()
    np.savetxt(text, [[0.1, -2], [0, 3]], **options)
    assert parse_table(text.getvalue()) == Game([["0.1000000000000000056", -2], [0, 3]])


@pytest.mark.parametrize(
    "text",
    [
        '"3,3","0,-5"\n"5,0","1,1"',
        "3, 3;0, -5\n5, 0;1, 1",
        "(3,3),(0,-5)\n(5,0),(1,1)",
        "(3, 3) (0, -5)\n(5, 0) (1, 1)",
        "3|3,0|-5\n5|0,1|1",
    ],
)
def test_pairs_make_a_bimatrix_game(text):
    assert parse_table(text) == Game([[3, 0], [5, 1]], [[3, -5], [0, 1]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no table"),
        ("a,b\n", "line 1 has labels, but no payoffs"),
        ("0,1,2\n5.0,6.5,7.0\n1.0,0.0,2.0\n", "line 1 is ambiguous, since 0, 1, ... may be"),
        ("Title\n0;1;2;3;4;5\n5;6;0;9;2;2\n", "line 2 is ambiguous.*pandas"),
        ("0,5\n1,6\n2,0\n3,9\n4,2\n5,2\n", "the first column is ambiguous"),
        ("index,a,b\n0,5,6\n1,7,8\n", "the column 'index' is ambiguous"),
        ("Bid,a,b\n1,5,6\n2,7,8\n3,0,0\n", "the column 'Bid' is ambiguous"),
        ("1,000,2\n3,500,4\n", "line 1, cell 1: '1,000' is ambiguous"),
        ("2 1 050\n4 3 500\n", "line 1, cell 2: '1 050' is ambiguous"),
        ("1\xa0200;2\n3;4\n", "line 1, cell 1: .* thousands separator"),
        ("a,b,Who\n1,2,Up\n3,4,Down\n", "line 2, cell 3: 'Up' begins a column of text; move"),
        ("1,1-Feb\n3,2-Mar\n", "a column of dates.*converted fractions"),
        ("1,2,3\n4,5,6\nSource: me\n", "line 3: 'Source: me' stands alone"),
        (",a,b\nUp,?,-\nDown,1,2\n", "line 2, cell 2: '.' is not a finite"),
        ("50%,25%\n1,2\n", "line 1, cell 1: '50%'"),
        ("$1,2\n$3,4\n", "line 1, cell 1: '.1'"),
        ("(2),(3)\n1,2\n", "line 1, cell 1: '.2.'"),
        ("½,¼\n1,2\n", "line 1, cell 1: '½'"),
        ("=1/3,=2/3\n1,2\n", "line 1, cell 1: '=1/3'"),
        ("1,2\n3\n", "line 2 has 1 cell, but line 1 has 2"),
        ("1\n2,3\n", "line 2 has 2 cells"),
        ("1;2\n3,4\n5,6\n", "line 1, cell 1: '1;2' is not a number"),
        ("1,2,3\n4,,6\n", "line 2, cell 2: the cell is empty"),
        ("1,2\n\n3,NaN\n", "line 3, cell 2: 'NaN' is not a finite"),
        ("1,2\n3,1/0\n", "line 2, cell 2: '1/0' has a zero denominator"),
        ("1,1e999999999\n", "line 1, cell 2: the exponent"),
        ("1,x\n3,4\n", "line 1, cell 2: 'x'"),
        ("l,2\n3,4\n", "line 1, cell 1: 'l' is not a number"),
        ("1O,2O\n3,4\n", "line 1, cell 1: '1O'"),
        ("l\n3\n4\n", "line 1, cell 1: 'l' is not a number"),
        ("nan,nan\n3,4\n", "line 1, cell 1: 'nan'"),
        ("1-Feb,2-Mar\n3,4\n", "line 1, cell 1: '1-Feb' is a date"),
        ("1,2\n3,01/02/2024\n", "line 2, cell 2: '01/02/2024' is a date"),
        ("1;2\n3;01.02.2024\n", "is a date"),
        (",1,2\n1,5,6\n2,7,8", "first cell is ambiguous.*--layout labelled"),
        ('"1,000",2\n3,4', "line 1, cell 1: '1,000' is ambiguous"),
        ("1.000;2\n3;4", "'1.000' is ambiguous"),
        ('"1,200.5","-1,500.5"', "line 1, cell 1: '1,200.5' seems to have a thousands"),
        ("1.200,5;2", "seems to have a thousands"),
        ("Up,l\nMid,3\nDown,4", "line 1: 'l' is ambiguous"),
        ("a,b,c\nl,2,3", "line 2: 'l' is ambiguous"),
        (",a,b\nUp,1,2\nDown,3,4\nTotal,4,6", "line 4: these are the totals"),
        ("a,b,Sum\n1,2,3\n3,4,7", "line 1, cell 3: these are the totals"),
        ("1.5;2,5\n3;4", "also has decimal points"),
        ("3,3;0,5\n5,0;1,1", "a decimal or a pair"),
        ("(3,3),0\n(5,0),(1,1)", "line 1, cell 2: '0' is not a pair"),
        (",a\nUp,1,2\nDown,3,4", "labels do not match the 2 columns"),
        (",a,a\nUp,1,2\nDown,3,4", "'a' names 2 strategies"),
        (",a,b\nUp,1,2\n,3,4", "line 3, cell 1: the label is empty"),
        ("1,2\n3,4\n".encode("utf-16"), "save it as UTF-8"),
        ("Café,1\nUp,2\n".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_refusals_name_the_file_the_place_and_the_cause(saved, text, message):
    with pytest.raises(InputError, match=f"game.csv: .*{message}"):
        read_game(saved("game.csv", text))


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'10,,;\t \n\n"()|.-/\\#a', "sep=", "\r"])).map("".join))
def test_any_text_is_a_game_or_an_input_error(text):
    with suppress(InputError):
        assert isinstance(parse_table(text), Game)


@pytest.mark.parametrize("delimiter", [",", ", ", ";", " ", "\t"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_a_large_bare_table_keeps_every_payoff(delimiter, ending):
    A = [[i * j - 99 for j in range(101)] for i in range(100)]
    text = "".join(delimiter.join(map(str, row)) + ending for row in A)
    assert list(map(list, parse_table(text).A.integers)) == A
