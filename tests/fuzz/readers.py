"""Fuzz the file readers: whatever a file holds, only `InputError` may come out.

    python -m tests.fuzz.readers CORPUS_FOLDER -max_total_time=60

needs atheris; the first byte of an input chooses the reader.
test_readers.py runs the same targets on seeded mutations.
"""

import io
import sys
import tempfile
import zipfile
from contextlib import nullcontext
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

if __name__ == "__main__":
    import atheris

    # Coverage of the solvers would slow the search, and draw it away from the parsers.
    solvers = [
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for file in ROOT.glob("exactgame/*/**/*.py")
        if file.parent.name != "formats" and file.stem != "files"
    ]
    instrumented = atheris.instrument_imports(include=["exactgame"], exclude=solvers)
else:
    instrumented = nullcontext()

with instrumented:
    from exactgame.cli.arguments.beliefs import read_beliefs
    from exactgame.errors import InputError
    from exactgame.formats.gains import read_gains
    from exactgame.formats.games.files import read_game, write_game
    from exactgame.formats.observed.files import observations_in
    from exactgame.formats.observed.request import Request
    from exactgame.formats.programs.files import read_lp
    from exactgame.formats.tables.history import read_history
    from exactgame.formats.text.names import Names
    from exactgame.games.game import Game
    from exactgame.oracles.audits.cases import audit_files
    from exactgame.studies.reading import read_study

GAME = Game([[1, 0], [0, 1]], row_labels=["Up", "Down"], column_labels=["Left", "Right"])


def _audit(path):
    """The file is both the cases and the answers. A bad line is a finding, not an error."""
    for finding in audit_files(path, path, time_limit=1):
        if finding.outcome in ("bad_case", "stray"):
            raise InputError(finding.faults[0])


READERS = {
    "table": ("game.csv", read_game),
    "json": ("game.json", read_game),
    "nfg": ("game.nfg", read_game),
    "xlsx": ("game.xlsx", read_game),
    "gains": ("gains.csv", read_gains),
    "history": ("history.csv", lambda path: read_history(path, GAME)),
    "observations": ("seen.csv", lambda path: observations_in(path, Request("c", by="g"))),
    "crosstab": ("counts.csv", lambda path: observations_in(path, Request(crosstab=True))),
    "study": ("study.toml", read_study),
    "beliefs": ("beliefs.toml", lambda path: read_beliefs(path, Names(GAME.column_labels, "name"))),
    "mps": ("program.mps", read_lp),
    "lp": ("program.lp", read_lp),
    "audit": ("cases.jsonl", _audit),
}


def _files(*patterns):
    return [file.read_bytes() for pattern in patterns for file in sorted(ROOT.glob(pattern))]


SEEDS = {
    "table": [*_files("examples/*.csv"), b"sep=;\nTitle\nrow\\column;a;'2\n'x\\n;1,5;'1/3\n"],
    "json": _files("examples/*.json"),
    "nfg": [*_files("examples/*.nfg"), b'NFG 1 R "" {"a" "b"} {1 2} {{"" 1, 2/3}} 1 0'],
    "xlsx": [
        b'<row r="1"><c r="A1"><v>0.5</v></c><c r="B1" t="inlineStr"><is><t>1/3</t></is></c></row>'
        b'<row r="2"><c r="A2"><f>1/3</f><v>2</v></c><c r="B2"><f>A1</f><v>1</v></c></row>'
    ],
    "gains": [*_files("examples/forecasts.csv"), b"round;Ann;Bo\n1;0,5;1\n2;1;0\n3;1;1\n"],
    "history": [b"round,row,column,times\n1,Up,Left,2\n3,Down,Right,1e3\n", b"Title\nUp Left\n"],
    "observations": [b"g,c\nx,a\ny,b\n", b'sep=;\nTitle\nc;g\n"a b";1\n'],
    "crosstab": [b",a,b,All\nx,1,2,3\nAll,1,2,3\n", b"a,1\nb,2\n"],
    "study": _files("examples/*.toml", "tests/samples/*.toml"),
    "beliefs": [
        b"[beliefs]\nlower = { Left = 0.28 }\nupper = [0.7, 1]\ntighten = true\n",
        b'beliefs = [[1, 0], { Left = "1/3", Right = "2/3" }]',
        b'beliefs = { contaminated = "uniform", epsilon = 0.1 }',
        b"beliefs = { previsions = [{ gamble = [1, -1], lower = 0, upper = 0.5 }] }",
        b"beliefs = { inequalities = [{ coefficients = [1, -1], equals = 0 }] }",
    ],
    "mps": _files("examples/*.mps"),
    "lp": [
        *_files("examples/*.lp"),
        b"\\ File written by HiGHS\nmin\n o: +1 7\nst\n 1: +2 7 >= +1\nbounds\n 7 <= 4\nend\n",
    ],
    "audit": _files("tests/samples/oracle-cases.jsonl")[0].splitlines(),
}

_OFFICE = "http://schemas.openxmlformats.org/"
_MAIN = f'xmlns="{_OFFICE}spreadsheetml/2006/main"'
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_OFFICE}package/2006/content-types"><Override '
    'PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.'
    'spreadsheetml.sheet.main+xml"/></Types>',
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_OFFICE}officeDocument/2006/relationships">'
    '<sheets><sheet name="S" sheetId="1" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_OFFICE}package/2006/relationships">'
    '<Relationship Id="a" Type="worksheet" Target="s.xml"/></Relationships>',
}


def _workbook(rows):
    """A damaged archive never reaches our own code, so the data are the rows of its sheet."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in _PARTS.items():
            archive.writestr(name, text)
        head = f"<worksheet {_MAIN}><sheetData>".encode()
        archive.writestr("xl/s.xml", head + rows + b"</sheetData></worksheet>")
    return data.getvalue()


def feed(reader, data, folder):
    """Whether the reader took the data. A game that it gives must survive being written."""
    name, read = READERS[reader]
    path = folder / name
    path.write_bytes(_workbook(data) if reader == "xlsx" else data)
    try:
        result = read(path)
    except InputError as error:
        assert str(error).isprintable()
        return False
    if isinstance(result, Game):
        _write_and_read(result, path.with_suffix(".csv") if reader == "xlsx" else path)
    return True


def _write_and_read(game, path):
    try:
        write_game(game, path)
    except InputError:  # the format cannot hold a label
        return
    assert read_game(path) == game


def main():
    _, corpus, *options = sys.argv
    names = list(READERS)
    Path(corpus).mkdir(parents=True, exist_ok=True)
    for choice, reader in enumerate(names):
        for number, seed in enumerate(SEEDS[reader]):
            Path(corpus, f"{reader}-{number}").write_bytes(bytes([choice]) + seed)
    with tempfile.TemporaryDirectory() as folder:

        def target(data):
            if data:
                feed(names[data[0] % len(names)], data[1:], Path(folder))

        atheris.Setup(["readers", corpus, *options], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
