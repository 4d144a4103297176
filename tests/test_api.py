"""The manual says what is public, and these tests hold the code to it."""

import doctest
import inspect
import re
import shlex
import subprocess
import sys
from functools import partial
from itertools import zip_longest
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cowsbulls as cb
import cowsbulls.ui
from cowsbulls.cli import main

ROOT = Path(__file__).parent.parent
PUBLIC = {name: getattr(module, name) for module in (cb, cb.ui) for name in module.__all__}
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
API = (ROOT / "docs/api.md").read_text("utf-8")


def is_error(value):
    return isinstance(value, type) and issubclass(value, Exception)


def test_the_manual_lists_every_public_name():
    assert [name for name in PUBLIC if not re.search(rf"`{name}[(`]", API)] == []


def documented_calls():
    """The name and arguments of each call in the first column of a table."""
    cells = re.findall(r"^\| (.*?) \|", API, re.M)
    return re.findall(r"`(\w+)\(([^`]*)\)`", " ".join(cells))


@pytest.mark.parametrize(("name", "arguments"), documented_calls())
def test_a_signature_begins_as_the_manual_shows(name, arguments):
    value = PUBLIC[name]
    real = inspect.signature(partial(value.__init__, None) if name in cb.ui.__all__ else value)
    shown = inspect.signature(eval(f"lambda {arguments.removesuffix(', ...')}: None"))
    for promised, actual in zip_longest(shown.parameters.values(), real.parameters.values()):
        if promised is None:
            assert actual.default is not actual.empty or actual.kind == actual.VAR_KEYWORD
        else:
            assert (promised.name, promised.kind) == (actual.name, actual.kind)
            assert promised.default in (promised.empty, actual.default)


def test_the_manual_shows_every_option_and_no_other():
    context = click.Context(main)
    commands = [main, *(main.get_command(context, name) for name in main.list_commands(context))]
    real = {flag for c in commands for p in c.get_params(context) for flag in p.opts}
    text = "".join(page.read_text("utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    text = re.sub(r"`python (benchmarks|scripts)/[^`]*`", "", text)
    shown = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text))
    assert shown == {flag for flag in real if flag.startswith("--")}


def test_the_examples_import_nothing_internal():
    pages = [*PAGES, *ROOT.glob("notebooks/*.ipynb")]
    text = "".join(page.read_text("utf-8") for page in pages)
    modules = re.findall(r"\b(?:from|import) (cowsbulls[\w.]*)", text)
    assert set(modules) == {"cowsbulls", "cowsbulls.ui"}


@pytest.mark.parametrize("name", [n for n, v in PUBLIC.items() if not is_error(v)])
def test_each_public_name_has_an_example_that_is_true(name):
    value = PUBLIC[name]
    names = vars(sys.modules[value.__module__]).copy()
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(value), names, name, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_the_documented_attributes_exist():
    words = cb.WordList(["cold", "cord", "word"])
    position = cb.start(words).after("cold", 0, 0)
    check, result = cb.check_word(position, "cord"), cb.search(words, exact=True)
    for value, names in [
        (words.rules, "length repeats alphabet replies win"),
        (words, "secrets rules accepted familiar name"),
        (position, "words rules turns candidates solved after partition history"),
        (position.turns[0], "guess reply"),
        (cb.Match(position), "position play correct undo"),
        (cb.Game(words), "guess give_up share position secret won over"),
        (result, "tree total worst lower_bound proved seconds cancelled"),
        (result.tree, "words paths opener total mean worst cheat_sheet to_frame"),
        (check, "listed accepted legal slips position"),
        (check.slips[0], "turn guess given right marks"),
        (cb.repairs(position)[0], "kind candidates position turn reply repeats"),
        (cb.letter_hint(cb.start(words)), "letter present"),
        (cb.read_words(b"cold"), "words skipped notes encoding by_reason"),
        (cb.compare(["simple"], words), "summary games turns openers hardest paths save files"),
        (cb.ui.App(), "solver game data compare"),
    ]:
        assert [name for name in names.split() if not hasattr(value, name)] == []


def test_playing_imports_nothing_heavy():
    program = """
import sys, cowsbulls
assert "ipywidgets" not in sys.modules
from tests.ui.screen import Visit
visit = Visit(width=1200)
visit.tab("Solver").reply(0, 1)
game = visit.tab("Game")
game.submit("guess", word="cats")
game.press("Hint")
game.give_up()
visit.tab("Settings")
print(len(visit.app.solver.position.turns), *{"numba", "pandas", "matplotlib"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.split() == ["1"], run.stderr


@pytest.mark.parametrize(
    ("command", "output"),
    re.findall(
        r"^\$ cowsbulls (.*)\n(.*)", (ROOT / "docs/command-line.md").read_text("utf-8"), re.M
    ),
)
def test_the_manuals_commands(command, output):
    assert CliRunner().invoke(main, shlex.split(command)).stdout.strip() == output


def test_version():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"cowsbulls {cb.__version__}\n"


def test_the_manuals_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles]


def test_a_game_given_for_its_position_is_told_what_to_pass():
    game = cb.Game(cb.word_list())
    callables = [getattr(cb, name) for name in cb.__all__]
    takers = [f for f in callables if "position" in inspect.signature(f).parameters]
    assert cb.turn_table in takers
    for function in takers:
        parameters = inspect.signature(function).parameters.values()
        needed = [p for p in parameters if p.default is p.empty or p.name == "position"]
        needed = [p for p in needed if p.kind != p.VAR_POSITIONAL]
        with pytest.raises(cb.CowsBullsError, match=r"not Game.*\.position"):
            function(*(game if p.name == "position" else "cold" for p in needed))
