from pathlib import Path

import pytest
from click.testing import CliRunner

from cowsbulls.cli import lab, main

SHIPPED = Path(__file__).parents[2] / "notebooks"


@pytest.fixture
def launched(tmp_path, monkeypatch):
    """The arguments of each start. tests/browser starts the real one."""
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(lab, "launch", calls.append)
    return calls


def run(*arguments):
    return CliRunner().invoke(main, ["lab", *arguments])


def test_the_notebooks_are_copied_but_never_over_the_users_own(launched, tmp_path, monkeypatch):
    folder = tmp_path / "cowsbulls-notebooks"
    assert run().exit_code == 0
    for name in lab.NOTEBOOKS:
        assert (folder / name).read_bytes() == (SHIPPED / name).read_bytes()
    (folder / "tour.ipynb").write_text("mine")
    (folder / "app.ipynb").unlink()
    monkeypatch.chdir(folder)
    said = run().stderr
    assert "Copied app.ipynb to" in said and "Kept your tour.ipynb" in said
    assert (folder / "tour.ipynb").read_text() == "mine"
    assert {path.name for path in folder.iterdir()} == set(lab.NOTEBOOKS)
    assert launched == [[f"--ServerApp.root_dir={folder}", str(folder / "tour.ipynb")]] * 2


def test_a_folder_and_options(launched, tmp_path):
    run("--no-browser", "my work/new", "--ip", "127.0.0.1", "--port", "9000")
    assert (tmp_path / "my work" / "new" / "search.ipynb").exists()
    assert launched[0][2:] == ["--ip", "127.0.0.1", "--no-browser", "--port=9000"]


def test_a_file_is_no_folder(launched, tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = run("notes")
    assert (result.exit_code, launched) == (2, []) and "notes is a file" in result.stderr
