import codecs
import random

import pytest

from cowsbulls.analysis.game_tables import guess_table, turn_table
from cowsbulls.coach.account import Account, account
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.repairs import repairs
from cowsbulls.core.errors import IllegalGuess, ImpossibleReply, NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import start, unsaid_words, word_list
from tests import naive

SLIPPED = [("pats", (0, 0)), ("lode", (1, 1)), ("ford", (2, 0)), ("foil", (1, 1))]


def counts(game):
    return [len(position.candidates) for position in game.history()]


def within_reach(pool, turns):
    return [
        word
        for word in sorted(pool)
        if any(
            sum(naive.score(guess, word, rule) != reply for guess, reply in turns) <= 1
            for rule in ("once", "every")
        )
    ]


def test_an_honest_game_is_its_own_account():
    for game in start(), start().after("sate", 0, 2), start().after("cold", 4, 0):
        assert account(game) is game


def test_the_tables_follow_the_widened_search():
    played = Position.replay(word_list(), [*SLIPPED, ("bold", (3, 0)), ("cold", (4, 0))])
    game = account(played)
    assert (game.widened_at, game.turns, game.candidates) == (4, played.turns, ("cold",))
    assert counts(game)[:4] == counts(played)[:4] and counts(played)[4] == 0
    assert list(turn_table(game).after) == counts(game)[1:]
    before = game.history()[-2]
    assert before.after("cold", 4, 0) == game
    assert set().union(*before.partition("tree").values()) == set(before.candidates)
    assert guess_table(before, ["cold"]).candidate.all() and len(guess_table(before))


def test_a_win_on_a_wide_word_leaves_one():
    game = account(start().after("sate", 0, 0).after("vlog", 4, 0))
    assert (counts(game), game.widened_at) == ([1854, 285, 1], 2)
    assert counts(account(start().after("xqzv", 4, 0))) == [1854, 0]


@pytest.mark.parametrize(
    "rules",
    [{"length": 3}, {"length": 3, "repeats": "once"}, {"game": "digits", "length": 3}],
)
def test_the_candidates_are_every_word_within_one_slip(rules):
    words, rng = word_list(**rules), random.Random(1)
    whole = word_list(**rules | {"repeats": "every"})
    widened = 0
    for _ in range(6):
        game, secret = start(words), rng.choice(sorted(whole.accepted))
        for turn in range(5):
            guess = rng.choice([word for word in whole.secrets[::7] if word != secret])
            reply = naive.score(guess, secret, "once") if turn != 1 else (0, 2)
            game = game.after(guess, *reply, any_repeats=True)
            if isinstance(seen := account(game), Account):
                widened += 1
                expected = within_reach(whole.accepted, game.turns)
                assert list(seen.candidates) == [w for w in expected if w not in unsaid_words()]
                assert len(seen.candidates) + seen.unsayable == len(expected)
                assert secret in expected
        # It depends only on the turns, so an undo or a reload gives the same counts.
        again = (account(Position.replay(words, game.turns[:count])) for count in range(6))
        assert counts(account(game)) == [len(position.candidates) for position in again]
    assert widened > 5


def test_a_blocked_word_is_counted_but_never_said():
    blocked = codecs.decode("nahf", "rot13")
    words = WordList(["fish", "mint"], accepted=[blocked])
    turns = [(guess, naive.score(guess, blocked, "no")) for guess in ("ants", "nuts", "suna")]
    played = Position.replay(words, turns)
    game = account(played)
    assert (game.candidates, game.unsayable, blocked in game.words) == ((), 1, False)
    assert not any(blocked in repair.candidates for repair in repairs(played))
    with pytest.raises(NoCandidates):
        play_on(played)
    assert play_on(Position.replay(words.with_secrets(blocked), turns)) == blocked


def test_equal_lists_with_other_wide_lists_are_kept_apart():
    for wide in "bold", "told":
        game = start(WordList(["cold"], accepted=[wide])).after("cold", 3, 0)
        assert set(account(game).candidates) == {"cold", wide}


def test_more_words_than_one_list_holds():
    played = start(word_list("digits", length=5))
    for guess in "01234", "12340", "23401", "56789":
        played = played.after(guess, *naive.score(guess, "11111", "no"))
    assert "11111" in account(played).candidates


def test_a_final_form_is_its_letter():
    words = WordList(["λογς"], Rules(repeats="once"), accepted=["σαλι"])
    game = start(words).after("ναος", 0, 2).after("βυθς", 0, 1)
    assert account(game).candidates == ("σαλι",)


def test_while_a_word_fits_a_turn_repeats_a_letter_only_if_allowed():
    with pytest.raises(IllegalGuess, match="repeats E"):
        start().after("tree", 3, 0)
    game = start().after(" TREE", 3, 1, any_repeats=True)
    assert "trek" in game.candidates and game.history()[-1] == game
    with pytest.raises(ImpossibleReply):
        start().after("cold", 3, 1, any_repeats=True)
    with pytest.raises(IllegalGuess, match="not a letter"):
        start().after("tr33", 1, 0, any_repeats=True)
    with pytest.raises(IllegalGuess, match="ended with TREE"):
        Position.replay(word_list(), [("tree", (4, 0)), ("cold", (0, 0))])
