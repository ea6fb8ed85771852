"""Files of observations."""

import re
import tracemalloc

import openpyxl
import pytest

import exactgame as eg


@pytest.fixture
def read(tmp_path):
    def reading(text, *column, **options):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return eg.read_observations(tmp_path / "data.csv", *column, **options).to_dict()

    return reading


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("colour\nred\ndark blue\nred\n\n", {"header": True}),
        ("\ufeffred\r\ndark blue \r\nred", {"header": False}),
        ("Draws\n\nid;Colour\n1;red\n;\n2;dark blue\n3;red\n", {"column": "colour"}),
        ('sep=,\n#,colour,note\n1,red,"a\nb"\n2,dark blue\n3,red,\n', {"column": "colour"}),
        ("1\tred\r2\tdark blue\r3\tred\r", {"column": "2", "header": False}),
        ("colour,n\nred,2\ndark blue,1\nTotal,3\n", {"crosstab": True}),
    ],
)
def test_layouts(read, text, options):
    assert read(text, **options) == {"red": 2, "dark blue": 1}


def test_a_guess_about_the_header_is_told(read):
    with pytest.warns(UserWarning, match="Line 1, 'won', is read as data"):
        assert read("won\nlost\nwon\n") == {"lost": 1, "won": 2}
    with pytest.warns(UserWarning, match="Line 1, 'wno', is read as a header"):
        assert read("wno\nwon\n", categories=["won", "lost"]) == {"won": 1, "lost": 0}


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (
            "red\nblue\nblue\n",
            {},
            "line 1: 'red' may be a header, or a category that was seen once",
        ),
        ("c\nred\n\nred\n", {"header": True}, "line 3: the value is missing"),
        ('c\nred\n""\n', {"header": True}, "line 3: the value is missing"),
        ("i,c\n1,red\n2,\n", {"column": "c"}, "line 3: the value is missing"),
        ("i,c\n1,red\n2,NA\n", {"column": "c"}, "line 3: the value is missing ('NA')"),
        ("c\nred\nRed\n", {"column": "c"}, "line 3: 'Red' differs from 'red'"),
        ("c\nred\n", {"column": "c", "categories": ["a"]}, "line 2: unknown category 'red'"),
        ("i,c\n1,red\n", {}, "it has the columns 'i', 'c'"),
        ("i,c\n1,red\n", {"column": "d"}, "no column is headed 'd'"),
        ("i,c\n1,red,dark\n", {"column": "c"}, "line 2: it has 3 cells"),
        ('c,note\nred,"a\nblue,b\n', {"column": "c"}, "close any open quote"),
        ("c,i\nred,1\nTotal,1\n", {"column": "c"}, "line 3: it seems to be a total"),
        (",a,b\nx,1,2\nTotal,1,3\n", {"crosstab": True}, "line 3, cell 3: the total is 3"),
        ("x,1,2\ny,3,4\n", {"crosstab": True}, "may be counts"),
        ("c,count\nred,7\nblue,5\n", {"column": "c"}, "line 1: the column 'count' seems to hold"),
        ("a,b,c,n\nx,y,z,5\n", {"crosstab": True}, "line 1: the counts are of 3 variables"),
        ("arm,dose,n\nx,1,7\nx,2,5\n", {"crosstab": True}, "line 1: the labels of the rows repeat"),
        ("", {}, "no observations"),
    ],
)
def test_bad_files(read, text, options, said):
    with pytest.raises(eg.InputError, match=re.escape(said)):
        read(text, **options)


def test_two_columns_and_a_crosstab(read):
    expected = {"x, a": 2, "x, b": 0, "y, a": 0, "y, b": 1}
    assert read("v,g\na,x\nb,y\na,x\n", "v", by="g") == expected
    assert read("g,a,b,All\nx,2,0,2\ny,0,1,1\nAll,2,1,3\n", crosstab=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "arm,dose,count\nx,1,7\ny,2,5\n",
        '"","Var1","Var2","Freq"\n"1","x","1",7\n"2","y","2",5\n',
    ],
)
def test_counts_with_a_line_for_each_cell(read, text):
    assert read(text, crosstab=True) == {"x, 1": 7, "x, 2": 0, "y, 1": 0, "y, 2": 5}


def test_the_cells_show_whether_n_or_0_is_a_category(read):
    assert read("arm,y,n\nx,7,5\n", crosstab=True) == {"x, y": 7, "x, n": 5}
    assert read("arm,end,0\nx,y,7\nx,n,5\n", crosstab=True) == {"x, y": 7, "x, n": 5}


def test_a_column_of_counts_is_not_passed_over_in_silence(read):
    with pytest.warns(UserWarning, match="one observation, whatever its 'n' is"):
        assert read("g,c,n\nx,red,7\ny,red,5\n", "c") == {"red": 2}


def test_a_workbook_of_one_column(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "data.xlsx"
    for row, text in enumerate(["colour", "red", 'a "b", c', "red"], 1):
        book.active.cell(row, 2, text)
    book.save(path)
    assert eg.read_observations(path, "colour").to_dict() == {'a "b", c': 1, "red": 2}
    book.active.cell(6, 2, "red")
    book.save(path)
    with pytest.raises(eg.InputError, match="line 5: the value is missing"):
        eg.read_observations(path, "colour")


def test_memory_does_not_follow_the_lines(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("id,c\n" + "".join(f"{i:0200},{'ab'[i % 2]}\n" for i in range(30_000)))
    read = eg.read_observations
    tracemalloc.start()
    try:
        assert read(path, "c").counts == (15_000, 15_000)
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("fence", ["```", "```csv"])
def test_markdown_fences_are_not_observations(saved, fence):
    path = saved("seen.csv", f"{fence}\ncolour\nred\nblue\nred\n```\n")
    seen = eg.read_observations(path, header=True)
    assert dict(zip(seen.categories, seen.counts)) == {"blue": 1, "red": 2}
    with pytest.raises(eg.InputError, match="'colour' may be a header"):
        eg.read_observations(path)
