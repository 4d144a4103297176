import datetime
import itertools
import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.core.errors import SavedDataError
from cowsbulls.lists import builtin
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game
from cowsbulls.play.notes import Notes
from cowsbulls.play.settings import Settings
from cowsbulls.play.shelf import Shelf
from cowsbulls.storage import documents, saved
from cowsbulls.storage.links import challenge_code, open_challenge
from tests.ui.screen import Visit

DAY = datetime.date(2026, 3, 10)
SAMPLES = Path(__file__).parent.parent / "samples"
EXPORT = (SAMPLES / "export-1.json").read_text("utf-8")
EXPORT_2 = (SAMPLES / "export-2.json").read_text("utf-8")
EXPORT_3 = (SAMPLES / "export-3.json").read_text("utf-8")
*LINKS, NAMING_LINK = (SAMPLES / "links-1.txt").read_text("utf-8").split()


def test_the_frozen_export_opens_whole():
    values = saved.read_export(EXPORT)
    own = Recipe("own", 4, None, "every", ("café", "tête", "weiß"), "mots.txt")
    assert values["settings"] == Settings(Recipe(length=5), True, "dark", own, (("words", "oryx"),))

    solving = values["solver"]
    assert (solving.position.describe(), solving.strategy) == ("0123=1/1", "minimax")
    assert solving.position.words == cb.word_list("digits", symbols=6)

    game = values["game"].daily
    assert values["game"].current is game
    assert (game.secret, game.mode, game.day) == ("bond", "daily", datetime.date(2026, 3, 10))
    assert game.position.describe() == "cold=2/0 mint=1/0"
    assert (game.hints, game.notes) == ([(2, "in", "o")], Notes({"o": True, "c": False}))

    lost, won = values["stats"].results
    assert (lost.mode, lost.won, lost.guesses) == ("evil", False, 9)
    assert (won.day, won.played) == (datetime.date(2026, 3, 9), ("sate", "cold"))


@pytest.mark.parametrize("text", [EXPORT_2, EXPORT_3], ids=["2", "3"])
def test_the_later_frozen_exports_open_whole(text):
    values = saved.read_export(text)
    assert (values["settings"].theme, values["settings"].added) == ("dark", (("words", "oryx"),))
    solving, games = values["solver"], values["game"]
    assert (solving.position.describe(), solving.own_guess) == ("sate=0/2", "mold")
    assert solving.past == ((solving.position, "", ""),)
    assert (games.other.secret, games.other.position.describe()) == ("fish", "cats=0/1")
    assert (games.daily.day, games.daily.position.describe()) == (DAY, "cold=0/1")
    assert (games.offer.secret, games.offer.mode) == ("bond", "challenge")
    assert (games.on_daily, games.dealt, games.followed) == (False, ("barn", "mint"), "game")
    (result,) = values["stats"].results
    assert (result.mode, result.won, result.played) == ("challenge", True, ("cold", "jowl"))


def test_the_frozen_export_with_dailies_in_hard_mode_opens_whole():
    values = saved.read_export((SAMPLES / "export-3-dailies.json").read_bytes())
    assert values["settings"].hard and values["settings"].taught
    today, past = values["game"].dailies.values()
    assert (today.day, today.hard, today.late) == (DAY, True, False)
    assert today.notes == Notes({"e": True}, {1: "e"})
    assert (past.day.day, past.late, past.position.turns[0].guess) == (2, True, "cats")
    (result,) = values["stats"].results
    assert (result.kind, result.hard, result.late) == (("words", 4), True, True)


@pytest.mark.parametrize(
    ("text", "note", "record"),
    [
        (
            EXPORT,
            "O: in",
            "1 daily streak 1 best streak Earlier games, of any kind 1 played, 0 won",
        ),
        (EXPORT_2, "S: in", "Earlier games, of any kind 1 played, 1 won 2 guesses"),
    ],
    ids=["1", "2"],
)
def test_an_old_save_shows_its_notes_and_statistics(text, note, record):
    visit = Visit({kind: json.dumps(json.loads(text)[kind]) for kind in saved.KINDS})
    assert not visit.header.page.select(".cb-how, [role=alert]")
    visit.screens["game"].act("greet")
    game = visit.tab("Game")
    assert game.page.find("button", attrs={"aria-label": note})
    game.press("Statistics")
    assert record in game.text


def unsealed(value):
    if not isinstance(value, dict):
        return value
    sealed = {"list", "secret", "dealt"}
    return {k: documents.unseal(v) if k in sealed else unsealed(v) for k, v in value.items()}


@pytest.mark.parametrize("kind", saved.KINDS)
def test_each_frozen_document_opens_alone_and_is_written_back_whole(kind):
    def again(document):
        return json.loads(saved.dumps(kind, saved.loads(kind, json.dumps(document))))

    frozen = json.loads(EXPORT_3)[kind]
    for text in (EXPORT_2, EXPORT_3):
        assert unsealed(again(json.loads(text)[kind])) == unsealed(frozen)
    migrated = again(json.loads(EXPORT)[kind])
    assert migrated["version"] == frozen["version"] and again(migrated) == migrated


def test_a_daily_of_version_1_carries_on_in_its_own_place():
    storage = {kind: json.dumps(json.loads(EXPORT)[kind]) for kind in saved.KINDS}
    Visit(storage).tab("Game").play("fish")
    game = Visit(storage).tab("Game")
    assert [row[0] for row in game.rows] == ["COLD", "MINT", "FISH"]
    game.press("Random")
    assert "five-letter" in game.text and game.rows == []


def test_the_frozen_links_open():
    games = [open_challenge(link) for link in LINKS]
    assert [game.secret for game in games] == ["bond", "11226", "tête"]
    assert games[1].position.words == cb.word_list("mastermind", length=5)
    assert games[2].position.words.secrets == ("café", "tête", "weiß")


def test_new_word_lists_change_no_game_and_no_link(monkeypatch):
    monkeypatch.setattr(builtin, "_english", lambda _: cb.WordList(["fish"], name="words"))
    for game in (saved.read_export(EXPORT)["game"].current, open_challenge(LINKS[0])):
        turns = game.position.turns
        assert game.guess("bond") == (4, 0)
        assert game.position.turns[:-1] == turns


def test_a_rare_secret_is_not_readable_in_a_link_or_a_saved_game():
    words = cb.word_list()
    rare = max(words.accepted - set(words.secrets))
    code = challenge_code(words, rare.upper())
    game = open_challenge(code)
    assert game.secret == rare
    assert rare not in code + saved.dumps("game", Shelf(game))


def test_a_link_names_a_list_too_long_to_carry():
    own = cb.WordList(map("".join, itertools.permutations("abcdefghijklmn", 4)))
    for link in (challenge_code(own, "back"), NAMING_LINK):
        assert len(link) < 200 and open_challenge(link, cb.word_list(), own).secret == "back"
        with pytest.raises(SavedDataError, match="Load the same list"):
            open_challenge(link, cb.word_list())


def test_a_list_named_like_a_preset_is_still_its_own():
    game = Game(cb.WordList(["cold", "zzyx"], cb.Rules(repeats="once"), name="words"))
    assert saved.loads("game", saved.dumps("game", Shelf(game))).other.position.candidates == (
        "cold",
        "zzyx",
    )


def test_newer_data_says_so():
    with pytest.raises(SavedDataError, match="newer version"):
        saved.read_export(json.dumps({**json.loads(EXPORT), "version": 4}))
    with pytest.raises(SavedDataError, match="newer version"):
        open_challenge(LINKS[0].replace("=1.", "=4."))


def test_a_damaged_field_is_named():
    game = json.loads(EXPORT_3)["game"]
    game["other"]["turns"][0][1] = "two"
    with pytest.raises(SavedDataError, match=r"Your saved Game .* damaged.*other\.turns"):
        saved.loads("game", json.dumps(game))


def test_an_edited_reply_is_refused():
    game = json.loads(EXPORT)["game"]
    game["turns"][0][1] = 0
    with pytest.raises(SavedDataError, match="do not fit"):
        saved.loads("game", json.dumps(game))


def test_a_link_cut_anywhere_is_refused():
    for end in range(len(LINKS[0])):
        with pytest.raises(SavedDataError):
            open_challenge(LINKS[0][:end])


def test_a_link_cannot_unpack_to_a_huge_size(monkeypatch):
    bomb = zlib.compress(b" " * (documents.MAX_BYTES + 1) + b'{"secret": "cold", "list": {}}')
    monkeypatch.setattr(zlib, "compress", lambda _: bomb)
    with pytest.raises(SavedDataError, match="damaged"):
        open_challenge(f"challenge=1.{documents.seal(None, '')}")


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["own", "digits", "daily", "cold", "no", "0001-01-01", "\ud800", 1, 4]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)


def spoil(value, data):
    """The value with one part of it, sealed or not, replaced or dropped."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(JUNK)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if data.draw(st.integers(0, 9)) == 9:
        del value[key]
    elif (
        key in ("list", "own", "secret", "dealt")
        and isinstance(value[key], str)
        and len(value[key]) > 10
    ):
        inside = spoil(documents.unseal(value[key]), data)
        value[key] = documents.seal(json.loads(json.dumps(inside).replace("\\ud800", "")), "")
    else:
        value[key] = spoil(value[key], data)
    return value


@settings(max_examples=400)
@given(st.data())
def test_a_spoilt_export_gives_usable_values_or_our_error(data):
    text = json.dumps(
        spoil(json.loads(data.draw(st.sampled_from([EXPORT, EXPORT_2, EXPORT_3]))), data)
    )
    try:
        values = saved.read_export(text)
    except SavedDataError as error:
        assert str(error).startswith("This file")
    else:
        assert saved.read_export(saved.export(values).encode()).keys() == values.keys()


@settings(max_examples=200)
@given(st.data())
def test_a_spoilt_link_gives_a_game_or_our_error(data):
    content = documents.unseal(data.draw(st.sampled_from(LINKS)).rpartition(".")[2])
    content = json.loads(json.dumps(spoil(content, data)).replace("\\ud800", ""))
    try:
        game = open_challenge(f"#challenge=1.{documents.seal(content, '')}")
    except SavedDataError as error:
        assert str(error).startswith("This challenge link")
    else:
        assert game.guess(game.secret) == game.position.rules.win


@given(st.text() | st.binary() | st.just("[" * 100_000) | st.just("9" * 10_000))
def test_noise_is_refused(noise):
    with pytest.raises(SavedDataError):
        saved.read_export(noise)
    with pytest.raises(SavedDataError):
        open_challenge(f"challenge=1.{noise}")
