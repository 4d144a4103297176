from hypothesis import given

import cowsbulls as cb
from cowsbulls.coach.example import worked_example
from tests import naive
from tests.games import word_lists


@given(word_lists())
def test_the_example_is_true_on_any_list(words):
    secret, lines = worked_example(words.familiar, words.rules)
    assert secret in words and 1 <= len(lines) <= 3
    for guess, reply, cows, bulls in lines:
        assert reply == naive.score(guess, secret, words.rules.repeats) == (len(cows), len(bulls))


def test_it_shows_cows_alone_then_bulls_alone_then_both():
    lists = [cb.word_list(length=n) for n in (3, 4, 6)] + [cb.word_list("mastermind")]
    for words in lists:
        _, lines = worked_example(words.familiar, words.rules)
        assert [tuple(map(bool, line.reply)) for line in lines] == [(1, 0), (0, 1), (1, 1)]
