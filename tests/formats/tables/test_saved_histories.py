import pytest

from exactgame import Game, History, InputError, read_history

GAME = Game([[1, 2], [0, 3]], row_labels=["Up", "Café"], column_labels=["Left", "Right"])


@pytest.mark.parametrize(
    "text",
    [
        "Up,Left\nUp,Left\nCafé,Right\n",
        "\ufeffup ; LEFT\r\n;\r\nUp;Left\r\nCafe\u0301;Right\r\n",
        "row,column,times\nUp,Left,2\nCafé,Right,1\n",
        "Session 1\n\nRound\tColumn\tRow\n1\tLeft\tUp\n2\tLeft\tUp\n3\tRight\tCafé\n",
    ],
)
def test_ways_to_save_a_history(saved, text):
    assert read_history(saved("play.csv", text), GAME) == History([(0, 0), (0, 0), (1, 1)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Upp,Leftt\nUp,Left\n", "line 1: unknown row 'Upp'"),
        ("Up\nUp,Left\n", "line 1: expected the 2 cells"),
        ("Up,Left,2\n", "row,column,times names the cells"),
        ("Up,Leftt\nrow,column\nUp,Left\n", "line 1: unknown column 'Leftt'"),
        ("round,row,column\n1,Up,Left\n3,Up,Left\n", "line 3: expected round 2"),
        ("row,column,row\nUp,Left,Up\n", "given twice"),
    ],
)
def test_no_round_is_dropped_silently(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_history(saved("play.csv", text), GAME)
