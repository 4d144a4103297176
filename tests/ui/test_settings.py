import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cowsbulls as cb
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
    screen.submit("draft", game="digits")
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
    screen.submit("draft", length=6, symbols=10)
    screen.act("apply")
    assert "the limit is 50,000" in screen.text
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
    screen.upload("upload", "<img src=x>.txt", text.encode("cp1252"))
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


def apply(visit, **rules):
    screen = visit.tab("Settings")
    for name, value in rules.items():
        screen.submit("draft", **{name: value})
    screen.act("apply", sure="yes")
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
    stale.header.act("stored", kind="settings", text=storage["settings"])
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
    screen.upload("upload", "list.txt", content)
    assert screen.page.select_one(".refused") and "Apply" not in screen.text
    assert "--" not in screen.text
    screen.act("apply", sure="yes")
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
    visit.screens["game"].press("Give up")
    assert message in visit.header.text and storage["stats"] == text and "game" in storage
    visit.header.press("Download a copy")
    assert visit.header.download[1] == text.encode()
    visit.header.press("Discard it")
    assert len(json.loads(storage["stats"])["results"]) == 1


def test_two_tabs_lose_no_result():
    storage = {}
    first, second = Visit(storage), Visit(storage)
    first.tab("Game").press("Give up")
    second.header.act("stored", kind="stats", text=storage["stats"])
    second.tab("Game").press("Give up")
    assert len(json.loads(storage["stats"])["results"]) == 2


def test_export_and_import():
    theirs = mid_game()
    theirs.screens["game"].press("Give up")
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
    assert Visit(visit.storage, cb.WordList(words)).app._header.keeper.unreadable == {}
