import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.core.errors import IllegalGuess, ImpossibleReply
from cowsbulls.play.daily import daily_game
from cowsbulls.play.game import Game
from cowsbulls.play.match import Match
from cowsbulls.play.stats import Result, Stats
from tests import naive
from tests.games import word_lists

DAY = datetime.date(2026, 3, 10)


@pytest.fixture
def match():
    match = Match(cb.start(cb.WordList(["bond", "cold", "fish", "mint"])))
    for turn in [("cold", 2, 0), ("fish", 0, 0), ("mint", 0, 0)]:
        match.play(*turn)
    return match


def test_a_correction_keeps_later_turns_and_can_be_undone(match):
    before = match.position
    match.correct(1, 0, 0)
    assert match.position.describe() == "cold=0/0 fish=0/0 mint=0/0"
    match.undo()
    assert match.position == before
    match.correct(3, 1, 0)
    assert match.position.candidates == ("bond",)


def test_a_reply_corrected_to_a_win_ends_the_game(match):
    match.correct(1, 4, 0)
    assert match.position.solved and len(match.position.turns) == 1


def test_a_refused_change_loses_nothing(match):
    before = match.position
    with pytest.raises(ImpossibleReply):
        match.correct(2, 3, 1)
    with pytest.raises(ImpossibleReply):
        match.play("bond", 3, 2)
    assert match.position is before


def test_undo_goes_on_past_a_restored_position(match):
    restored = Match(match.position)
    restored.undo()
    assert restored.position.turns == match.position.turns[:2]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        (" COLD ", "already played"),
        ("col", "3 letters"),
        ("xqzv", "not in the word list"),
        ("book", "repeats O"),
        ("", "Type 4 letters"),
    ],
)
def test_a_refused_guess_costs_no_turn(word, reason):
    game = Game(cb.word_list(), "mint")
    game.guess(" cold ")
    with pytest.raises(IllegalGuess, match=reason):
        game.guess(word)
    assert game.position.describe() == "cold=0/0"


def test_secrets_are_familiar_and_guesses_may_be_rare():
    words = cb.word_list()
    secrets = {Game(words).secret for _ in range(50)}
    assert len(secrets) > 10 and secrets <= set(words.familiar)
    game = Game(words, "mint")
    game.guess(min(words.accepted - set(words.secrets)))
    assert "mint" in game.position.candidates and "mint" not in repr(game)


@given(word_lists(), st.randoms(use_true_random=False))
def test_the_evil_host_is_honest_and_yields_only_when_cornered(words, random):
    game, repeats = Game(words, mode="evil"), words.rules.repeats
    for guess in random.sample(words.secrets, len(words)):
        left = game.position.candidates
        game.guess(guess)
        assert all(naive.score(g, game.secret, repeats) == r for g, r in game.position.turns)
        assert len(game.position.candidates) == max(naive.sizes(guess, left, repeats))
        if game.won:
            assert left == (guess,)
            break
    assert game.won


def test_the_shared_result_names_no_word():
    game = Game(cb.word_list(), "cord", mode="daily", day=DAY)
    game.take_hint("guess", "cord")
    game.guess("drop")
    game.guess("cord")
    assert (
        game.share()
        == "Cows and Bulls (daily 2026-03-10): found in 2 guesses, 1 hint\n🔶🔶🔶⬜\n🟢🟢🟢🟢"
    )


def test_the_daily_sequence_is_frozen():
    assert [daily_game(DAY + datetime.timedelta(n)).secret for n in (0, 1, 5000)] == [
        "veal",
        "meow",
        "glow",
    ]


def daily(days_ago, won=True):
    return Result(f"id{days_ago}", "daily", won, 5, day=DAY - datetime.timedelta(days_ago))


@pytest.mark.parametrize(
    ("results", "streak"),
    [
        ([daily(0), daily(1), daily(3)], 2),
        ([daily(1), daily(2)], 2),
        ([daily(0, won=False), daily(1)], 0),
        ([daily(2)], 0),
    ],
)
def test_streaks(results, streak):
    assert Stats().including(results).streak(DAY) == streak


def test_statistics_merge_without_counting_twice():
    ours = Stats().including([daily(0), Result("a", "random", True, 3)])
    theirs = Stats().including([daily(0), Result("b", "evil", False, 9)])
    both = ours.including(theirs.results)
    assert both == theirs.including(ours.results)
    assert (len(both.results), both.distribution) == (3, {3: 1, 5: 1})


def test_the_first_result_stands():
    lost = Stats().including([daily(0, won=False)])
    assert lost.including([Result("other", "daily", True, 1, day=DAY)]) == lost


def test_a_broken_streak_is_remembered():
    stats = Stats().including([daily(2), daily(3), daily(5)])
    assert (stats.streak(DAY), stats.best_streak()) == (0, 2)


@pytest.mark.parametrize("name", ["digits", "mastermind"])
def test_the_shared_result_names_a_code_game(name):
    assert Game(cb.word_list(name)).share().startswith(f"Cows and Bulls ({name.title()}, random)")
