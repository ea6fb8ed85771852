import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from exactgame.extras import MissingExtra, require

ROOT = Path(__file__).parents[1]


def test_a_missing_library_is_installed_into_this_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setattr(sys, "executable", "/my files/python")
    with pytest.raises(MissingExtra) as raised:
        require("matplotlib", "plot")
    command = shlex.split(str(raised.value).partition("install it with: ")[2])
    assert command == ["/my files/python", "-m", "pip", "install", "matplotlib"]


def test_each_named_library_is_all_of_its_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {
        (" ".join(requirement.partition(">")[0] for requirement in requirements), extra)
        for extra, requirements in project["optional-dependencies"].items()
        if extra not in ("test", "lint")
    }
    source = "".join(path.read_text("utf-8") for path in (ROOT / "exactgame").rglob("*.py"))
    assert set(re.findall(r'require\("(\w+)", "(\w+)"\)', source)) == declared
