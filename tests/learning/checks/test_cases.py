import pytest

import exactgame as eg
from tests.support import cases, verified


def learner(given):
    if given["rule"] == "pdm":
        return eg.Learner(eg.PDM(given["beta"], given["M"][0]))
    return eg.Learner(eg.IDM(given["beta"], eg.CredalSet(given["M"])), rule=given["rule"])


@pytest.mark.parametrize(("given", "expected"), cases("decisions", "absorption"))
def test_absorption(given, expected):
    play = eg.Game(given["A"], given["B"]), learner(given["row"]), learner(given["col"])
    result = eg.check_absorption(*play, given["history"], given["profile"])
    assert expected == {
        "compatible": result.compatible,
        "equilibrium": result.equilibrium,
        "strict": result.strict,
        "next": list(map(list, result.playable)),
        "absorbed": result.holds,
        "lock_in": result.lock_in,
        "max_run": result.max_run,
    }
    assert verified(result).claim["absorbed"] is bool(result) is expected["absorbed"]
    history = eg.check_history(*play, given["history"])
    assert verified(history).claim["compatible"] is bool(history) is expected["compatible"]
