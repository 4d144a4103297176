"""What we write, we can read: in every format, for any list that can be made."""

import itertools
import string
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.core.constraints import Constraints
from cowsbulls.core.words import MAX_WORDS
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.settings import Settings
from cowsbulls.play.shelf import Shelf
from cowsbulls.play.solving import Solving
from cowsbulls.play.stats import Result, Stats
from cowsbulls.storage import documents, saved, served
from cowsbulls.treesearch.checkpoint import Checkpoint
from cowsbulls.treesearch.run import Knowledge
from cowsbulls.treesearch.tasks import Outcome

SCRIPTS = [
    "abcde",
    "eéèñß",
    "ıiğab",
    "σςοφό",
    ["מ", "ם", "ל", "ךְ", "כְ"],
    ["क", "स्का", "रि", "न्द", "म"],
    ["ក", "ខ្មែ", "រ", "ស្រុ"],
    ["က", "ာ", "မ္ဘ", "တု"],
    ["م", "ی\u200c", "ر", "و"],
    ["1", "-", "'", "👩‍🔬"],
]
NAMES = st.text(max_size=8) | st.sampled_from(["a\xa0b", "a\tb", "x" * 201, "caf\udce9", "words"])


@st.composite
def lists(draw):
    rules = cb.Rules(np.int64(3), draw(st.sampled_from(["no", "once", "every"])))
    letters = st.lists(st.sampled_from(draw(st.sampled_from(SCRIPTS))), min_size=3, max_size=3)
    texts = st.lists(letters.map("".join).filter(rules.allows), min_size=1, max_size=5)
    try:
        words = cb.WordList(draw(texts), rules, accepted=draw(texts), name=draw(NAMES))
    except cb.WordListError:  # lower case gave a word a repeated letter
        assume(False)
    weight = draw(st.none() | st.integers(1, 10**30) | st.floats(1e-300, 1e300))
    return words if weight is None else words.with_weights({words.secrets[0]: weight})


def few(test):
    for name in ("a\xa0b", "a\tb", "x" * 201, "caf\udce9"):
        test = example(cb.WordList(["bond", "cold"], name=name))(test)
    return settings(max_examples=40)(given(lists())(test))


def parts(words):
    # A list of one's own never comes back under a built-in name.
    name = {"": "my list", "words": "my words"}.get(words.name, words.name)
    return words, words.rules, words.accepted, words.familiar, words.weights, name


@few
def test_a_link(words):
    secret = max(words.accepted)
    game = cb.open_challenge(cb.challenge_code(words, secret))
    assert game.secret == secret
    assert parts(game.position.words) == parts(words.with_secrets(secret).but(weights=None))


@few
def test_an_export_and_each_of_its_documents(words):
    game = cb.Game(words, words.secrets[0], mode="challenge")
    game.take_hint("in", words.alphabet[0])
    game.guess(max(words.accepted))
    game.give_up()
    values = {
        "settings": Settings(Recipe()).choosing(Recipe.of(words)).adding(max(words.accepted)),
        "stats": Stats((Result.of(game),)),
        "solver": Solving(cb.start(words)).at(game.position),
        "game": Shelf(game),
    }
    alone = {kind: saved.loads(kind, saved.dumps(kind, value)) for kind, value in values.items()}
    for again in (alone, saved.read_export(saved.export(values).encode())):
        copy = again["game"].other
        assert vars(copy) == vars(game) and parts(copy.position.words) == parts(words)
        assert {**again, "game": None} == {**values, "game": None}
        assert again["solver"].past == values["solver"].past


@few
def test_a_tree(tmp_path_factory, words):
    path = tmp_path_factory.mktemp("tree") / "tree.json"
    paths = {}
    for secret in words:
        position = cb.start(words)
        while not position.solved:
            guess = position.candidates[0]
            position = position.after(guess, words.rules.score(guess, secret))
        paths[secret] = [guess for guess, _ in position.turns]
    tree = cb.Tree(words, paths, guesses="accepted")
    cb.save_tree(tree, path)
    again = cb.load_tree(path)
    assert (again, again.words.accepted, again.words.name) == (tree, words.accepted, words.name)


@few
def test_a_checkpoint(tmp_path_factory, words):
    constraints = Constraints.of(words, "accepted", max(words.accepted))
    file = Checkpoint(tmp_path_factory.mktemp("search") / "run.json", constraints, 6, 2)
    known = Knowledge(Outcome(9, True, [0, 1], 5), 7, {((0,), 1, -1, 2): Outcome(3, True, [1], 0)})
    file.save(known)
    assert vars(replace(file).load()) == vars(known)


@few
def test_the_served_list(tmp_path_factory, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(served.VARIABLE, "")
        served.serve_words(words, tmp_path_factory.mktemp("served"))
        assert parts(served.served_words()) == parts(words)


def test_a_full_list_has_room_for_an_accepted_secret():
    every = map("".join, itertools.permutations(string.ascii_lowercase, 4))
    words = cb.WordList(itertools.islice(every, MAX_WORDS), accepted=["zinc"])
    game = cb.open_challenge(cb.challenge_code(words, "zinc"), words)
    assert game.position.words.accepted == words.accepted
    assert game.guess(words.secrets[-1]) == cb.score(words.secrets[-1], "zinc")
    assert saved.loads("game", saved.dumps("game", Shelf(game))).other.guess("zinc") == (4, 0)


def everything(words):
    return {
        "settings": Settings(Recipe.of(words)),
        "stats": Stats(),
        "solver": Solving(cb.start(words)),
        "game": Shelf(cb.Game(words, words.secrets[0])),
    }


def test_a_weighted_list_of_over_8_mib():
    syllables = [f"स्{head}्रे" for head in "कखगचजटडतदनपबमयल"]
    secrets = map("".join, itertools.islice(itertools.permutations(syllables), 16_500))
    weights = {word: 1 / number for number, word in enumerate(secrets, 1)}
    recipe = Recipe("own", 15, extra=tuple(sorted(weights)), weights=tuple(weights.items()))
    assert 2 * len("".join(weights).encode()) > 8 << 20
    stored = saved.dumps("settings", Settings(recipe))
    assert saved.loads("settings", stored).recipe == recipe


@pytest.mark.parametrize(("limit", "most"), [("MAX_BYTES", 600), ("MAX_VALUES", 20)])
def test_what_could_not_be_read_is_not_written(monkeypatch, tmp_path, limit, most):
    words = cb.WordList(cb.word_list().secrets[:100])
    text = saved.export(everything(words))
    monkeypatch.setattr(documents, limit, most)
    with pytest.raises(cb.SavedDataError, match="cannot be opened: it is over the limit"):
        saved.read_export(text)
    with pytest.raises(cb.SavedDataError, match="Your data cannot be saved"):
        saved.export(everything(words))
    with pytest.raises(cb.SavedDataError, match="This list cannot be saved"):
        saved.check_storable(Recipe.of(words))
    with pytest.raises(cb.SavedDataError, match="This list cannot be saved"):
        served.serve_words(words, tmp_path)
