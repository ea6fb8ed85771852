"""The fuzz targets of the file readers, on seeded mutations of their seeds."""

import random
import re

import pytest

from tests.fuzz.readers import READERS, SEEDS, feed

WORDS = [
    *(b"", b"0", b"-1", b"1/0", b"1e999999999", b"1e400", b"nan", b"true", b"null", b"1979-05-27"),
    *(b"[]", b"{}", b"[[]]", b'""', b'"', b"\\", b"\n", b"\r", b",", b";", b"\xff", b"\x1b"),
    *(b'"\\u0000"', b'"\\u001b"', b'"\\ud800"', "²".encode(), b"9" * 5000),
]
_WORD = re.compile(rb'"[^"\n]*"|\[[^][]*\]|[\w./-]+|.', re.DOTALL)


def mutated(seed, draw):
    words = _WORD.findall(seed)
    places = [place for place, word in enumerate(words) if word.strip()]
    for place in draw.choices(places, k=draw.randint(1, 2)):
        words[place] = draw.choice(draw.choice([WORDS, words]))
    return b"".join(words)


@pytest.mark.parametrize("reader", READERS)
def test_only_input_errors_come_out(tmp_path, reader):
    if reader == "xlsx":
        pytest.importorskip("openpyxl")
    assert any(feed(reader, seed, tmp_path) for seed in SEEDS[reader])
    draw = random.Random(0)
    taken = [feed(reader, mutated(draw.choice(SEEDS[reader]), draw), tmp_path) for _ in range(80)]
    assert not all(taken)
