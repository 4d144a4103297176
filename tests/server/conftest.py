from pathlib import Path

import pytest

from tests.serving import write_notebook


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A small notebook, with a picture beside it that nobody should be served."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "private.png").write_bytes(b"private")
    source = Path(__file__).with_name("toy.py").read_text(encoding="utf-8")
    return write_notebook(folder / "toy.ipynb", source)
