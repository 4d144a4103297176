import cowsbulls as cb
from tests.ui.screen import Visit


def test_a_first_visit_has_the_example_until_a_way_to_play_is_chosen():
    storage = {}
    Visit(storage)
    visit = Visit(storage)
    header = visit.header
    assert len(header.page.select(".cb-how li")) == 3 and "never tell which letters" in header.text
    header.press("You guess mine")
    assert visit.app.game._shown and not header.page.select(".cb-how")
    header = Visit(storage).header
    assert not header.page.select(".cb-how")
    header.press("How to play")
    assert "Say it is COLD" in header.text


def test_a_move_puts_the_example_away():
    visit = Visit()
    visit.screens["solver"].reply(0, 0)
    assert not visit.header.page.select(".cb-how")


def test_the_example_follows_the_rules_and_the_names():
    visit = Visit(words=cb.word_list("mastermind", length=5))
    visit.visitor.set_look(True, "auto")
    text = visit.header.text
    assert "a code of five symbols" in text and "Repeats count once" in text
    assert "bull in the right place" in text and "I guess your code" in text
