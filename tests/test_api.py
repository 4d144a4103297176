"""The public surface. Add to tests/public-api.txt; never change or remove a line of it."""

import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cowsbulls as cb
import cowsbulls.ui
from cowsbulls.cli import main

ROOT = Path(__file__).parent.parent
PUBLIC = {name: getattr(module, name) for module in (cb, cb.ui) for name in module.__all__}


def arguments(function):
    signature = inspect.signature(function)
    kept = [
        argument.replace(annotation=argument.empty)
        for argument in signature.parameters.values()
        if not argument.name.startswith("_")
    ]
    return str(inspect.Signature(kept))


def surface():
    for name, value in PUBLIC.items():
        if name in cb.ui.__all__:
            yield name + arguments(value.__init__).replace("self, ", "")
        else:
            yield name if name in ("CowsBullsError", "Position") else name + arguments(value)
    context = click.Context(main)
    for name in main.list_commands(context):
        for option in main.get_command(context, name).params:
            if isinstance(option, click.Option):
                yield f"cowsbulls {name} {option.opts[0]}"


def test_the_surface_is_the_pinned_one():
    assert sorted(surface()) == (ROOT / "tests/public-api.txt").read_text("utf-8").splitlines()


def test_the_manual_lists_every_public_name():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"`{name}[(`]", manual)] == []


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
        (cb.ui.App(), "solver game"),
    ]:
        assert [name for name in names.split() if not hasattr(value, name)] == []


def test_playing_imports_nothing_heavy():
    program = """
import sys, cowsbulls
assert "ipywidgets" not in sys.modules
from tests.ui.screen import Visit
visit = Visit()
visit.tab("Solver").reply(0, 1)
game = visit.tab("Game")
game.submit("guess", word="cats")
game.press("Hint")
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
    callables = [getattr(cb, name) for name in cb.__all__ if name != "CowsBullsError"]
    takers = [f for f in callables if "position" in inspect.signature(f).parameters]
    assert cb.turn_table in takers
    for function in takers:
        parameters = inspect.signature(function).parameters.values()
        needed = [p for p in parameters if p.default is p.empty and p.kind != p.VAR_POSITIONAL]
        with pytest.raises(cb.CowsBullsError, match=r"not Game.*\.position"):
            function(*(game if p.name == "position" else "cold" for p in needed))
