import json
import re

import pytest

import cowsbulls as cb
from cowsbulls.play.game import Game
from cowsbulls.storage.links import challenge_code
from tests import naive
from tests.ui.screen import Visit


def challenge(secret, **options):
    visit = Visit(link=challenge_code(cb.word_list(), secret), **options)
    return visit, visit.screens["game"]


def play(screen, *guesses):
    for guess in guesses:
        screen.submit("guess", word=guess)


def start(screen, mode):
    screen.press("More games")
    screen.press(mode)


def test_a_game_to_the_win_and_a_new_one():
    _, game = challenge("bond")
    play(game, " cold ", "MINT", "bond")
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
    play(game, "cold", word)
    assert message in game.text and len(game.rows) == 1
    assert game.sent[-1][0]["refused"]["values"] == {"word": word}


def test_the_secret_stays_in_python_until_the_game_is_over():
    visit, game = challenge("jowl")
    play(game, "owls", "fowl", "bowl", "cowl", "howl", "yowl")
    assert game.panel.position.candidates == ("jowl",)
    seen = []
    for drawer in ("Notes", "Why not", "More games", "Statistics"):
        game.press(drawer)
        seen.append(game.text)
    for drawer in ("review", "share"):
        game.act("drawer", name=drawer)
        seen.append(game.text)
    seen += [visit.tab(name).text for name in ("Data", "Compare", "Settings", "Solver", "Game")]
    states = [panel.get_state() for panel in visit.app.children]
    sent = [screen.sent for screen in (visit.header, *visit.screens.values())]
    # Charts are base64, in which any four letters can turn up.
    everything = re.sub(r"base64,[\w+/=]+", "", json.dumps([seen, states, sent], default=str))
    assert "jowl" not in everything.lower()
    game.press("Give up")
    assert "The word was JOWL" in game.text


def test_an_unexpected_error_shows_none_of_its_text(monkeypatch, caplog):
    visit, game = challenge("bond")
    monkeypatch.setattr(Game, "guess", lambda self, _: {}[self.secret])
    play(game, "cold")
    assert "Something went wrong (KeyError)" in game.text and "KeyError" in caplog.text
    assert visit.secret not in game.panel._html + caplog.text


def test_hints_come_by_degrees_and_show_with_the_result():
    _, game = challenge("bond")
    play(game, "cold", "mint", "fork")
    game.press("Hint")
    assert f"{len(game.panel.position.candidates)} words fit" in game.text
    game.press("Hint")
    letter, where = re.search(r"(\w) is certainly (\w+)", game.text).groups()
    assert (letter in "BOND") == (where == "in")
    game.press("Hint")
    assert "Try " in game.text
    play(game, "bond")
    assert "3 hints used" in game.text


def test_notes_are_mirrored_on_the_tiles():
    _, game = challenge("bond")
    play(game, "cold")
    game.press("Notes")
    for label in ("O: no mark", "C: no mark", "C: in"):
        game.press(label)
    assert [tile["class"] for tile in game.page.select(".cb-tile span")] == [
        ["out"],
        ["in"],
        [],
        [],
    ]


def test_why_not_names_the_turn_and_the_reply():
    _, game = challenge("bond")
    play(game, "cold", "mint")
    game.press("Why not")
    game.submit("why_not", word="card")
    assert "Guess 2 rules it out" in game.text
    assert "MINT would have scored 0 cows, 0 bulls, not 1 cow, 0 bulls" in game.text


def test_the_review_rates_each_guess_and_draws_the_curve():
    _, game = challenge("bond")
    play(game, "cold", "mint", "bond")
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
    play(game, "sate", visit.secret)
    game.press("New game")

    game = Visit(storage).tab("Game")
    start(game, "Daily")
    assert "You got it in 2!" in game.text
    game.press("Statistics")
    assert "1 played 1 won 1 daily streak" in game.text


def test_giving_up_the_daily_asks_first():
    game = Visit().tab("Game")
    start(game, "Daily")
    game.press("Give up")
    assert "The word was" not in game.text
    game.press("Show me the word")
    assert "The word was" in game.text


def test_a_stale_tab_cannot_turn_a_win_into_a_loss():
    storage = {}
    first = Visit(storage)
    start(first.tab("Game"), "Daily")
    play(first.screens["game"], "cats")
    second = Visit(storage)
    play(first.screens["game"], first.secret)
    second.header.act("stored", kind="stats", text=storage["stats"])
    start(second.tab("Game"), "Random")
    second.screens["game"].press("End it")
    assert [result["won"] for result in json.loads(storage["stats"])["results"]] == [True]


def test_leaving_a_game_in_progress_asks_first():
    visit, game = challenge("bond")
    play(game, "cold")
    start(game, "Evil")
    game.press("Keep playing")
    assert len(game.rows) == 1
    visit.header.act("hello", link=challenge_code(cb.word_list("digits"), "0123"))
    assert len(game.rows) == 1
    game.press("End it and start")
    play(game, "0132")
    assert game.rows == [["0132", "2", "2"]]


def test_the_evil_game_survives_a_reload_and_ends_honestly():
    storage = {}
    game = Visit(storage).tab("Game")
    start(game, "Evil")
    play(game, "sate", "rind")
    visit = Visit(storage)
    game = visit.tab("Game")
    while "You got it" not in game.text:
        play(game, game.panel.position.candidates[0])
    assert len(game.rows) > 3
    assert naive.candidates([visit.secret], game.panel.position.turns, "no") == [visit.secret]


def test_a_link_made_by_one_visitor_opens_for_another():
    game = Visit().tab("Game")
    game.press("More games")
    game.submit("make_link", word="Fish")
    link = game.page.textarea.text
    assert link.startswith("http://localhost/#challenge=1.") and "fish" not in link.lower()
    assert Visit(link=link).secret == "fish"
    assert "cannot be opened" in Visit(link=link[:-5]).screens["game"].text
