import numpy as np
import pytest

import exactgame as eg

U = [[2, -1], [-1, 1]]
GAME, PAIR, ENDLESS = eg.Game(U), np.array([1, 2]), range(10**12)


def program(objective=(1,), rows=(), **more):
    return eg.Program(objective, rows, [], [], [0], [None], **more)


CALLS = {
    "floats of a game": lambda: eg.Game(U, floats="typo"),
    "floats of a program": lambda: eg.linprog([1], floats="typo"),
    "endless game": lambda: eg.Game(ENDLESS),
    "endless row": lambda: eg.Game([range(10**30)]),
    "endless strategy": lambda: eg.check_admissible(U, ENDLESS),
    "endless program": lambda: program(rows=ENDLESS),
    "scalar objective": lambda: program(np.array(3)),
    "array as direction": lambda: program(maximise=PAIR),
    "array as strictness": lambda: eg.eliminate_dominated(GAME, PAIR),
    "array as time limit": lambda: eg.equilibria(GAME, time_limit=PAIR),
    "array as player": lambda: GAME.own_payoffs(PAIR),
    "number as basis": lambda: eg.solve_lp(program(), start=eg.Basis(0)),
    "coordinates": lambda: eg.Polytope.from_vertices(U, coordinates=10**5000),
    "no cases": lambda: eg.write_pytest(None, "test_unwritten.py"),
    "dicts as cases": lambda: eg.write_folder([{}], "unwritten"),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_bad_argument_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(eg.InputError):
        CALLS[name]()
    assert not list(tmp_path.iterdir())
