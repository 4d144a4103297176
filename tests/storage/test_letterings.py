"""What version 1 scored under its letters still replays whole, and so does what came after."""

import itertools
from pathlib import Path

import pytest

import cowsbulls as cb
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage import saved

SAMPLES = Path(__file__).parent.parent / "samples"
OLD = SAMPLES / "letters-1"
*LINKS, NAMING_LINK = (OLD / "links.txt").read_text("utf-8").split()

# The Game's secret and turns, and the Solver's turns and count of candidates, as released.
GAMES = {
    "greek": ("σοκ", "φως=0/0 σας=1/0", "πως=0/0", 5),
    "hindi": ("दस्तक", "नमस्ते=0/1 पुस्तक=3/0", "बिस्तर=2/0", 3),
    "hebrew": ("מלכה", "שלום=1/0 מקום=1/0", "חלון=1/0", 4),
    "turkish": ("kedi\u0307", "kapi=1/0 i\u0307laç=0/1", "i\u0307laç=0/1", 4),
    "spanish": ("maíz", "baúl=1/0", "pais=1/0", 3),
}


@pytest.mark.parametrize("name", GAMES)
def test_an_old_game_replays_whole_and_stays_whole(name):
    values = saved.read_export((OLD / f"export-{name}.json").read_bytes())
    for game, solver in [
        (each["game"].current, each["solver"].position)
        for each in (values, saved.read_export(saved.export(values)))
    ]:
        found = game.secret, game.position.describe(), solver.describe(), len(solver.candidates)
        assert found == GAMES[name]
        assert game.guess(game.position.words.capitals(game.secret)) == game.position.rules.win


@pytest.mark.parametrize(("name", "link"), list(zip(GAMES, LINKS, strict=True)))
def test_an_old_link_scores_as_it_did(name, link):
    secret, turns, _, _ = GAMES[name]
    game = cb.open_challenge(link)
    for turn in turns.split():
        game.guess(turn.partition("=")[0])
    assert (game.secret, game.position.describe()) == (secret, turns)


def three_of(letters):
    text = "\n".join(map("".join, itertools.permutations(letters, 3)))
    return cb.load_words(text.encode(), length=3)


def test_an_old_link_knows_the_list_that_it_names_when_that_is_read_again():
    game = cb.open_challenge(NAMING_LINK, cb.word_list(), three_of("αβγδεζηθικλμνξοπρσς"))
    assert game.guess("πας") == (0, 0)


@pytest.mark.parametrize(("name", "total"), [("greek", 24), ("hindi", 16), ("hebrew", 15)])
def test_an_old_tree_opens_and_is_saved_again(name, total, tmp_path):
    tree = cb.load_tree(OLD / f"tree-{name}.json")
    cb.save_tree(tree, tmp_path / "tree.json")
    assert tree.total == total and cb.load_tree(tmp_path / "tree.json") == tree


def test_the_frozen_links_of_version_2_open():
    known = three_of("αβγδεζηθικλμνξοπρστ")
    links = (SAMPLES / "links-2.txt").read_text("utf-8").split()
    english, greek, named = (cb.open_challenge(link, known) for link in links)
    assert english.guess("bond") == (4, 0)
    assert (greek.guess("φως"), greek.guess("ΖΩΗ")) == ((0, 1), (0, 0))
    assert named.guess("πας") == (0, 1)


def test_a_file_still_gives_the_list_that_version_1_read_from_it():
    old = saved.read_export((OLD / "export-hindi.json").read_bytes())["game"].current.position.words
    words = cb.load_words("\n".join([*old, "नमस्कार"]).encode())
    assert words.secrets == ("अचानक", "अदालत", "नमस्कार")
    assert Recipe.of(words).lettered(1).words() == old
    assert Recipe.of(old).lettered().words() == old
