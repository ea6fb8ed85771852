import pytest

from exactgame.cli import deadline


@pytest.fixture(autouse=True)
def long_grace(monkeypatch):
    """What a command reports at its limit must not depend on the speed of the machine."""
    monkeypatch.setattr(deadline, "GRACE_SECONDS", 60)
