import runpy
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import cowsbulls as cb
from cowsbulls.analysis.compare import CHARTS
from cowsbulls.analysis.plots.style import DARK, LIGHT, render, strategy_colours
from cowsbulls.strategies.registry import STRATEGIES

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.fixture(scope="module")
def results():
    return cb.compare(["simple", "entropy"], cb.WordList(cb.word_list().secrets[::6]))


@pytest.mark.parametrize("chart", CHARTS)
@pytest.mark.parametrize("secrets", [["$^^$"], ["$^^$", "$^_$", "$__$", "вода"]])
def test_every_chart_survives_a_tiny_odd_list_on_a_phone(chart, secrets):
    words = cb.WordList(secrets, cb.Rules(4, "every"))
    results = cb.compare({"_$^^$": "simple", "a long name " * 9: "entropy"}, words)
    assert b"_$^^$" in render(partial(CHARTS[chart].plot, results), width=300, dark=True)


@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_stays_within_the_axes_it_is_given(results, chart):
    figure = Figure(figsize=(9, 5))
    left, right = figure.subplots(1, 2)
    assert CHARTS[chart].plot(results, right) is right
    assert (right.has_data() or right.child_axes) and not left.has_data()
    assert figure.get_size_inches().tolist() == [9, 5]


def test_the_distribution_counts_every_game(results):
    ax = results.plot_distribution(Figure().add_subplot())
    for name, bars in zip(results.walks, ax.containers, strict=True):
        counts = Counter(results.games.query("strategy == @name")["guesses"])
        assert [round(bar.get_center()[0]) for bar in bars] == sorted(counts)
        assert set(map(str, counts.values())) <= {text.get_text() for text in ax.texts}
        assert to_hex(bars[0].get_facecolor()) == strategy_colours([name], LIGHT)[name]


def test_the_shrinkage_matches_the_turns(results):
    _, median, worst = results.plot_shrinkage(Figure().add_subplot()).child_axes[0].lines
    turns = results.turns.query("strategy == 'simple'")
    left = turns.pivot(index="secret", columns="turn", values="after").fillna(1)
    assert worst.get_ydata().tolist() == [len(results.words), *left.max()]
    assert median.get_ydata().tolist() == [len(results.words), *left.median()]


def test_the_tree_names_the_second_guess_after_each_reply(results):
    ax = results.plot_tree(Figure().add_subplot(), strategy="simple")
    games = [results.paths(secret)["simple"].turns for secret in results.words.secrets[1:]]
    moves = {f"{first.reply} {second.guess.upper()}" for first, second, *_ in games}
    assert moves <= {text.get_text() for text in ax.texts}


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_no_two_strategies_share_a_colour(theme):
    names = [*STRATEGIES, "mine", "yours"]
    assert len(set(strategy_colours(names, theme).values())) == len(names)


def test_the_check_notices_a_stale_table(tmp_path):
    main = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_charts.py"))["main"]
    main.__globals__["draw_charts"] = lambda folder: None
    page, here = tmp_path / "README.md", ["--root", str(tmp_path)]
    page.write_text("Above\n<!-- table:mastermind -->\n<!-- /table -->\nBelow\n", "utf-8")
    assert (main([*here, "--check"]), main(here), main([*here, "--check"])) == (1, 0, 0)
    stale = page.read_text("utf-8").replace("5,801", "5,800")
    assert stale.startswith("Above\n") and stale.endswith("Below\n")
    page.write_text(stale, "utf-8")
    assert main([*here, "--check"]) == 1
    assert page.read_text("utf-8") == stale
    page.write_text("<!-- table:digits -->\nText\n<!-- table:words -->\n<!-- /table -->", "utf-8")
    with pytest.raises(SystemExit, match="has no <!-- /table -->"):
        main(here)
