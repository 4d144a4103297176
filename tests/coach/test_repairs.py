import random

import pytest

from cowsbulls.coach.repairs import repairs, swap_offer, swapped
from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import word_list
from tests import naive

FOUR = WordList(["bond", "cold", "fish", "mint"])


def told(words, secret, guesses, repeats="every"):
    return Position.replay(words, [(g, naive.score(g, secret, repeats)) for g in guesses])


def of_kind(position, kind, **options):
    return [repair for repair in repairs(position, **options) if repair.kind == kind]


def test_no_repair_while_a_word_fits():
    assert repairs(Position.replay(FOUR, [("cold", (2, 0))])) == []


def test_one_slip_is_explained():
    game = Position.replay(FOUR, [("cold", (2, 0)), ("fish", (0, 0)), ("mint", (0, 0))])
    (repair,) = [repair for repair in repairs(game) if repair.turn == 3]
    assert (repair.kind, repair.reply, repair.candidates) == ("reply", (1, 0), ("bond",))
    assert repair.position.describe() == "cold=2/0 fish=0/0 mint=1/0"


def test_a_repair_may_be_a_win_and_ends_the_game_there():
    game = Position.replay(FOUR, [("bond", (0, 0)), ("cold", (2, 0))])
    (repair,) = [repair for repair in repairs(game) if repair.candidates == ("bond",)]
    assert (repair.turn, repair.reply) == (1, (4, 0))
    assert repair.position.describe() == "bond=4/0"


def test_a_false_win_is_repaired():
    game = Position.replay(FOUR, [("cold", (2, 0)), ("fish", (4, 0))])
    found = {repair.position.describe() for repair in repairs(game)}
    assert found == {"cold=2/0 fish=0/0", "cold=0/0 fish=4/0"}


@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_reply_repairs_are_those_found_by_trying_everything(repeats):
    rng = random.Random(repeats)
    words = WordList(rng.sample(word_list(repeats=repeats).secrets, 60), Rules(4, repeats))
    compared = 0
    for _ in range(60):
        turns = [
            (g, rng.choice([(0, 0), (0, 1), (1, 0), (0, 2), (1, 1)]))
            for g in rng.sample(words.secrets, 4)
        ]
        game = Position.replay(words, turns)
        if game.candidates:
            continue
        expected = {}
        for index, (guess, _) in enumerate(turns):
            for reply in words.rules.replies:
                mended = [*turns[:index], (guess, reply), *turns[index + 1 :]]
                if fitting := naive.candidates(words.secrets, mended, repeats):
                    expected[index + 1, reply] = tuple(fitting)
        found = repairs(game)
        assert {(r.turn, r.reply): r.candidates for r in found if r.kind == "reply"} == expected
        counts = [len(repair.candidates) for repair in found]
        assert counts == sorted(counts, reverse=True)
        for repair in found:
            again = Position.replay(repair.position.words, repair.position.turns)
            assert again.candidates == repair.position.candidates == repair.candidates
        compared += len(expected)
    assert compared > 30


def test_ties_go_to_a_familiar_word_then_to_the_smaller_slip():
    turns = [("cold", (3, 0))]
    first = repairs(Position.replay(FOUR, turns))
    assert [repair.reply for repair in first] == [(0, 0), (2, 0), (4, 0)]
    second = repairs(Position.replay(WordList(FOUR.secrets, familiar=["cold"]), turns))
    assert [repair.reply for repair in second] == [(0, 0), (4, 0), (2, 0)]
    third = repairs(Position.replay(WordList(["bond", "cold", "fish"]), turns))
    assert [repair.reply for repair in third] == [(2, 0), (4, 0), (0, 0)]


def test_swapped_throughout():
    (repair,) = of_kind(Position.replay(FOUR, [("cold", (0, 2)), ("mint", (0, 1))]), "swapped")
    assert repair.candidates == ("bond",)
    assert repair.position.describe() == "cold=2/0 mint=1/0"


def test_a_swap_may_be_a_win_if_the_later_replies_agree():
    (repair,) = of_kind(Position.replay(FOUR, [("bond", (0, 4)), ("cold", (0, 2))]), "swapped")
    assert repair.position.describe() == "bond=4/0"
    assert not of_kind(Position.replay(FOUR, [("bond", (0, 4)), ("cold", (0, 1))]), "swapped")


def test_a_swap_into_an_impossible_reply_is_no_repair():
    assert not of_kind(Position.replay(FOUR, [("cold", (1, 3))]), "swapped")


def test_swapped_rescues_an_impossible_reply_and_a_false_win():
    start = Position.replay(word_list())
    assert "teal" in swapped(start, " Tale", 3, 1).candidates
    game = swapped(start.after("tile", 2, 1), "late", 4, 0)
    assert game.describe() == "tile=1/2 late=0/4"
    assert "teal" in game.candidates


@pytest.mark.parametrize("reply", [(1, 3), (3, 2), (-1, 0), (0, 5), (0, 3), (0.5, 1)])
def test_swapped_gives_none_when_it_explains_nothing(reply):
    assert swapped(Position.replay(FOUR), "cold", *reply) is None


def test_swapped_refuses_a_bad_word():
    with pytest.raises(IllegalGuess):
        swapped(Position.replay(FOUR), "colder", 3, 1)


PROBES = ["sate", "coil", "bond", "work", "bunk", "hymn", "pork"]


def test_a_repeated_letter_on_the_built_in_list():
    (repair,) = of_kind(told(word_list(), "book", PROBES), "repeats")
    assert (repair.repeats, repair.candidates) == ("every", ("book",))
    assert repair.position.words == word_list(repeats="every")


def test_an_added_secret_survives_a_change_of_rule():
    (repair,) = of_kind(told(word_list().with_secrets("qzxv"), "book", PROBES), "repeats")
    assert "qzxv" in repair.position.words


def test_a_users_list_with_a_built_in_name_gains_no_english():
    assert not of_kind(told(WordList(FOUR.secrets, name="words"), "book", PROBES), "repeats")


def test_a_loader_brings_back_the_users_words():
    def wider(repeats):
        return WordList([*FOUR.secrets, "book"], Rules(4, repeats))

    (repair,) = of_kind(told(FOUR, "book", PROBES), "repeats", wider=wider)
    assert repair.candidates == ("book",)


@pytest.mark.parametrize(("game", "rule"), [("digits", "every"), ("mastermind", "once")])
def test_a_repeated_symbol(game, rule):
    words = word_list(game, symbols=7, repeats="no")
    (repair,) = of_kind(told(words, "1122", ["1234", "3456"]), "repeats")
    assert repair.repeats == rule
    assert "1122" in repair.candidates


def test_a_wider_game_past_the_limit_is_no_repair():
    game = told(word_list("digits", length=5), "11122", ["12345", "67890"])
    assert {repair.kind for repair in repairs(game)} == {"reply"}


@pytest.mark.parametrize(("rule", "other"), [("once", "every"), ("every", "once")])
def test_counted_by_the_other_rule(rule, other):
    words = WordList(["eels", "sale", "noon"], Rules(4, rule))
    (repair,) = of_kind(told(words, "sale", ["eels"], other), "repeats")
    assert (repair.repeats, repair.candidates) == (other, ("sale",))
    assert repair.position.rules.repeats == other


def test_only_on_the_wide_list():
    words = WordList(["cold", "cord", "ward", "word"], accepted=["wart", "cola"])
    (repair,) = of_kind(told(words, "wart", ["cold"]), "unlisted")
    assert repair.candidates == ("wart",)
    assert repair.position.after("wart", 4, 0).candidates == ("wart",)
    assert "cola" not in repair.position.words


def test_letters_that_no_secret_has_are_told_apart():
    words = WordList(["cold"], accepted=["жаль", "мышь", "fish"])
    (repair,) = of_kind(told(words, "жаль", ["мышь"]), "unlisted")
    assert repair.candidates == ("жаль",)


def test_an_honest_win_is_never_questioned():
    words = word_list()
    for secret in *words.secrets, "grey", "tree":
        turns = [(guess, naive.score(guess, secret, "once")) for guess in ("jynx", secret)]
        assert swap_offer(Position.replay(words, turns)) is None


def test_swapped_names_are_offered_when_they_explain_everything():
    words = WordList(["bond", "clod", "cold", "fish"])

    def offer(*turns):
        mended = swap_offer(Position.replay(words, turns))
        return mended and (mended.candidates, mended.solved)

    assert offer(("bond", (0, 2))) == (("cold",), False)
    assert offer(("bond", (0, 2)), ("cold", (4, 0))) is None  # a win stands
    assert offer(("dish", (1, 0)), ("ocdl", (4, 0))) is None
    assert offer(("bond", (2, 0))) is None
    assert offer(("bond", (0, 3))) is None
