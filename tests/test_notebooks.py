"""What running each notebook from top to bottom does not show."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import cowsbulls as cb
from cowsbulls.cli.lab import NOTEBOOKS

FOLDER = Path(__file__).parents[1] / "notebooks"
START = cb.start().after("sate", 0, 2)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_needs_nothing_of_a_checkout(name):
    text = "\n".join(cell.source for cell in nbformat.read(FOLDER / name, 4).cells)
    assert set(re.findall(r"\]\((?!https?:|#)([^)#]+)", text)) <= set(NOTEBOOKS)
    assert "../" not in text


@pytest.mark.parametrize(
    "left_at",
    [cb.start(), START, START.after("near", 4, 0), START.after("sate", 1, 1)],
    ids=["undone", "untouched", "finished", "contradicted"],
)
def test_the_tour_goes_on_whatever_the_reader_did_and_leaves_their_game_alone(left_at):
    cells = [c for c in nbformat.read(FOLDER / "tour.ipynb", 4).cells if c.cell_type == "code"]
    (panel,) = [cell for cell in cells if "panel" in cell.metadata.get("tags", ())]
    below, names = cells[cells.index(panel) + 1 :], {"cb": cb}
    exec(panel.source, names)
    solver = names["solver"]
    solver.position = left_at
    for cell in below * 2:
        exec(cell.source, names)
    assert below and (solver.position, solver.strategy) == (left_at, names["last_word"])


def test_a_bar_leaves_nothing_in_a_saved_notebook():
    source = """
import time, cowsbulls as cb, cowsbulls.analysis.progress
cowsbulls.analysis.progress.QUIET_SECONDS = 0
results = cb.compare(lambda p: time.sleep(0.1) or p.candidates[0], cb.WordList(["bond", "cold"]))
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbclient.execute(notebook)
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/plain": ""}]
