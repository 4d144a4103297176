import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cowsbulls import Rules, score
from cowsbulls.core.errors import IllegalGuess, ImpossibleReply, RulesError
from cowsbulls.core.letters import capitals, normalise, spell
from tests import naive


@pytest.mark.parametrize(
    ("guess", "secret", "once", "every"),
    [
        ("noon", "note", (2, 0), (2, 2)),
        ("eels", "sale", (1, 2), (1, 3)),
        ("sale", "eels", (1, 2), (1, 2)),
        (" COLD ", "clod", (2, 2), (2, 2)),
        ("cafe\u0301", "CAFÉ", (4, 0), (4, 0)),
        ("weiß", "weis", (3, 0), (3, 0)),
    ],
)
def test_known_scores(guess, secret, once, every):
    assert score(guess, secret, "once") == once
    assert score(guess, secret, "every") == every


@given(st.data(), st.integers(1, 8), st.sampled_from(["once", "every"]))
def test_score_agrees_with_the_reference(data, length, repeats):
    word = st.text("abcd", min_size=length, max_size=length)
    guess, secret = data.draw(word), data.draw(word)
    assert score(guess, secret, repeats) == naive.score(guess, secret, repeats)


@pytest.mark.parametrize("length", [1, 2, 3, 4])
@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_the_possible_replies_are_those_that_occur(length, repeats):
    words = [
        word
        for word in itertools.product("abcdefgh"[: 2 * length], repeat=length)
        if repeats != "no" or len(set(word)) == length
    ]
    guesses = [word for word in words if word == tuple(sorted(word)) and word[0] == "a"]
    seen = {naive.score(guess, secret, repeats) for guess in guesses[:45] for secret in words}
    assert set(Rules(length, repeats).replies) == seen


@pytest.mark.parametrize(
    ("cows", "bulls", "reason"),
    [
        (3, 1, "no other place"),
        (3, 2, "only 4 places"),
        (-1, 0, "below zero"),
        (1.5, 0, "whole numbers"),
        ("1", 0, "whole numbers"),
    ],
)
def test_impossible_replies_give_their_reason(cows, bulls, reason):
    with pytest.raises(ImpossibleReply, match=reason):
        Rules().check_reply(cows, bulls)


@pytest.mark.parametrize("rules", [{"length": 0}, {"length": 16}, {"repeats": "yes"}])
def test_rules_that_make_no_game(rules):
    with pytest.raises(RulesError):
        Rules(**rules)


@pytest.mark.parametrize(("guess", "secret"), [("cold", "colder"), ("", ""), (1234, "1234")])
def test_scoring_needs_two_words_of_one_length(guess, secret):
    with pytest.raises(IllegalGuess):
        score(guess, secret)


def test_a_letter_with_marks_is_one_letter_even_with_no_composed_form():
    assert spell(normalise("E\u0323\u0301ja")) == ("\u1eb9\u0301", "j", "a")
    assert capitals("weiß") == "WEIß"
