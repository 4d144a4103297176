import itertools
import json
import re

import pytest

import cowsbulls as cb
from cowsbulls.play.game import Game
from cowsbulls.storage.links import challenge_code
from cowsbulls.ui import GamePanel
from tests import naive
from tests.ui.screen import Screen, Visit


def challenge(secret, **options):
    visit = Visit(link=challenge_code(cb.word_list(), secret), **options)
    return visit, visit.screens["game"]


def start(screen, mode):
    if mode == "Evil":
        screen.press("More games")
    screen.press(mode)


def test_a_game_to_the_win_and_a_new_one():
    _, game = challenge("bond")
    game.play(" cold ", "MINT", "bond")
    assert game.rows == [["COLD", "2", "0"], ["MINT", "1", "0"], ["BOND", "4", "0"]]
    assert "You got it in 3!" in game.text
    game.press("New game")
    assert game.rows == [] and "I’m thinking of a four-letter word" in game.text


@pytest.mark.parametrize(
    ("word", "message"),
    [("cold", "already"), ("cat", "3 letters"), ("xqzv", "not in the"), ("<b>x", "<B>X")],
)
def test_a_refusal_costs_no_turn_and_hands_the_word_back(word, message):
    _, game = challenge("bond")
    game.play("cold", word)
    assert message in game.text and len(game.rows) == 1
    assert game.answer["refused"]


def test_the_secret_stays_in_python_until_the_game_is_over():
    visit, game = challenge("jowl")
    game.play("owls", "fowl", "bowl", "cowl", "howl", "yowl")
    assert game.panel.position.candidates == ("jowl",)
    seen = []
    for drawer in ("Give up", "Why not", "More games", "Statistics"):
        game.press(drawer)
        seen.append(game.text)
    game.act("drawer", name="review", open="yes")
    seen.append(game.text)
    visit.header.press("How to play")
    seen.append(visit.header.text)
    seen += [visit.tab(name).text for name in ("Data", "Compare", "Settings", "Solver", "Game")]
    states = [panel.get_state() for panel in visit.app.children]
    sent = [screen.sent for screen in (visit.header, *visit.screens.values())]
    # Charts are base64, in which any four letters can turn up.
    everything = re.sub(r"base64,[\w+/=]+", "", json.dumps([seen, states, sent], default=str))
    assert "jowl" not in everything.lower()
    game.give_up()
    assert "The word was JOWL" in game.text


def test_an_unexpected_error_shows_none_of_its_text(monkeypatch, caplog):
    visit, game = challenge("bond")
    monkeypatch.setattr(Game, "guess", lambda self, _: {}[self.secret])
    game.play("cold")
    assert "Something went wrong (KeyError)" in game.text and "KeyError" in caplog.text
    assert visit.secret not in game.panel._html + caplog.text


def test_hints_come_by_degrees_and_show_with_the_result():
    _, game = challenge("bond")
    game.play("cold", "mint", "fork")
    game.press("Hint")
    fitting = naive.candidates(cb.word_list().accepted, game.panel.position.turns, "no")
    assert f"{len(fitting)} words fit" in game.text  # a challenge may hold any of them
    game.press("Hint")
    letter, where = re.search(r"(\w) is certainly (\w+)", game.text).groups()
    assert (letter in "BOND") == (where == "in")
    game.press("Hint")
    assert "Try " in game.text
    game.play("bond")
    assert "3 hints used" in game.text


def test_notes_are_mirrored_on_the_tiles():
    _, game = challenge("bond")
    game.play("cold")
    for label in (
        "O: no mark",
        "C: no mark",
        "C: in",
        "C: in the right place",
        "D: no mark",
        "D: in",
    ):
        game.press(label)
    assert [tile["class"] for tile in game.page.select(".turn .cb-tile span")] == [
        ["out"],
        ["in"],
        [],
        ["placed"],
    ]


def test_why_not_names_the_turn_and_the_reply():
    _, game = challenge("bond")
    game.play("cold", "mint")
    game.press("Why not")
    game.submit("why_not", word="card")
    assert "Guess 2 rules it out" in game.text
    assert "MINT would have scored 0 cows, 0 bulls, not 1 cow, 0 bulls" in game.text


def test_the_review_rates_each_guess_and_draws_the_curve():
    _, game = challenge("bond")
    game.play("cold", "mint", "bond")
    game.press("Review")
    assert game.text.count("Skill") == game.text.count("Luck") == 3
    assert game.text.count("Best would have played") == 3
    assert game.page.select_one(".cb-chart img")["src"].startswith("data:image/svg")


def test_one_date_is_one_word_and_is_remembered_once_finished():
    storage = {}
    visit, other, later = Visit(storage), Visit(), Visit(today="2026-03-11")
    for each in (visit, other, later):
        start(each.tab("Game"), "Daily")
    assert visit.secret == other.secret != later.secret
    game = visit.screens["game"]
    assert "10 March 2026" in game.text
    game.play("sate", visit.secret)
    game.press("New game")

    game = Visit(storage).tab("Game")
    start(game, "Daily")
    assert "You got it in 2!" in game.text
    game.press("Statistics")
    assert "1 daily streak 1 best streak Words, 4 letters 1 played, 1 won" in game.text


@pytest.mark.parametrize("mode", ["Daily", "Random"])
def test_giving_up_asks_first(mode):
    game = Visit().tab("Game")
    start(game, mode)
    game.press("Give up")
    assert "The word was" not in game.text
    game.press("Show me the word")
    assert "The word was" in game.text


def test_leaving_a_game_in_progress_asks_first():
    visit, game = challenge("bond")
    game.play("cold")
    start(game, "Evil")
    game.press("Keep playing")
    assert len(game.rows) == 1
    visit.open(challenge_code(cb.word_list("digits"), "0123"))
    assert len(game.rows) == 1
    game.press("End it and start")
    game.play("0132")
    assert game.rows == [["0132", "2", "2"]]


def test_the_evil_game_survives_a_reload_and_ends_honestly():
    storage = {}
    game = Visit(storage).tab("Game")
    start(game, "Evil")
    game.play("sate", "rind")
    visit = Visit(storage)
    game = visit.tab("Game")
    while "You got it" not in game.text:
        game.play(game.panel.position.candidates[0])
    assert len(game.rows) > 3
    assert naive.candidates([visit.secret], game.panel.position.turns, "no") == [visit.secret]


def test_a_link_made_by_one_visitor_opens_for_another():
    game = Visit().tab("Game")
    game.press("More games")
    game.submit("make_link", word="Fish")
    link = game.page.textarea.text
    assert link.startswith("http://localhost/#challenge=") and "fish" not in link.lower()
    assert Visit(link=link).secret == "fish"
    assert "cannot be opened" in Visit(link=link[:-5]).screens["game"].text


def test_a_made_link_names_its_word_and_goes_with_the_rules():
    visit = Visit()
    game = visit.tab("Game")
    game.press("More games")
    game.submit("make_link", word="fish")
    assert "This link holds FISH" in game.text
    settings = visit.tab("Settings")
    settings.submit("draft", length=5)
    settings.press("Apply")
    visit.tab("Game").press("More games")
    assert not game.page.textarea


def test_the_first_screen_is_a_board_with_keys():
    game = Visit().tab("Game")
    assert len(game.page.select(".cb-typed .cb-tile")) == 4
    assert [button.text for button in game.page.select(".cb-modes button")][:2] == [
        "Daily",
        "Random",
    ]


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (cb.WordList(["cold", "fish"]), "QWERTYUIOPASDFGHJKLZXCVBNM"),
        (cb.word_list("mastermind"), "123456"),
        (cb.WordList(["φως", "σοκ", "ζωή"], cb.Rules(3)), "ΖΉΚΟΣΦΩ"),
        (cb.WordList(["άλας"], cb.Rules(repeats="once")), "ΑΆΛΣ"),
        (cb.WordList(["kapı", "kedi"], accepted=["ilaç"]), "AÇDEİIKLP"),
        (cb.WordList([chr(0x4E00 + n) + "人" for n in range(80)], cb.Rules(2)), ""),
    ],
)
def test_the_keys_suit_the_list(words, keys):
    page = Screen(GamePanel(words)).page
    assert "".join(key.text for key in page.select("[data-type]")) == keys
    assert bool(page.select(".cb-entry.main")) == (not keys)


def test_a_reply_of_nothing_dims_its_letters_on_the_keys_too():
    _, game = challenge("bond")
    game.play("fish")
    game.press("S: out")  # the player's own mark comes first
    assert {key.text for key in game.page.select(".key.out")} == set("FIH")
    assert len(game.page.select(".turn .out")) == 3


def test_the_new_days_puzzle_is_offered_on_the_board():
    storage = {}
    visit = Visit(storage, today="2026-03-13")
    game = visit.tab("Game")
    game.press("Daily")
    game.play(visit.secret)
    game = Visit(storage, today="2026-03-14").tab("Game")
    game.press("Play today’s puzzle")
    assert "14 March 2026" in game.text and game.rows == []


def test_an_unfinished_daily_can_be_finished_after_midnight():
    storage = {}
    game = Visit(storage, today="2026-03-13").tab("Game")
    game.press("Daily")
    game.play("cats")
    game.press("Random")
    game = Visit(storage, today="2026-03-14").tab("Game")
    game.press("13 Mar")
    assert "13 March" in game.text and len(game.rows) == 1 and "A new puzzle is" in game.text


def test_secrets_come_back_only_after_all_the_others():
    storage, secrets = {}, []
    for _ in range(12):
        visit = Visit(storage, cb.WordList(["barn", "cold", "fish"]))
        game = visit.tab("Game")
        secrets.append(visit.secret)
        game.play(visit.secret)
        game.press("New game")
    assert all(len(set(secrets[start : start + 3])) == 3 for start in range(0, 12, 3))
    assert all(a != b for a, b in itertools.pairwise(secrets))


def test_a_finished_game_links_to_the_meaning_and_has_its_figures_beside_it():
    _, game = challenge("mien", width=1200)
    game.play("cats")
    assert not game.page.select("a, .cb-side")
    game.play("mien")
    assert game.page.a["href"].endswith("/wiki/mien") and game.page.select_one(".cb-side svg")


def test_an_unanswered_question_does_not_come_back():
    visit = Visit()
    game = visit.tab("Game")
    game.play("cats")
    start(game, "Evil")
    game.give_up()
    game.press("New game")
    game.play("cats")
    assert "End this game" not in game.text


def test_a_refused_word_in_why_not_clears_the_old_answer():
    _, game = challenge("bond")
    game.play("cold")
    game.press("Why not")
    game.submit("why_not", word="mint")
    game.submit("why_not", word="min")
    assert "3 letters" in game.text and "rules it out" not in game.text


def test_a_rare_challenge_word_looks_like_any_other():
    seen = []
    for secret in ("bond", "grey"):
        visit, game = challenge(secret)
        game.play("cats")
        game.press("Hint", "Why not")
        for word in ("grey", "brie"):
            game.submit("why_not", word=word)
            seen.append(game.text.replace(word.upper(), ""))
        seen.append(visit.tab("Data").text)
    assert seen[0] == seen[1] == seen[3] == seen[4] and seen[2] == seen[5]


def test_an_own_list_is_named_with_its_size():
    visit = Visit(words=cb.WordList(["barn", "cold", "fish"], name="week3.txt"))
    for tab in ("Game", "Solver", "Settings"):
        assert "week3.txt, 3 words" in visit.tab(tab).text
    assert "Word list:" not in Visit().tab("Game").text


@pytest.mark.parametrize("label", ["Why not", "More games", "Give up"])
def test_no_key_can_play_a_guess_while_a_drawer_is_open(label):
    game = Visit().tab("Game")
    game.play("cats")
    game.press(label)
    assert not game.page.select(".key")
    game.press("Keep playing" if label == "Give up" else "Back to the keys")
    assert game.page.select(".key")


def test_a_refusal_outlasts_a_guess_that_was_typed_ahead():
    _, game = challenge("bond")
    game.play("xqzv")
    game.submit("guess", word="mint", queued="yes")
    assert "XQZV is not in" in game.text and len(game.rows) == 1


def test_a_new_link_to_the_same_word_is_a_new_game():
    visit, game = challenge("bond")
    game.play("bond")
    visit.open(challenge_code(cb.word_list(), "bond"))
    assert not game.panel.over


def test_a_finished_game_is_still_there_after_a_look_at_the_daily():
    visit = Visit()
    game = visit.tab("Game")
    game.play(visit.secret)
    game.press("Daily", "Random")
    assert "ShareReview" in game.text.replace(" ", "")


def test_a_challenge_is_not_dropped_unasked_and_counts_once_whatever_follows_its_link():
    link = challenge_code(cb.word_list(), "bond")
    visit = Visit(link=link)
    game = visit.screens["game"]
    game.press("Random", "Keep playing")
    game.play("cold", "bond")
    game.press("New game")
    assert (
        "You got it in 2" in visit.open(f"{link}.").text and len(visit.visitor.stats.results) == 1
    )


def test_the_end_card_sets_you_beside_best():
    _, game = challenge("bond")
    game.play("cold", "bond")
    assert f"You 2, Best {len(cb.play_out('best', 'bond').turns)}" in game.text


def test_statistics_keep_the_kinds_of_game_apart():
    visit, game = challenge("bond")
    game.play("bond")
    for name in ("digits", "mastermind"):
        visit.open(challenge_code(cb.word_list(name), "1234")).play("4321", "1234")
    game = Visit(visit.storage).tab("Game")
    game.press("Statistics")
    assert "Words, 4 letters 1 played, 1 won 1 guess" in game.text
    assert "Digits, 4 places 1 played" in game.text and "Mastermind, 4 places 1 played" in game.text


def test_a_hint_stays_in_view():
    _, game = challenge("bond")
    game.press("Hint")
    game.play("cold", "mint")
    assert "For guess 1: 3,9" in game.text


def test_hard_mode_begins_before_a_guess_and_outlasts_a_reload():
    visit, game = challenge("bond")
    game.play("cold")
    game.press("More")
    game.act("hard", hard="on")
    assert "It begins with your next game" in game.text and not visit.visitor.game.hard
    game.press("Daily")
    game.play("cats")
    again = Visit(visit.storage)
    game = again.tab("Game")
    game.play("bats")
    assert "does not fit the reply to guess 1, CATS" in game.text and len(game.rows) == 1
    game.press("Hint", "Hint", "Hint")
    game.play(again.visitor.game.hints[-1].text)
    assert len(game.rows) == 2
    game.act("hard")
    game.play("bats")
    assert len(game.rows) == 3 and "hard" not in again.visitor.game.share()


def test_a_hard_game_from_python_stays_hard():
    screen = Screen(GamePanel(Game(cb.word_list(), "bond", hard=True)))
    screen.play("cold", "fish")
    assert "Hard mode: FISH does not fit" in screen.text
