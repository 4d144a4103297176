"""Stored data keeps the letters that it was written with, whatever Unicode is installed."""

import itertools
import json
import shutil
from pathlib import Path

import pytest

import cowsbulls as cb
from cowsbulls.play.solving import Solving
from cowsbulls.storage import documents, saved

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


@pytest.mark.parametrize("version", [2, 3])
def test_the_later_frozen_links_open(version):
    known = three_of("αβγδεζηθικλμνξοπρστ")
    links = (SAMPLES / f"links-{version}.txt").read_text("utf-8").split()
    english, greek, named = (cb.open_challenge(link, known) for link in links)
    assert english.guess("bond") == (4, 0)
    assert (greek.guess("φως"), greek.guess("ΖΩΗ")) == ((0, 1), (0, 0))
    assert named.guess("πας") == (0, 1)


def test_a_file_still_gives_the_list_that_version_1_read_from_it(tmp_path):
    old = cb.load_tree(OLD / "tree-hindi.json")
    words = cb.load_words("\n".join([*old.words, "नमस्कार"]).encode())
    assert words.secrets == ("अचानक", "अदालत", "नमस्कार")
    assert cb.load_tree(OLD / "tree-hindi.json", words) == old
    path = shutil.copy(OLD / "checkpoint-hindi.json", tmp_path)
    for _ in range(2):  # the second time, it has been written in today's version
        with pytest.warns(RuntimeWarning, match="without it, the list has 3"):
            result = cb.search(words, checkpoint=path)
        assert (result.tree.words, result.total, result.proved) == (old.words, old.total, True)


@pytest.mark.parametrize("repeats", ["no", "every"])
def test_a_checkpoint_that_tells_final_forms_apart_proves_no_other_game(repeats, tmp_path):
    path, old = tmp_path / "run.json", cb.load_tree(OLD / "tree-greek.json")
    words = old.words.but(rules=cb.Rules(3, repeats, letters=old.words.rules.letters))
    if repeats == "no":
        shutil.copy(OLD / "checkpoint-greek.json", path)
    assert cb.search(words, checkpoint=path).proved
    before = path.read_bytes()
    today = cb.load_words("\n".join(words).encode(), length=3, repeats=repeats)
    with pytest.raises(cb.SavedDataError, match="counts ς and σ as two letters"):
        cb.search(today, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("second", "bulls"), [("σοφός", 2), ("σοφία", 3)])
def test_old_settings_take_todays_letters_only_if_no_word_is_lost(second, bulls):
    document = json.loads((OLD / "export-greek.json").read_bytes())["settings"]
    stored = {"game": "own", "length": 5, "extra": [second, "φίλος"]}
    document["list"] = documents.seal(stored, "")
    settings = saved.loads("settings", json.dumps(document))
    for each in (settings, saved.loads("settings", saved.dumps("settings", settings))):
        words = each.recipe.words()
        assert words.secrets == (second, "φίλος")
        assert words.rules.score("σοφός", "φίλος").bulls == bulls


# Written under regex 2025.9.18 (Unicode 16) and 2025.11.3 (Unicode 17), from the lists beside
# those of version 2: the list's size, the Game's secret and turns, and the least total.
CLUSTERED = {
    ("khmer", 16): (10, "ខ្មែរ", "ស្រុក=0/0 ទន្លេ=0/0", 31),
    ("burmese", 16): (6, "ကိစ္စ", "သတ္တု=0/0 ခုတင်=0/0", 15),
    ("khmer", 17): (10, "កណ្ដុរ", "សប្បាយ=0/0 កម្ពុជា=1/0", 29),
    ("burmese", 17): (6, "ကုမ္ပဏီ", "ဥက္ကဋ္ဌ=0/0 ခုတင်=0/0", 21),
}
each_version = pytest.mark.parametrize("version", [2, 3])
each_clustering = pytest.mark.parametrize(("name", "unicode"), CLUSTERED)


def sample(version, unicode, name):
    stem, suffix = name.split(".")
    return SAMPLES / f"letters-{version}" / f"{stem}-unicode{unicode}.{suffix}"


@each_version
@each_clustering
def test_games_and_links_open_under_any_unicode(version, name, unicode):
    size, secret, turns, _ = CLUSTERED[name, unicode]
    values = saved.read_export(sample(version, unicode, f"export-{name}.json").read_bytes())
    link = sample(version, unicode, "links.txt").read_text().split()[name == "burmese"]
    challenge = cb.open_challenge(link)
    for turn in turns.split():
        challenge.guess(turn.partition("=")[0])
    for each in (values, saved.read_export(saved.export(values))):
        for game in (each["game"].current, challenge):
            words = game.position.words
            assert (len(words), game.secret, game.position.describe()) == (size, secret, turns)
            assert each["settings"].recipe.words() == each["solver"].position.words == words


@each_version
@each_clustering
@pytest.mark.filterwarnings("ignore:The checkpoint .* cuts words into letters")
def test_trees_and_checkpoints_open_under_any_unicode(version, name, unicode, tmp_path):
    size, _, _, total = CLUSTERED[name, unicode]
    words = cb.load_words(SAMPLES / "letters-2" / f"{name}.txt", length=3, repeats="once")
    path = sample(version, unicode, f"tree-{name}.json")
    tree = cb.load_tree(path)
    assert (len(tree.words), tree.total) == (size, total) and cb.load_tree(path, words) == tree
    copy = shutil.copy(sample(version, unicode, f"checkpoint-{name}.json"), tmp_path)
    result = cb.search(words, exact=True, checkpoint=copy)
    assert (result.tree.words, result.total, result.proved) == (tree.words, total, True)


@each_version
@pytest.mark.parametrize(("unicode", "size"), [(16, 5814), (17, 9240)])
def test_a_named_list_is_found_under_any_unicode(version, unicode, size):
    known = three_of([*"កខគងចជតទនបពមយរលវសហ", "កា", "ស្រ", "ខ្ម", "ក្ស"])
    link = sample(version, unicode, "links.txt").read_text().split()[-1]
    assert len(cb.open_challenge(link, known).position.words) == size


def test_the_letters_of_an_unlisted_guess_are_stored_too():
    words = cb.WordList(["कमल", "नगर"], cb.Rules(3))
    solving = Solving(cb.start(words).after("पुस्तक", 0, 1), own_guess="बन्दर")
    document = json.loads(saved.dumps("solver", solving))
    assert documents.unseal(document["list"])["letters"] == ["न्द", "स्त"]
    assert saved.loads("solver", json.dumps(document)) == solving
