import pytest

from exactgame.errors import InputError
from exactgame.formats.games.files import read_game
from exactgame.formats.programs.files import read_lp


@pytest.mark.parametrize("read", [read_game, read_lp])
@pytest.mark.parametrize("path", [None, 0, b"game.csv", [[1, 2]]])
def test_only_a_name_is_a_path(read, path):
    with pytest.raises(InputError, match="path: expected a file name"):
        read(path)
