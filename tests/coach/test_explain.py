import itertools

import pytest

from cowsbulls.coach.explain import Slip, check_word, marks, why_not
from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import word_list
from tests import naive

FOUR = WordList(["bond", "cold", "fish", "mint"])
SLIPPED = Position.replay(FOUR, [("cold", (2, 0)), ("fish", (0, 0)), ("mint", (0, 0))])


def test_the_slip_is_shown_letter_by_letter():
    check = check_word(SLIPPED, " Bond ")
    assert (check.word, check.listed, check.accepted, check.legal) == ("bond", True, True, True)
    assert check.slips == (Slip(3, "mint", (0, 0), (1, 0), ("miss", "miss", "cow", "miss")),)
    assert check.position.candidates == ("bond",)


def test_a_word_that_is_not_on_the_list_is_checked_and_added():
    game = Position.replay(WordList(["cold", "cord", "ward", "word"]), [("cold", (0, 0))])
    assert not game.candidates
    check = check_word(game, "WART")
    assert (check.listed, check.accepted, check.legal, check.slips) == (False, False, True, ())
    assert check.position.candidates == ("wart",)


def test_a_wide_word_is_accepted_but_not_listed():
    check = check_word(Position.replay(WordList(["cold"], accepted=["wart"])), "wart")
    assert (check.listed, check.accepted) == (False, True)


def test_the_corrected_game_ends_at_the_win_but_every_reply_is_checked():
    check = check_word(SLIPPED, "fish")
    assert [slip.turn for slip in check.slips] == [1, 2, 3]
    assert check.position.describe() == "cold=0/0 fish=4/0"


@pytest.mark.parametrize("words", [FOUR, word_list()])
def test_a_repeated_letter_moves_the_game_to_another_rule(words):
    check = check_word(Position.replay(words, [("bond", (2, 0))]), "book")
    assert (check.legal, check.repeats, check.slips) == (False, "every", ())
    assert {"book", "cold"} <= set(check.position.candidates)
    assert ("boss" in check.position.candidates) == (words is not FOUR)


@pytest.mark.parametrize("word", ["", "colder", "ab1e", "a11e", None])
def test_junk_is_refused(word):
    for function in (check_word, why_not):
        with pytest.raises(IllegalGuess):
            function(SLIPPED, word)


@pytest.mark.parametrize("repeats", ["once", "every"])
def test_marks_add_up_to_the_reply(repeats):
    codes = ["".join(code) for code in itertools.product("abc", repeat=4)]
    for guess, secret in itertools.product(codes, codes):
        earned = marks(guess, secret, Rules(repeats=repeats))
        assert (earned.count("cow"), earned.count("bull")) == naive.score(guess, secret, repeats)


@pytest.mark.parametrize("last", [(0, 4), (4, 0)])
def test_swapped_names_are_one_cause(last):
    turns = [("cold", (0, 2)), ("mint", (0, 1)), ("fish", (0, 0)), ("bond", last)]
    check = check_word(Position.replay(FOUR, turns), "bond")
    assert (check.cause, check.unexplained, check.position.solved) == ("swapped", (), True)
    assert [slip.turn for slip in check.slips][:2] == [1, 2]


def test_repeats_counted_once_are_one_cause_even_beside_a_slip():
    words = word_list(repeats="every")
    turns = [(guess, naive.score(guess, "sale", "once")) for guess in ("eels", "tree")]
    check = check_word(Position.replay(words, turns), "sale")
    assert (check.cause, check.repeats, check.unexplained) == ("repeats", "once", ())
    assert check.position.turns == tuple(turns) and "sale" in check.position.candidates
    check = check_word(Position.replay(words, [*turns, ("cold", (0, 0))]), "sale")
    assert (check.cause, [slip.turn for slip in check.unexplained]) == ("repeats", [3])


def test_single_slips_have_no_cause():
    for word in "bond", "fish":
        check = check_word(SLIPPED, word)
        assert (check.cause, check.unexplained) == (None, check.slips)


def test_marks_follow_the_rule():
    assert marks("eels", "sale", Rules(repeats="once")) == ("bull", "miss", "cow", "bull")
    assert marks("eels", "sale", Rules(repeats="every")) == ("bull", "bull", "cow", "bull")
    assert marks("noon", "note", Rules(repeats="once")) == ("cow", "cow", "miss", "miss")


def test_why_not_names_the_first_turn_against_the_word():
    game = Position.replay(word_list(), [("fish", (0, 0)), ("cold", (2, 0)), ("mint", (1, 0))])
    assert why_not(game, "card") == Slip(
        3, "mint", (1, 0), (0, 0), ("miss", "miss", "miss", "miss")
    )
    assert why_not(game, "dish").turn == 1
    assert why_not(game, "bond") is None
    with pytest.raises(IllegalGuess, match="repeats O"):
        why_not(game, "book")
