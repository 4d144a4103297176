import pytest

from cowsbulls.rooms import file


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """Where this test's server keeps its rooms. The file is not there yet."""
    path = tmp_path / "data" / file.NAME
    monkeypatch.setenv(file.VARIABLE, str(path))
    return path
