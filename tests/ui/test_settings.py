import json
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.ui.panels import settings as settings_panel
from tests.ui.screen import Visit


def mid_game(storage=None):
    visit = Visit(storage)
    visit.tab("Solver").reply(0, 2)
    visit.tab("Game").submit("guess", word="cats")
    return visit


def test_new_rules_ask_before_ending_a_game():
    visit = mid_game()
    screen = visit.tab("Settings")
    screen.submit("draft", game="digits")
    screen.press("Apply")
    screen.press("Keep playing")
    assert len(visit.app.solver.position.turns) == len(visit.app.game.position.turns) == 1
    screen.press("Apply")
    screen.press("End it and apply")
    assert visit.tab("Solver").asked == "0123"
    game = visit.tab("Game")
    game.submit("guess", word="0987")
    assert game.rows[0][0] == "0987"


def test_rules_that_make_no_game_are_not_applied():
    visit = Visit()
    screen = visit.tab("Settings")
    screen.submit("draft", game="mastermind")
    tap = screen.button("Apply")
    screen.submit("draft", length=6, symbols=10)
    screen.act(**tap)
    assert "the limit is 50,000" in screen.text and "Nothing was applied" in screen.text
    assert visit.app.solver.position.words == cb.word_list()


def test_classic_names_change_the_labels_only():
    visit = mid_game()
    before = visit.tab("Solver").rows
    visit.tab("Settings").submit("look", classic="on")
    solver = visit.tab("Solver")
    assert "Bulls right place" in solver.text and "Bulls right letter, right place" in solver.text
    assert solver.rows == before


def test_an_upload_is_previewed_played_and_kept_for_its_visitor_alone():
    storage = {}
    visit = Visit(storage)
    screen = visit.tab("Settings")
    text = "Café\r\nweiß\r\ntête\r\n<i>x\r\ncolder\r\n"
    screen.upload("upload", "<img src=x>.txt", text.encode())
    assert "<img src=x>.txt: 2 words kept, 3 left out" in screen.text
    assert "<i>x" in screen.text and not screen.page.select("img, i")
    screen.press("Apply")
    assert Visit().app.solver.position.words == cb.word_list()

    visit = Visit(storage)
    solver = visit.tab("Solver")
    assert solver.panel.position.candidates == ("café", "weiß")
    solver.press("Allow repeated letters")
    assert "tête" in solver.panel.position.candidates
    game = visit.tab("Game")
    game.submit("guess", word="CAFE\u0301")
    assert game.rows[0][0] == "CAFÉ"


def test_encodings_in_doubt_are_offered_by_their_words():
    visit = Visit()
    screen = visit.tab("Settings")
    screen.upload("upload", "zima.txt", "ЗИМА\nЛЕТО\n".encode("cp1251"))
    assert "Which of these shows your words?" in screen.text and "Apply" not in screen.text
    screen.press("ЗИМА, ЛЕТО (cp1251)")
    screen.press("Apply")
    assert visit.app.solver.position.candidates == ("зима", "лето")


def test_a_kept_list_says_how_to_get_its_other_lengths():
    storage = {}
    screen = Visit(storage).tab("Settings")
    screen.upload("upload", "farm.txt", b"barn\ngoat\nhorse\n")
    assert "load the file again" not in screen.text
    screen.press("Apply")
    assert "For another length, load the file again" in Visit(storage).tab("Settings").text


def apply(visit, **rules):
    screen = visit.tab("Settings")
    for name, value in rules.items():
        screen.submit("draft", **{name: value})
    screen.act(**screen.button("Apply"), sure="yes")
    visit.tab("Solver")


def test_own_and_added_words_outlast_other_rules_and_other_tabs():
    storage = {}
    visit, stale = Visit(storage), Visit(storage)
    visit.tab("Settings").upload("upload", "mine.txt", b"cold\ncord\n")
    apply(visit)
    solver = visit.tab("Solver")
    solver.reply(0, 0)
    solver.press("My word was")
    solver.submit("reveal", word="mint")
    solver.press("Add MINT")
    apply(visit, game="digits")
    stale.tab("Settings").submit("look", theme="dark")

    visit = Visit(storage)
    apply(visit, game="own")
    assert visit.app.solver.position.candidates == ("cold", "cord", "mint")
    visit.tab("Settings").press("Remove")
    assert visit.app.solver.position.candidates == ("cold", "cord")


def test_the_solver_allows_repeats_by_the_games_own_rule():
    visit = Visit()
    apply(visit, game="mastermind")
    solver = visit.tab("Solver")
    solver.submit("strategy", strategy="simple")
    solver.press("Allow no symbol twice")
    solver.press("Allow repeated symbols")
    assert solver.panel.position.words == cb.word_list("mastermind")


def test_an_ambiguous_upload_offers_its_choices():
    screen = Visit().tab("Settings")
    screen.upload("upload", "both.csv", b"english,german\ncold,kalt\nwind,luft\nhand,bein\n")
    screen.press("Use column german")
    assert "BEIN, KALT, LUFT" in screen.text


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 50, b"colder\nwarmer\n"])
def test_a_bad_upload_leaves_the_list_and_the_game(content):
    visit = mid_game()
    screen = visit.tab("Settings")
    screen.submit("draft", repeats="once")
    tap = screen.button("Apply")
    screen.upload("upload", "list.txt", content)
    assert screen.page.select_one(".refused") and "Apply" not in screen.text
    assert "--" not in screen.text
    screen.act(**tap, sure="yes")
    assert len(visit.app.solver.position.turns) == len(visit.app.game.position.turns) == 1


def test_both_games_survive_a_new_kernel():
    storage = {}
    first = mid_game(storage)
    second = Visit(storage)
    assert second.secret == first.secret
    assert second.app.solver.position == first.app.solver.position
    assert second.app.game.position == first.app.game.position


@pytest.mark.parametrize(
    ("text", "message"),
    [("{broken", "damaged"), ('{"format":"cowsbulls-stats","version":99}', "newer version")],
)
def test_unreadable_data_is_reported_and_kept(text, message):
    storage = {"stats": text}
    visit = mid_game(storage)
    visit.screens["game"].give_up()
    assert message in visit.header.text and storage["stats"] == text and "game" in storage
    visit.header.press("Download a copy")
    assert visit.header.download[1] == text.encode()
    visit.header.press("Discard it")
    assert len(json.loads(storage["stats"])["results"]) == 1


def test_two_tabs_lose_no_result():
    storage = {}
    first, second = Visit(storage), Visit(storage)
    first.tab("Game").give_up()
    second.tab("Game").press("New game")
    second.tab("Game").give_up()
    assert len(json.loads(storage["stats"])["results"]) == 2


def test_export_and_import():
    theirs = mid_game()
    theirs.screens["game"].give_up()
    screen = theirs.tab("Settings")
    screen.press("Export")
    _, content = screen.download

    ours = mid_game()
    secret, screen = ours.secret, ours.tab("Settings")
    screen.upload("import", "cut.json", content[:-9])
    assert "This file cannot be opened" in screen.text
    screen.upload("import", "mine.json", content)
    screen.press("Statistics only")
    assert ours.secret == secret and len(json.loads(ours.storage["stats"])["results"]) == 1
    screen.upload("import", "mine.json", content)
    screen.press("Import everything")
    assert ours.secret == theirs.secret and len(json.loads(ours.storage["stats"])["results"]) == 1


@settings(max_examples=8)
@given(st.data())
def test_no_sequence_of_taps_breaks_the_app(data):
    """Every button and form that the page offers, in any order, on a small list."""
    words = ["bond", "cold", "cord", "fish", "mint", "stop", "pots", "ward", "word"]
    visit, name = Visit(words=cb.WordList(words)), "solver"
    visit.screens[name].act("strategy", strategy="entropy")
    for _ in range(40):
        if data.draw(st.integers(0, 7)) == 7:
            name = data.draw(st.sampled_from(["solver", "game", "settings"]))
        screen = visit.tab(name.title())
        controls = screen.page.select("[data-action]")
        control = controls[data.draw(st.integers(0, 99)) % len(controls)]
        if control.name == "form":
            word = data.draw(st.sampled_from([*words, "wart", "book", ""]))
            cows, bulls = data.draw(st.tuples(st.integers(0, 4), st.integers(0, 2)))
            screen.submit(control["data-action"], word=word, cows=cows, bulls=bulls)
        elif control.get("data-name") != "review":
            screen.act(**{k[5:]: v for k, v in control.attrs.items() if k.startswith("data-")})
        assert "went wrong" not in screen.text
    assert Visit(visit.storage, cb.WordList(words)).app._switchboard.store.unreadable == {}


def test_an_upload_waits_when_the_person_leaves_without_applying():
    visit = Visit()
    visit.tab("Settings").upload("upload", "mine.txt", b"cold\ncord\n")
    visit.tab("Game")
    assert "mine.txt is not in use yet" in visit.header.text
    visit.header.press("Apply it")
    visit.screens["settings"].press("Apply")
    visit.tab("Game")
    assert len(visit.app.game.position.words) == 2 and "not in use" not in visit.header.text


def test_a_move_does_not_wait_for_an_upload_to_be_read(monkeypatch):
    read, may_end = settings_panel.read_words, threading.Event()
    monkeypatch.setattr(
        settings_panel, "read_words", lambda *a, **k: may_end.wait(30) and read(*a, **k)
    )
    visit = Visit()
    screen = visit.tab("Settings")
    screen.upload("upload", "mine.txt", b"cold\ncord\n")
    visit.screens["game"].act("guess", word="cats")
    assert "Reading the list" in screen.panel._html and len(visit.app.game.position.turns) == 1
    may_end.set()
    assert "2 words kept" in screen.text


def test_the_preview_can_leave_out_capitalised_words():
    screen = Visit().tab("Settings")
    screen.upload("upload", "en.dic", b"3\nbarn/S\nNATO\nmint/S\n")
    assert "BARN, MINT, NATO" in screen.text and "“Leave out capitalised words”" in screen.text
    screen.submit("reread", capitalised="on")
    assert "2 words kept" in screen.text


def test_added_words_are_removed_one_at_a_time():
    visit = Visit(words=cb.WordList(["cold", "cord"]))
    solver = visit.tab("Solver")
    for word in ("mint", "fish"):
        solver.reply(4, 0, own=word)
        solver.press(f"Add {word.upper()}", "Think of another")
    visit.tab("Settings").press("Remove MINT")
    assert visit.app.solver.position.candidates == ("cold", "cord", "fish")


def test_accepted_and_familiar_words_outlast_a_reload():
    words = cb.WordList(["cold", "fish"], accepted=["bond", "mint"], familiar=["fish"])
    storage = {}
    visit = Visit(storage, words)
    visit.tab("Settings").submit("look", theme="dark")
    visit.tab("Game").play("mint")
    game = Visit(storage, words).tab("Game")
    game.play("bond")
    assert len(game.rows) == 2 and game.panel.position.words.familiar == ("fish",)


def test_a_question_that_was_left_does_not_come_back():
    visit = mid_game()
    screen = visit.tab("Settings")
    screen.submit("draft", length=3)
    screen.press("Apply")
    visit.tab("Game")
    assert "End it" not in visit.tab("Settings").text


def upload_and_apply(visit, name, content):
    screen = visit.tab("Settings")
    screen.upload("upload", name, content)
    screen.press("Apply")
    return screen


@pytest.mark.parametrize("first", [b"cold\ncord\n", None])
def test_a_change_of_repeats_alone_keeps_the_list_of_another_tab(first):
    one = Visit()
    screen = upload_and_apply(one, "a.txt", first) if first else one.tab("Settings")
    upload_and_apply(Visit(one.storage), "b.txt", b"fish\nmint\nbook\n")
    screen.submit("draft", repeats="once")
    screen.press("Apply")
    assert Visit(one.storage).app.solver.position.candidates == ("book", "fish", "mint")


def test_apply_refuses_a_list_that_it_did_not_show():
    one = Visit()
    screen = one.tab("Settings")
    screen.submit("draft", repeats="once")
    upload_and_apply(Visit(one.storage), "b.txt", b"fish\nmint\nbook\n")
    screen.press("Apply")
    assert "Nothing was applied" in screen.text and one.visitor.settings.recipe.repeats == "no"
    screen.press("Apply: play with 3 words")
    assert one.app.solver.position.candidates == ("book", "fish", "mint")


def test_apply_takes_effect_when_its_first_answer_is_dropped():
    visit = Visit()
    screen = visit.tab("Settings")
    screen.upload("upload", "a.txt", b"cold\ncord\n")
    tap = screen.button("Apply")
    screen.deliver(screen.message(**tap))
    screen.act(**tap)
    assert "The new rules are in force" in screen.text
    assert Visit(visit.storage).app.solver.position.candidates == ("cold", "cord")


def test_a_second_apply_claims_nothing_new():
    screen = Visit().tab("Settings")
    screen.submit("draft", length=5)
    tap = screen.button("Apply")
    screen.act(**tap)
    screen.act(**tap)
    assert "already in force" in screen.text


def test_a_change_of_theme_keeps_the_names_of_another_tab():
    one = Visit()
    screen = one.tab("Settings")
    Visit(one.storage).tab("Settings").submit("look", classic="on")
    screen.submit("look", theme="dark")
    assert one.visitor.settings.classic and one.visitor.settings.theme == "dark"
