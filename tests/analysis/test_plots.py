import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from matplotlib import image, pyplot
from matplotlib.figure import Figure

import cowsbulls as cb
from cowsbulls.analysis.plots.style import render
from cowsbulls.coach.account import account

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

START = cb.start(cb.WordList(["band", "bond", "fond", "quit"]))
GAME = START.after("bond", 3, 0).after("fond", 4, 0)


def test_shrinkage_shows_each_game_and_the_halving_line():
    others = {"_best": START.after("fond", 4, 0)}
    ax = cb.plot_shrinkage(GAME, Figure().add_subplot(), label="You", others=others)
    assert ax.get_yscale() == "log"
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[0, 4], [1, 2], [2, 1]],
        [[0, 4], [1, 1]],
        [[0, 4], [2, 1]],
    ]
    assert [text.get_text() for text in ax.get_legend().texts] == ["You", "_best", "Halving"]


def test_split_makes_a_figure_and_shows_guesses_side_by_side():
    ax = cb.plot_split(START, "bond", "quit")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["0 / 0", "3 / 0", "4 / 0"]
    assert [list(bars.datavalues) for bars in ax.containers] == [[1, 2, 1], [3, 0, 1]]
    assert pyplot.fignum_exists(ax.figure.number)
    pyplot.close(ax.figure)


def test_plots_with_no_word_left():
    stuck = START.after("bond", 1, 1)
    assert b"none" in render(partial(cb.plot_shrinkage, stuck), width=300)
    assert b"No word is left" in render(lambda ax: cb.plot_split(stuck, "quit", ax=ax), width=300)


@pytest.mark.parametrize("word", ["$^^$", "вода", "𝐚𝐛𝐜𝐝"])
def test_any_word_is_drawn_as_it_is(word):
    # The first is bad mathtext. The last is in a font that matplotlib ships, but not its usual one.
    game = cb.start(cb.WordList([word, "bond"], cb.Rules(4, "every"))).after(word, 4, 0)
    assert word.upper().encode() in render(partial(cb.plot_shrinkage, game))
    assert word.upper().encode() in render(lambda ax: cb.plot_split(game, word, ax=ax))


def test_a_png_is_transparent_and_twice_the_width():
    png = render(partial(cb.plot_shrinkage, GAME), width=328, format="png")
    pixels = image.imread(io.BytesIO(png))
    assert pixels.shape[1] == 656
    assert pixels[0, 0, 3] == 0


def test_threads_draw_both_themes_at_once():
    with ThreadPoolExecutor(4) as pool:
        draw = partial(cb.plot_shrinkage, GAME)
        light, dark, *again = pool.map(lambda dark: render(draw, dark=dark), [False, True] * 2)
    assert again == [light, dark]
    assert b"#0b6e63" in light and b"#e9ebee" not in light
    assert b"#5fd4c4" in dark and b"#1d2125" not in dark


def test_heavy_libraries_load_only_when_needed():
    script = """
import sys
import cowsbulls as cb
results = cb.compare(["simple", "entropy"], cb.word_list("mastermind", length=3))
assert not {"numba", "pandas", "matplotlib"} & sys.modules.keys()
from cowsbulls.analysis.plots.style import render
render(results.plot_distribution)
assert not {"numba", "matplotlib.pyplot"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_count_crosses_the_axis_on_a_phone():
    widened_at_once, edges = account(cb.start().after("quiz", 2, 2)), []

    def draw(ax):
        cb.plot_shrinkage(widened_at_once, ax).figure.draw_without_rendering()
        edges.extend(text.get_window_extent().x0 - ax.bbox.x0 for text in ax.texts)

    render(draw, width=324)
    assert min(edges) > 0
