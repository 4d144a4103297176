import functools
import math
import random
import subprocess
import sys

import numpy as np
import pytest

from cowsbulls.coach.outlook import Outlook
from cowsbulls.coach.review import LEADERS, best_line, review
from cowsbulls.coach.symmetry import first_twin
from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import word_list
from cowsbulls.strategies.greedy import entropy
from cowsbulls.strategies.simple import simple
from tests import naive

SMALL = WordList(["bond", "cold", "fish", "mint", "pond"], accepted=["wart", "jump"])


def naive_expected(words, repeats):
    @functools.cache
    def total(left, guess=None):
        guess = guess or naive.choose("entropy", words, list(left), repeats)
        parts = {}
        for secret in left:
            if secret != guess:
                parts.setdefault(naive.score(guess, secret, repeats), []).append(secret)
        return len(left) + sum(total(tuple(part)) for part in parts.values())

    return lambda guess, left: total(tuple(left), guess) / len(left)


def naive_leaders(words, left, repeats):
    parts = {guess: naive.sizes(guess, left, repeats) for guess in words}
    useful = [guess for guess in words if guess in left or len(parts[guess]) > 1]
    by_bits = sorted(
        useful, key=lambda g: (round(naive.METRICS["entropy"](parts[g]), 9), g not in left)
    )
    by_parts = sorted(by_bits, key=lambda guess: -len(parts[guess]))
    inside = [guess for guess in by_bits if guess in left]
    return [*by_bits[:LEADERS], *inside[:LEADERS], *by_parts[:LEADERS]]


@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_skill_and_luck_match_the_naive_reference(repeats):
    rng = random.Random(repeats)
    secrets = sorted(rng.sample(word_list(repeats=repeats).secrets, 70))
    words, expected = WordList(secrets, Rules(4, repeats)), naive_expected(secrets, repeats)
    for _ in range(4):
        guesses = rng.sample(secrets, 4)
        secret, left = guesses[-1], secrets
        for row in review(secret, guesses, words, best=simple):
            reply = naive.score(row.guess, secret, repeats)
            after = naive.candidates(left, [(row.guess, reply)], repeats)
            assert (row.cows, row.bulls, row.before, row.after) == (*reply, len(left), len(after))
            assert row.best_guess == left[0]
            rivals = [row.guess, left[0], *naive_leaders(secrets, left, repeats)]
            cost = expected(row.guess, left) - min(expected(guess, left) for guess in rivals)
            assert row.skill == pytest.approx(max(0, 100 - 100 * cost))
            replies = [naive.score(row.guess, word, repeats) for word in left]
            others = [replies.count(other) for other in replies]
            luck = sum((n > len(after)) + (n == len(after)) / 2 for n in others) / len(left)
            assert row.luck == pytest.approx(100 * luck)
            gains = [math.log2(len(left) / n) for n in others]
            assert row.expected_bits == pytest.approx(sum(gains) / len(left))
            assert row.actual_bits == pytest.approx(math.log2(len(left) / len(after)))
            assert not row.estimated
            left = after


@pytest.mark.parametrize("rules", [{}, {"game": "mastermind"}, {"length": 3, "repeats": "every"}])
def test_the_outlook_plays_as_the_entropy_strategy_does(rules):
    def total(game):
        guess = entropy(game)
        parts = (game.after(guess, *reply) for reply in game.partition(guess))
        return len(game.indices) + sum(total(part) for part in parts if not part.solved)

    start = Position.replay(word_list(**rules))
    outlook = Outlook(start.words, start.indices)
    assert outlook.exact
    assert outlook.expected(entropy(start)) == total(start) / len(start.words)


def test_skill_knows_nothing_of_the_secret():
    rows = [review(secret, ["fish"], SMALL, best=entropy)[0] for secret in SMALL.secrets]
    assert len({row.skill for row in rows}) == 1
    assert sum(row.luck for row in rows) / len(rows) == pytest.approx(50)


def test_equal_guesses_get_equal_marks():
    for last in ("bond", "pond"):
        row = review("bond", ["cold", last], SMALL, best=entropy)[-1]
        assert (row.before, row.skill, row.luck) == (2, 100, 50)


def test_twins_get_equal_marks():
    digits = word_list("digits")
    for opener in ("0123", "9876", "5092"):
        assert review("1234", [opener], digits, best=simple)[0].skill == 100
    colours = word_list("mastermind", symbols=4)
    skills = [review("1234", [g], colours, best=simple)[0].skill for g in ("1112", "4344", "2333")]
    assert len(set(skills)) == 1
    assert skills[0] < 100


def test_a_twin_splits_the_candidates_alike():
    words = word_list("mastermind", symbols=4)
    assert len({first_twin(Position.replay(words), guess) for guess in words.secrets}) == 5
    game = Position.replay(words, [("1123", (1, 1))])
    twins = {guess: first_twin(game, guess) for guess in words.secrets}
    assert twins["3344"] == twins["2244"] != twins["1144"]
    for guess, twin in twins.items():
        assert twin <= guess
        assert twins[twin] == twin
        sizes = [{r: len(part) for r, part in game.partition(g).items()} for g in (guess, twin)]
        assert sizes[0] == sizes[1]


def test_a_wasted_guess_has_no_skill():
    _, again, _, late = review("bond", ["cold", "cold", "pond", "fish"], SMALL, best=entropy)
    assert (again.skill, again.luck, again.actual_bits) == (0, 50, 0)
    assert "told you nothing" in again.skill_reason
    assert late.skill == 0
    assert late.skill_reason == "Only BOND was left, so this cost a whole guess."


def test_wide_words_as_guess_and_secret():
    first, second = review(" WART", ["Jump", "wart"], SMALL, best=entropy)
    assert (first.guess, first.before) == ("jump", 6)
    assert (second.cows, second.after) == (4, 1)
    assert best_line("wart", SMALL, best=entropy).turns[-1] == ("wart", (4, 0))


@pytest.mark.parametrize(
    ("secret", "guesses", "message"),
    [
        ("bond", ["bond", "cold"], "ended with BOND"),
        ("bond", ["qzxv"], "QZXV is not in the word list"),
        ("qzxv", ["bond"], "QZXV is not in the word list"),
        ("bond", ["colder"], "needs 4"),
        ("bond", "cold", "as a list"),
    ],
)
def test_bad_games_are_refused(secret, guesses, message):
    with pytest.raises(IllegalGuess, match=message):
        review(secret, guesses, SMALL, best=entropy)


def test_best_line_is_the_strategys_own_game():
    line = best_line("pond", SMALL, best=simple)
    assert [turn.guess for turn in line.turns] == naive.play("simple", SMALL.secrets, "pond", "no")


def test_a_large_list_is_sampled_and_says_so():
    words = word_list(length=6, repeats="once")
    outlook = Outlook(words, np.arange(len(words)), cells=2_000_000)
    assert not outlook.exact
    assert outlook.cells <= 2_000_000
    assert outlook.expected("banana") > outlook.expected(outlook.leaders(1)[0])
    assert review("planet", ["planes"], words, best=simple)[0].estimated


def test_a_long_list_of_rhymes_is_estimated():
    words = WordList([chr(0x5000 + number) + "人" for number in range(600)], Rules(2))
    (row,) = review(words.secrets[0], [words.secrets[5]], words, best=simple)
    assert (row.skill, row.estimated) == (100, True)
    assert Outlook(words, np.arange(600)).expected(words.secrets[5]) == 601 / 2


def test_the_coach_imports_nothing_heavy():
    code = (
        "import sys\n"
        "from cowsbulls.coach import explain, forgive, hints, repairs, review\n"
        "hints.guess_hint(review.Position.replay(review.or_default(None)))\n"
        "assert not {'numba', 'pandas', 'matplotlib'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
