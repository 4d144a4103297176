"""The public surface. Add to tests/public-api.txt; never change or remove a line of it."""

import doctest
import inspect
import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cowsbulls as cb
import cowsbulls.ui
from cowsbulls.cli import main

ROOT = Path(__file__).parent.parent
PUBLIC = {name: getattr(module, name) for module in (cb, cb.ui) for name in module.__all__}


PINNED = (ROOT / "tests/public-api.txt").read_text("utf-8").splitlines()


def is_error(value):
    return isinstance(value, type) and issubclass(value, Exception)


def fits(pinned, now):
    """Whether every call that the pinned signature took still means the same."""
    old, new = list(pinned.parameters.values()), list(now.parameters.values())
    positional = [p for p in old if p.kind != p.KEYWORD_ONLY]
    kept = all(
        (q := now.parameters.get(p.name))
        and (p.default is p.empty or q.default == p.default)
        and (q.kind == p.kind or p.kind == p.KEYWORD_ONLY)
        for p in old
    )
    added = [q for q in new if q.name not in pinned.parameters]
    return (
        kept
        and [q.name for q in new[: len(positional)]] == [p.name for p in positional]
        and all(q.default is not q.empty or q.kind == q.VAR_KEYWORD for q in added)
    )


def signature(arguments):
    return inspect.signature(eval(f"lambda {arguments}: None"))


@pytest.mark.parametrize("line", PINNED)
def test_what_was_released_is_still_there(line):
    if line.startswith("cowsbulls "):
        _, command, flag = line.split()
        assert any(flag in p.opts for p in main.get_command(click.Context(main), command).params)
        return
    name, _, arguments = line.partition("(")
    value = PUBLIC[name]
    if arguments:
        now = inspect.signature(partial(value.__init__, None) if name in cb.ui.__all__ else value)
        assert fits(signature(arguments[:-1]), now)


def test_the_pin_allows_additions_and_nothing_else():
    pinned = signature("a, b=1, *, c=2")
    assert fits(pinned, signature("a=0, b=1, d=3, *, c=2, e=4, **more"))
    for broken in ("a, *, b=1, c=2", "a, b=2, *, c=2", "b=1, a=0, *, c=2", "a, b=1, *, c=2, d"):
        assert not fits(pinned, signature(broken))


def test_the_manual_lists_every_public_name():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"`{name}[(`]", manual)] == []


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
visit.tab("Settings"), visit.tab("Compare")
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
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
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
