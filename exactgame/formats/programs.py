"""Linear programs in and out of files. A format's module is loaded when it is used."""

from exactgame.formats.files import FilePath, located, read_text
from exactgame.formats.mps import parse_mps
from exactgame.lp.program import Program


def read_lp(path: FilePath) -> Program:
    """The linear program in an MPS file."""
    with located(path):
        return parse_mps(read_text(path))
