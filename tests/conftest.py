from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public():
    """The folder of other people's test files, which are not part of this project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "public"
    if not folder.is_dir():
        pytest.skip("the public test files are not beside the checkout")
    return folder


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and return the path."""

    def save(name, contents):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save
