import pytest

import cowsbulls as cb


def taps(game, letter, column, count):
    seen = []
    for _ in range(count):
        game.mark(letter, column)
        seen.append(game.notes.shown(game.position).on_tile(letter, column))
    return seen


def test_every_tap_changes_a_tile():
    game = cb.Game(cb.word_list(), "bond")
    game.guess("cold")
    game.guess("fish")
    assert taps(game, "o", 1, 5) == ["in", "placed", "out", "", "in"]
    assert taps(game, "f", 0, 4) == ["in", "placed", "out", "in"]  # the reply has ruled it out


def test_a_place_is_for_one_letter_in_one_column():
    game = cb.Game(cb.word_list(), "bond")
    game.guess("cold")
    game.guess("undo")
    taps(game, "o", 1, 2)
    notes = game.notes
    assert (notes.on_tile("o", 1), notes.on_tile("o", 3)) == ("placed", "in")
    assert (notes.on_key("o"), notes.on_tile("n", 1)) == ("placed", "")
    taps(game, "n", 1, 2)
    assert game.notes.on_key("o") == "in"
    game.take_hint("out", "n")
    assert game.notes.on_tile("n", 1) == "out"


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        (cb.word_list(), "random"),
        (cb.word_list(length=5, repeats="once"), "random, 5 letters, repeats count once"),
        (cb.word_list("mastermind"), "Mastermind, random"),
        (cb.word_list("mastermind", repeats="no"), "Mastermind, random, no repeats"),
        (cb.word_list("digits", length=3, symbols=6), "Digits, random, 3 places, 6 symbols"),
        (cb.WordList(["cold", "fish"], name="cold and fish"), "own list, random"),
    ],
)
def test_the_shared_result_names_each_unusual_rule(words, terms):
    assert cb.Game(words).share().startswith(f"Cows and Bulls ({terms}):")
