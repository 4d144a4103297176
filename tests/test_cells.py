"""What each result shows as the last line of a cell, and that it is still plain data."""

import copy
import json
import pickle

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

import cowsbulls as cb

NAME = "<i>from $5 to $10"
ODD = cb.WordList(["<i>$", "$a$b", "bond", "cold", "fish"], cb.Rules(4, "once"), name=NAME)
WORDS = cb.WordList(["bond", "cold", "fish", "mint"])
STUCK = cb.start(WORDS).after("cold", 2, 0).after("fish", 0, 0).after("mint", 0, 0)


def shown(value):
    return DisplayFormatter().format(value)[0]


def page(value):
    return BeautifulSoup(shown(value)["text/html"], "html.parser")


def rows(value):
    return [[cell.text for cell in row("td")] for row in page(value).tbody("tr")]


def given_up(words, secret):
    game = cb.Game(words, secret)
    game.give_up()
    return game


@pytest.mark.parametrize(
    "make",
    [
        lambda: ODD,
        lambda: cb.start(ODD),
        lambda: cb.start(ODD).partition("bond"),
        lambda: given_up(ODD, "<i>$"),
        lambda: cb.read_words(f"cold\nbond\n{NAME}".encode()),
        lambda: cb.review("<i>$", ["bond", "<i>$"], ODD, best=cb.guess_hint),
        lambda: cb.repairs(cb.start(ODD).after("<i>$", 3, 0)),
        lambda: cb.compare({NAME: "simple"}, ODD),
        lambda: cb.compare({NAME: "simple"}, ODD).paths("bond"),
        lambda: cb.compare({NAME: "simple"}, WORDS).summary,
        lambda: cb.compare({NAME: "simple"}, WORDS).games.query("guesses > 1").head(2),
        lambda: cb.compare({NAME: "simple"}, WORDS).turns.round(2),
        lambda: cb.compare("simple", ODD).openers,
        lambda: cb.compare("simple", ODD).hardest,
        lambda: cb.split_table(cb.start(ODD), "bond"),
        lambda: cb.search(ODD, exact=True, opener="<i>$"),
        lambda: cb.search(ODD, exact=True).tree.cheat_sheet(),
        lambda: cb.tree_of("simple", ODD),
        lambda: cb.tree_of("simple", ODD).branches,
        lambda: cb.tree_of("simple", ODD).to_frame(),
        lambda: cb.opener_table(ODD),
    ],
)
def test_a_users_text_is_neither_markup_nor_mathematics(make):
    (frame,) = page(make()).children
    assert frame["class"] == ["tex2jax_ignore", "mathjax_ignore"]
    assert "<i>" in frame.text.lower() and not frame("i")


def test_a_table_with_nothing_to_typeset_is_a_plain_frame():
    assert type(cb.compare("simple", WORDS).games) is pd.DataFrame


@pytest.mark.parametrize("mode", ["random", "evil", "challenge"])
def test_a_game_hides_its_secret_until_the_end(mode):
    game = cb.Game(cb.WordList(["fish", "mint"]), "mint", mode=mode)
    assert game.guess("fish") == (1, 0) and game.position.candidates == ("mint",)
    assert rows(game) == [["FISH", "1", "0"]]
    assert "mint" not in (page(game).text + shown(game)["text/plain"]).lower()
    game.give_up()
    assert page(game).p.text == "Gave up after 1 guess. It was MINT."


def test_the_figures_shown_are_the_objects_own():
    assert rows(cb.start(WORDS).partition("bond")) == [
        ["0", "0", "1", "fish"],
        ["1", "0", "1", "mint"],
        ["2", "0", "1", "cold"],
        ["4", "0", "1", "bond"],
    ]
    assert rows(WORDS) == [["4", "4", "4", "no", "no"]]
    assert rows(cb.read_words(b"cold\nbond\nbook")) == [["a repeated letter", "1", "book (line 3)"]]
    assert ["reply", "MINT (turn 3) was 1/0", "1", "bond"] in rows(cb.repairs(STUCK))
    review = cb.review("bond", ["cold", "bond"], WORDS, best=cb.guess_hint)
    assert rows(review)[0][:6] == ["cold", "2", "0", "4", "1", "75"]
    assert rows(review[1]) == rows(review)[1:]
    paths = cb.compare("simple", WORDS).paths("cold")
    assert rows(paths) == [["simple", "2", "BOND\xa02/0 → COLD\xa04/0"]]
    result = cb.search(WORDS, exact=True)
    assert rows(result)[0][:6] == ["BOND", "7", "1.750", "2", "7", "yes"]
    assert page(result.tree.cheat_sheet()).text == result.tree.cheat_sheet()


def test_an_empty_result_says_so():
    assert page(cb.repairs(cb.start(WORDS))).text.startswith("No repairs")
    assert page(STUCK.partition("bond")).text == "No candidates"
    assert page(cb.review("bond", [], WORDS)).text == "No guesses to review."
    assert page(cb.search(WORDS, exact=True, max_guesses=1)).p.text == "No tree fits the limit."


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        (list, lambda: cb.review("bond", ["cold"], WORDS, best=cb.guess_hint)),
        (list, lambda: cb.repairs(STUCK)),
        (dict, lambda: cb.start(WORDS).partition("bond")),
        (dict, lambda: cb.account(STUCK).partition("bond")),
        (dict, lambda: cb.compare("simple", WORDS).paths("cold")),
        (str, lambda: cb.search(WORDS, exact=True).tree.cheat_sheet()),
    ],
)
def test_a_result_is_still_plain_data_to_a_program(kind, make):
    value = make()
    plain = kind(value)
    assert isinstance(value, kind) and "text/html" in shown(value)
    assert plain == value == pickle.loads(pickle.dumps(value)) == copy.copy(value)
    assert repr(value) == repr(plain)
    as_json = json.JSONEncoder(skipkeys=True, default=repr).encode
    assert as_json(value) == as_json(plain)
