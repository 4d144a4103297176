"""A list comes back whole from its stored recipe, and from a link."""

import itertools
from dataclasses import replace

import pytest

from cowsbulls import Rules, WordList, challenge_code, open_challenge, word_list
from cowsbulls.core.errors import SavedDataError
from cowsbulls.lists.former import VERSION_1
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage import documents
from cowsbulls.storage.parts import dump_recipe, load_recipe

ENGLISH = word_list(length=3)
LISTS = {
    "own": WordList(["cold", "fish"], accepted=["bond"], familiar=["fish"], weights={"cold": 3}),
    "codes": WordList(["12", "23"], Rules(2, "once", "123")),
    "greek": WordList(["φως", "σοκ"], Rules(3)),
    "old greek": WordList(["φως", "σας"], Rules(3, letters=VERSION_1)),
    "spare": Recipe("own", extra=("book", "cold"), weights=(("book", 2), ("cold", 1))).words(),
    "grown": ENGLISH.with_secrets("zyx"),
    "weighed": ENGLISH.with_weights({"cat": 0.5}),
    "narrowed": WordList(ENGLISH, ENGLISH.rules, name="words"),
    "widened": WordList(
        ENGLISH, ENGLISH.rules, name="words", accepted=[*ENGLISH.accepted, "zyx"], familiar=["cat"]
    ),
}


def stored(words):
    text = documents.to_json(dump_recipe(Recipe.of(words)))
    return load_recipe(documents.from_json(text), 3)


@pytest.mark.parametrize("name", LISTS)
def test_a_stored_recipe_loses_nothing(name):
    words, again = LISTS[name], stored(LISTS[name]).words()
    for part in ("secrets", "accepted", "familiar", "weights", "dropped", "rules"):
        assert getattr(again, part) == getattr(words, part), part


def test_a_built_in_list_stores_only_what_was_added():
    assert dump_recipe(Recipe.of(word_list())) == {}
    assert dump_recipe(Recipe.of(LISTS["grown"])) == {"length": 3, "extra": ("zyx",)}
    link = challenge_code(ENGLISH.with_weights(dict.fromkeys(ENGLISH, 2)), "cat")
    assert len(link) < 100 and open_challenge(link).position.words == ENGLISH


def test_allowing_repeats_brings_in_the_spare_words_with_their_weights():
    words = replace(stored(LISTS["spare"]), repeats="once").words()
    assert words.weights == {"book": 2, "cold": 1}


def test_a_link_carries_the_accepted_words_if_they_fit():
    assert open_challenge(challenge_code(LISTS["own"], "cold")).guess("bond") == (2, 0)
    many = map("".join, itertools.permutations("abcdefghijklmn", 4))
    game = open_challenge(challenge_code(WordList(["cold"], accepted=many), "back"))
    assert game.position.candidates == ("back", "cold")


@pytest.mark.parametrize(
    "part",
    [
        {"accepted": "cold"},
        {"weights": [["cold"]]},
        {"weights": [["cold", -1.0]]},
        {"lettering": 3},
        {"letters": "ab"},
    ],
)
def test_a_damaged_recipe_is_refused(part):
    with pytest.raises(SavedDataError), documents.reading("It"):
        load_recipe({"game": "own", "extra": ["cold"], **part}, 3)
