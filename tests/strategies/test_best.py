import subprocess
import sys

import pytest

from cowsbulls import WordList, compare, play_out, score, start, word_list
from cowsbulls.core.errors import NoCandidates
from cowsbulls.strategies import best as module
from cowsbulls.strategies.best import best, guarantee, is_instant, surest, warm_up
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.treesearch.compiled import search_is_compiled
from tests.treesearch.brute import least_total, random_list


def play(position, secret):
    while not position.solved:
        guess = best(position)
        yield position
        position = position.after(guess, *score(guess, secret, position.rules.repeats))


def test_following_best_keeps_the_guarantee():
    assert guarantee(start()) == 7
    for secret in word_list().secrets[::9]:
        promises = [guarantee(position) for position in play(start(), secret)]
        assert promises == sorted(promises, reverse=True)
        assert len(promises) <= promises[-1]


def test_nothing_is_promised_off_the_tree_or_on_another_list():
    for position in (start().after("jinx", 0, 1), start(word_list().with_secrets("zyxw"))):
        assert guarantee(position) is None
        assert not is_instant(position)


def test_shipped_trees_need_no_numba():
    code = """
import sys
import cowsbulls as cb
from cowsbulls.strategies import best
for words in cb.word_list(), cb.word_list("mastermind"):
    position = cb.start(words)
    position = position.after(best.best(position), 1, 1)
    assert best.best(position) and best.is_instant(position)
    assert cb.compare(["best", "surest"], words)
best.search_is_compiled()
assert not {"numba", "pandas"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_one_position_always_gives_one_guess():
    positions = [start().after("quiz", 0, 0), start().after("sate", 2, 0)]
    first = [best(position) for position in positions]
    module._searched_guess.cache_clear()
    assert [best(position) for position in reversed(positions)] == first[::-1]


@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_on_a_small_list_it_plays_perfectly(repeats):
    words = random_list(3, 30, repeats=repeats)
    played = sum(len(list(play(start(words), secret))) for secret in words.secrets)
    assert played == compare(best, words).scores[0].total == least_total(words)


def test_a_large_list_is_sampled(monkeypatch):
    monkeypatch.setattr(module, "_MOST_CANDIDATES", 40)
    monkeypatch.setattr(module, "_MOST_REPLIES", 4000)
    words = WordList(word_list().secrets[1:])
    assert len(list(play(start(words), "wisp"))) <= 9


def test_a_list_that_needs_over_seven_guesses_still_gets_a_tree():
    words = WordList(f"{letter}ats" for letter in "bcefhlmoprv")
    assert compare(best, words).scores[0].worst == 11


def test_no_candidates():
    with pytest.raises(NoCandidates):
        best(start().after("sate", 0, 0).after("seat", 0, 1))


@pytest.mark.parametrize(("game", "total", "worst"), [("words", 9451, 6), ("mastermind", 5626, 5)])
def test_surest_has_the_least_worst_case(game, total, worst):
    words = word_list(game)
    row = compare("surest", words).scores[0]
    assert (row.total, row.worst) == (total, worst)
    assert STRATEGIES["surest"].guarantee(start(words)) == worst
    assert len(play_out(surest, words.secrets[-1], start(words)).turns) <= worst


def test_off_its_tree_surest_is_best_and_promises_nothing():
    for position in (start().after("jinx", 1, 1), start().after(best(start()), 0, 1)):
        assert surest(position) == best(position)
        assert STRATEGIES["surest"].guarantee(position) is None


def test_compiled_after_warming_up():
    warm_up()
    assert search_is_compiled()
