from fractions import Fraction

import pytest

from exactgame.errors import InputError
from exactgame.formats.gains import read_gains


def read(tmp_path, text):
    path = tmp_path / "gains.csv"
    path.write_bytes(text.encode())
    return read_gains(path)


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo\n1,0.5\n0,2\n3,0\n",
        "Round,Ann,Bo\r\n1,1,1/2\r\n2,0,2\r\n3,3,0\r\n",
        '\ufeffMy experts\n"round";Ann;Bo\n0;1;0,5\n1;0;2\n2;3;0\n',
        "date\tAnn\tBo\n2024-01-02\t1\t.5\n2024-01-03\t0\t2\n2024-01-04\t3\t0\n",
        ",Ann,Bo\n0,1,0.5\n1,0,2\n2,3,0\n",
    ],
)
def test_layouts(tmp_path, text):
    table = read(tmp_path, text)
    assert table.experts == ("Ann", "Bo")
    assert list(table.gains) == [(1, Fraction(1, 2)), (0, 2), (3, 0)]


def test_no_expert_is_taken_for_the_rounds(tmp_path):
    assert read(tmp_path, "Time Warner,IBM\n1,2\n3,4\n").experts == ("Time Warner", "IBM")
    assert list(read(tmp_path, "1,0\n2,0\n3,0\n").gains) == [(1, 0), (2, 0), (3, 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n,Ann,Bo\n1,0,1\n2,1,0\n3,1,1\n", "'n' is ambiguous"),
        ("Ann,round\n0,1\n1,2\n", "make it the first column"),
        ("Day,Night\n3,0\n1,1\n", "'Day' is ambiguous"),
        ('"(1, -1)","(0, 0)"\n"(2, -2)","(0, 0)"\n', "pairs"),
        ("Ann,Bo\n1,0\n1,x\n", "gains.csv: line 3, cell 2"),
    ],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_the_layout_settles_an_ambiguous_table(tmp_path):
    with pytest.raises(InputError, match="--layout header"):
        read(tmp_path, "Day,Night\n3,0\n1,1\n")
    assert read_gains(tmp_path / "gains.csv", layout="header").experts == ("Day", "Night")
    assert list(read_gains(tmp_path / "gains.csv", layout="labelled").gains) == [(0,), (1,)]
