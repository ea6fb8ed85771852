"""Each reader refuses a file beyond a limit, and docs/limits.md states every limit."""

import gzip
import re
from importlib import import_module
from pathlib import Path

import pytest

import proofs_checks
from exactgame import limits
from exactgame.errors import InputError
from tests.fuzz.readers import READERS

PAGE = Path(__file__).resolve().parents[2] / "docs" / "limits.md"
NFG = 'NFG 1 R "" { "a" "b" } '
MANY = 25_000  # times 10,000 digits is beyond the limit
HUGE = "1e10000"


def test_the_page_states_every_limit():
    defined = {name: value for name, value in vars(limits).items() if name.isupper()}
    checker = Path(proofs_checks.__file__).parent
    for file in checker.rglob("*.py"):
        parts = file.relative_to(checker.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for name in re.findall(r"^(MAX_\w+)", file.read_text(encoding="utf-8"), re.M):
            defined[f"{module}.{name}"] = getattr(import_module(module), name)
    rows = re.findall(r"^\| `([\w.]+)` \| ([\d,]+)( MiB)? \|", PAGE.read_text("utf-8"), re.M)
    stated = {name: int(n.replace(",", "")) * (2**20 if mib else 1) for name, n, mib in rows}
    assert stated == defined


EXPANSIONS = {
    "table": ("table", f"{HUGE},1\n" * MANY),
    "gains": ("gains", "1e-10000\n" * MANY),
    "history": ("history", "row,column,times\n" + f"Up,Left,{HUGE}\n" * MANY),
    "totals": ("history", f"row,column,times\nUp,Left,{'9' * 10**5}\n" + "Up,Left,1\n" * 3000),
    "json": ("json", "[" + f"[{HUGE}]," * MANY + "[1]]"),
    "escapes": ("json", "[" + '["1\\u006510000"],' * MANY + "[1]]"),
    "toml": ("study", "[game]\nA = [" + "[1e10_000]," * MANY + "]"),
    "beliefs": ("beliefs", "beliefs = [" + f"[{HUGE}, 0]," * MANY + "]"),
    "nfg": ("nfg", NFG + f"{{ {MANY} 1 }} " + f"{HUGE} 0 " * MANY),
    "outcomes": ("nfg", NFG + f'{{ {MANY} 1 }} {{ {{ "" {HUGE} 0 }} }} ' + "1 " * MANY),
    "lp": ("lp", "min\n" + "".join(f"+ {HUGE} x{j}\n" for j in range(MANY)) + "end"),
    "mps": ("mps", "ROWS\n N c\nCOLUMNS\n" + " x c 1D10000\n" * MANY + "ENDATA"),
    "audit": ("audit", '{"id": 1, "value": [' + f'"{HUGE}",' * MANY + "1]}"),
}
NESTED = {
    "json": ("json", "[" * 101 + "]" * 101),
    "recursion": ("json", '{"a":' * 5000 + "1" + "}" * 5000),
    "toml": ("study", "title = " + "[" * 101 + "]" * 101),
    "dotted key": ("study", "a." * 100_000 + "a = 1"),
    "quoted key": ("beliefs", "[" + '"a" . ' * 100_000 + "a]"),
    "audit": ("audit", '{"id": 1, "input": ' + '{"a":' * 600 + "1" + "}" * 601),
}


def refusal(saved, reader, contents, suffix=""):
    name, read = READERS[reader]
    with pytest.raises(InputError) as caught:
        read(saved(name + suffix, contents))
    return str(caught.value)


@pytest.mark.parametrize("case", EXPANSIONS)
def test_short_text_that_stands_for_too_many_digits(saved, case):
    assert "200,000,000 digits in all" in refusal(saved, *EXPANSIONS[case])


@pytest.mark.parametrize("case", NESTED)
def test_deep_nesting(saved, case):
    assert "nested too deeply" in refusal(saved, *NESTED[case])


def test_a_file_that_does_not_fit_in_memory(saved, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr("csv.reader", exhausted)
    assert "game.csv: the file holds more than fits" in refusal(saved, "table", "1,2")


@pytest.mark.parametrize("reader", READERS)
def test_a_gzip_bomb(saved, monkeypatch, reader):
    # Observations are streamed, so only a line's length is limited.
    monkeypatch.setattr(limits, "STREAMED_LINE" if reader == "observations" else "FILE_BYTES", 1000)
    assert "limit of 1,000" in refusal(saved, reader, gzip.compress(b"1" * 2**21), ".gz")


@pytest.mark.parametrize(
    ("limit", "reader", "text"),
    [
        ("TABLE_LINES", "table", "\r" * 11 + "1"),
        ("TABLE_LINES", "history", "Up,Left\n" * 11),
        ("LINE_CELLS", "table", '1,"\n",' * 11),
        ("FILE_VALUES", "table", "1;2\n" * 11),
        ("FILE_VALUES", "gains", "1 2\n" * 6),
        ("FILE_VALUES", "json", "[[" + "1," * 11 + "1]]"),
        ("FILE_VALUES", "nfg", NFG + "{ 1 1 } 1 1"),
        ("FILE_VALUES", "lp", "min x" + "+x" * 11),
        ("FILE_LISTS", "json", "[" + "[]," * 11 + "[]]"),
        ("FILE_LISTS", "study", "[[check]]\n" * 6),
        ("TOML_KEYS", "study", "[a.b.c.d]\n[e.'f,'.g.h] # i\nj = { k.l.m = 1 }"),
        ("PROGRAM_FILE_LINES", "mps", "\n" * 11),
        ("CELLS", "beliefs", "beliefs = [" + "{Left = 1}," * 6 + "]"),
    ],
)
def test_counts(saved, monkeypatch, limit, reader, text):
    monkeypatch.setattr(limits, limit, 10)
    assert "more than the limit of 10 " in refusal(saved, reader, text)
