import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and return the path."""

    def save(name, contents):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save
