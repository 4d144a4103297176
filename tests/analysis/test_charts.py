import runpy
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import takewhile
from pathlib import Path

import pytest
from matplotlib import cycler, pyplot, rc_context, rcParams
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import cowsbulls as cb
from cowsbulls.analysis.plots.style import DARK, LIGHT, render, strategy_colours
from cowsbulls.analysis.result import CHARTS
from cowsbulls.strategies.registry import STRATEGIES

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.fixture(scope="module")
def results():
    return cb.compare(["simple", "entropy"], cb.WordList(cb.word_list().secrets[::6], name="some"))


@pytest.fixture(scope="module")
def lucky():
    words = cb.WordList(cb.word_list().secrets[::60], accepted=["taes"])
    return cb.compare(["random", cb.with_opener("taes")], words)


def new_axes():
    return Figure().add_subplot()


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


def texts(ax):
    return [text.get_text() for text in ax.findobj(Text) if text.get_visible()]


@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_names_its_list_and_shows_only_those_chosen(results, chart):
    shown = " ".join(texts(CHARTS[chart].plot(results, new_axes(), strategies=["simple"])))
    assert "List “some”: 309 words of 4 letters, no repeats." in shown
    assert "simple" in shown and "entropy" not in shown.replace("played on by entropy", "")


def test_the_distribution_counts_every_game_on_one_linear_scale(results):
    ax = results.plot_distribution(new_axes())
    for name, bars in zip(["entropy", "simple"], ax.containers, strict=True):
        counts = Counter(results.games.query("strategy == @name")["guesses"])
        assert [round(bar.get_center()[0]) for bar in bars] == sorted(counts)
        assert set(map(str, counts.values())) <= set(texts(ax))
        assert to_hex(bars[0].get_facecolor()) == STRATEGIES[name].colours[0]
        one_game = ax.containers[0][0].get_height()
        heights = [bar.get_height() / one_game for bar in bars]
        assert heights == pytest.approx([counts[guesses] for guesses in sorted(counts)])
    enough = results.scores[1].worst
    late = (results.games["guesses"] > enough).sum()
    assert late and any(text.endswith(f"over {enough}: {late}") for text in texts(ax))


def test_the_shrinkage_matches_the_turns(results):
    turns = results.turns.query("strategy == 'simple'")
    left = turns.pivot(index="secret", columns="turn", values="after").fillna(1)
    together = results.plot_shrinkage(new_axes())
    apart = results.plot_shrinkage(new_axes(), panels=True).child_axes[1]
    for ax in (together, apart):
        assert ax.lines[1].get_ydata().tolist() == [309, *left.max()]
        assert 7 in ax.get_xticks()
    median = [309, *left.median()[left.median() > 1], 1]
    assert apart.lines[0].get_ydata().tolist() == median
    band = together.collections[0].get_paths()[0].vertices
    for turn, size in enumerate(median):
        assert size in band[band[:, 0] == turn, 1]
    simple, entropy = (row.worst for row in results.scores)
    finding = f"The longest game takes {entropy} guesses with entropy, and {simple} with simple"
    assert finding in " ".join(texts(together)).replace("\n", " ")
    assert not together.child_axes and "log scale" in together.get_ylabel()


PAPER = {
    "font.size": 18,
    "font.family": "serif",
    "xtick.labelsize": 20,
    "text.color": "#123456",
    "figure.figsize": (9, 4),
    "axes.prop_cycle": cycler(color=["#ff0000", "#00ff00"]),
    "axes.grid": True,
    "lines.linewidth": 4,
    "savefig.bbox": "tight",
    "svg.fonttype": "none",
}
GAME = cb.start().after("sate", 0, 2)
PLOTS = {name: chart.plot for name, chart in CHARTS.items()} | {
    "panels": lambda results, ax: results.plot_shrinkage(ax, panels=True),
    "game": lambda results, ax: cb.plot_shrinkage(GAME, ax),
    "subtree": lambda results, ax: cb.tree_of("simple", GAME).plot(ax),
    "split": lambda results, ax: cb.plot_split(GAME, "rein", ax=ax),
}


@pytest.mark.parametrize("plot", PLOTS)
def test_a_plot_follows_the_users_settings(results, plot):
    with rc_context(PAPER):
        ax = PLOTS[plot](results, None)
        shown = [text for text in ax.findobj(Text) if text.get_visible() and text.get_text()]
    pyplot.close(ax.figure)
    assert min(text.get_fontsize() for text in shown) >= 16
    assert {text.get_fontfamily()[0] for text in shown} == {"serif"}
    assert ax.xaxis.label.get_fontsize() == 18 and ax.figure.get_figwidth() == 9


def test_the_users_colours_and_ticks_are_kept(results):
    with rc_context(PAPER):
        ax = results.plot_shrinkage(new_axes())
    assert [line.get_color() for line in ax.lines[:2]] == ["#00ff00", "#ff0000"]
    assert ax.get_xticklabels()[0].get_fontsize() == 20
    assert to_hex(ax.get_legend().texts[0].get_color()) == "#123456"


def test_a_name_stays_text_while_the_users_own_labels_may_be_mathematics():
    name = "from $5 to $10"
    results = cb.compare({name: "simple"}, cb.WordList(["bond", "cold"]))
    for plot in PLOTS.values():
        ax = plot(results, new_axes())
        assert not any(t.get_parse_math() for t in ax.findobj(Text) if "$" in t.get_text())
        assert ax.set_title("$n$").get_parse_math() and ax.set_xlabel("$t$").get_parse_math()


def test_a_saved_chart_ignores_the_users_settings(results):
    plain = render(results.plot_shrinkage, title="Title")
    with rc_context(PAPER):
        assert render(results.plot_shrinkage, title="Title") == plain


def test_a_panels_thread_keeps_our_look_and_leaves_the_users_settings_alone(results):
    def draw(ax):
        assert rcParams["font.size"] == 18
        rcParams["lines.color"] = "red"  # as a cell might, meanwhile
        results.plot_shrinkage(ax)

    plain = render(results.plot_shrinkage)
    with rc_context(PAPER), ThreadPoolExecutor(1) as pool:
        assert pool.submit(render, draw).result() == plain
        assert (rcParams["lines.color"], rcParams["savefig.bbox"]) == ("red", "tight")


def test_the_hardest_are_whole_numbers(results):
    ax = results.plot_hardest(new_axes())
    guesses = results.games.pivot(index="secret", columns="strategy", values="guesses")
    cells = guesses.loc[results.hardest["secret"][:10], ["entropy", "simple"]].to_numpy()
    assert [text.get_text() for text in ax.texts[:20]] == list(map(str, cells.ravel()))


def test_families_give_their_cost_and_their_sizes():
    results = cb.compare("simple", cb.WordList(["bays", "days", "hays", "quit"]))
    shown = set(texts(results.plot_families(new_axes())))
    assert {"Family of 1 (1 word)", "Family of 3 (3 words)", "+0.00"} <= shown


def test_a_cost_that_rounds_to_nothing_is_not_called_a_gain():
    shown = texts(cb.compare("surest").plot_families(new_axes()))
    assert "+0.00" in shown and "no more guesses for surest" in " ".join(" ".join(shown).split())


def read(ax, row):
    """The texts on one row of the tree, from left to right."""
    texts = [
        text for text in ax.texts if text.get_position()[1] == row and text.get_position()[0] < 0
    ]
    texts.sort(key=lambda text: text.get_transform().transform(text.get_position())[0])
    return " ".join(text.get_text() for text in texts)


def test_a_hebrew_tree_reads_reply_then_guess():
    words = cb.WordList(["אבגד", "אבדג", "שלום"])
    ax = cb.compare("simple", words).plot_tree(new_axes())
    assert {"2 2 אבדג", "0 0 שלום"} <= {read(ax, row) for row in (1, 2)}


def outline(ax):
    """Each row of a tree's chart: its depth, its label and its bar."""
    sizes = ax.containers[0].datavalues
    stems = [line.get_xdata()[0] for line in ax.lines[: len(sizes) - 1]]
    depths = [0, *(1 + sorted(set(stems)).index(stem) for stem in stems)]
    return [(depths[row], read(ax, row), size) for row, size in enumerate(sizes)]


@pytest.mark.parametrize("depth", [1, 2, 9])
def test_a_tree_shows_every_first_reply_and_its_parts_add_up(results, depth):
    tree = cb.tree_of("simple", results.words)
    rows = outline(tree.plot(new_axes(), depth=depth))
    games = [results.paths(secret)["simple"].turns for secret in results.words.secrets[1:]]
    moves = Counter("{} {} {}".format(*one.reply, two.guess.upper()) for one, two, *_ in games)
    assert {label: size for level, label, size in rows if level == 1} == moves | {"4 0 found": 1}
    assert (rows[0], min(depth, 3)) == ((0, "ABED", 309), min(max(rows)[0], 3))
    for place, (level, _, size) in enumerate(rows):
        below = takewhile(lambda row, level=level: row[0] > level, rows[place + 1 :])
        assert sum(row[2] for row in below if row[0] == level + 1) in (0, size)
    if depth == 2:
        assert outline(results.plot_tree(new_axes(), strategy="simple")) == rows


def test_a_subtree_is_drawn_from_its_own_guess():
    tree = cb.tree_of("best").after(0, 2)
    ax = tree.plot(new_axes())
    assert outline(ax)[0] == (0, tree.guess.upper(), 150)
    assert "150 words, after pats=0/2" in texts(ax)
    with pytest.raises(cb.RulesError, match="depth"):
        tree.plot(new_axes(), depth=0)


def test_a_tree_with_guesses_of_its_own_is_drawn_in_a_comparison():
    words = cb.WordList(["best", "nest", "rest", "vest"])
    tree = cb.search(words, exact=True, opener="barn", accept=["barn"]).tree
    assert outline(cb.compare(tree, words).plot_tree(new_axes()))[0] == (0, "BARN", 4)


def test_the_openers_chart_sets_totals_against_information(results):
    results = cb.compare(["simple", "entropy"], cb.WordList(results.words.secrets[::2]))
    table = cb.opener_table(results.words).head(50)
    ax = results.plot_openers(new_axes(), table=table)
    bits = results.openers.set_index("guess")["expected_bits"]
    dots = sorted(zip(bits[table["opener"]], table["total"], strict=True))
    assert sorted(map(tuple, ax.collections[0].get_offsets().tolist())) == dots
    entropy = results.scores[1]
    assert ax.lines[0].get_xydata()[0].tolist() == pytest.approx([bits.max(), entropy.total])
    shown = " ".join(texts(ax)).replace("\n", " ")
    saved = entropy.total - table["total"][0]
    best, telling = table["opener"][0].upper(), entropy.opener.upper()
    assert f"{telling} tells the most, yet {best} needs {saved} guesses fewer" in shown
    assert "played on by entropy: 50 of 155 words" in shown and "Off the chart: simple." in shown
    few = results.plot_openers(new_axes()).collections[0].get_offsets()
    assert sorted(few[:, 0]) == pytest.approx(sorted(bits[:30]))


def test_the_openers_chart_refuses_a_table_of_another_list(results):
    other = cb.opener_table(cb.WordList(results.words.secrets[:5]))
    for table, cause in [(other, "another list"), (other[:0], "no rows"), ([], "opener_table")]:
        with pytest.raises(cb.RulesError, match=cause):
            results.plot_openers(new_axes(), table=table)


@pytest.mark.parametrize("chart", CHARTS)
def test_chance_and_an_opener_from_outside_can_be_drawn(lucky, chart):
    for strategies in (None, "random"):
        assert any(
            "List" in text
            for text in texts(CHARTS[chart].plot(lucky, new_axes(), strategies=strategies))
        )


def test_an_interval_is_drawn(lucky):
    whisker = lucky.plot_mean_worst(new_axes()).containers[0].lines[2][0].get_segments()[0]
    row = lucky.scores[0]
    assert whisker[:, 1].tolist() == pytest.approx([row.mean_low, row.mean_high])


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_each_strategy_keeps_a_colour_of_its_own(theme):
    own = {name: lambda position: "bond" for name in "abcd"}
    labelled = {name.upper(): name for name in STRATEGIES}
    results = cb.compare(labelled | own, cb.WordList(["bond"]))
    colours = strategy_colours(results, theme)
    assert len(set(colours.values())) == len(colours)
    assert colours["BEST"] == STRATEGIES["best"].colours[theme.dark]
    assert strategy_colours(results.ranked("c"), theme) == {"c": colours["c"]}


def test_the_check_notices_a_stale_table(tmp_path):
    main = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_charts.py"))["main"]
    main.__globals__["draw_charts"] = lambda folder: None
    page, here = tmp_path / "README.md", ["--root", str(tmp_path)]
    page.write_text("Above\n<!-- table:codes -->\n<!-- /table -->\nBelow\n", "utf-8")
    assert (main([*here, "--check"]), main(here), main([*here, "--check"])) == (1, 0, 0)
    stale = page.read_text("utf-8").replace("5,801", "5,800")
    assert stale.startswith("Above\n") and stale.endswith("Below\n")
    page.write_text(stale, "utf-8")
    assert main([*here, "--check"]) == 1
    assert page.read_text("utf-8") == stale
    page.write_text("<!-- table:codes -->\nText\n<!-- table:words -->\n<!-- /table -->", "utf-8")
    with pytest.raises(SystemExit, match="has no <!-- /table -->"):
        main(here)


def test_a_heading_about_hebrew_words_still_runs_left_to_right():
    words = cb.WordList(["אבג", "בגד", "גדה", "דהו"], cb.Rules(3))
    ax = cb.compare(["simple"], words).plot_openers(new_axes())
    (heading,) = (text.get_text() for text in ax.texts if "tells" in text.get_text())
    assert all(line.startswith("\N{LEFT-TO-RIGHT MARK}") for line in heading.splitlines())
