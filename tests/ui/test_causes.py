"""What the Solver says when the replies and the word disagree."""

import pytest

import cowsbulls as cb
from cowsbulls.ui import DataPanel, SolverPanel
from tests import naive
from tests.ui.screen import Screen


def game(text):
    position = cb.start()
    for guess, reply in (turn.split("=") for turn in text.split()):
        position = position.after(guess, *map(int, reply.split("/")))
    return position


@pytest.mark.parametrize(
    ("turns", "blamed"),
    [
        ("pats=0/0 lode=3/0 band=1/0 lone=2/0 dime=1/2 mode=4/0", "Guess 3, BAND,"),
        ("pats=0/0 lode=1/1 ford=0/3 file=0/0 word=4/0", "Guess 3, FORD,"),
    ],
)
def test_one_wrong_reply_is_named_and_the_win_stands(turns, blamed):
    screen = Screen(SolverPanel(game(turns)))
    assert blamed in screen.text
    assert "other way round" not in screen.text and "swapped" not in screen.text
    screen.press("Correct the board")
    assert screen.panel.position.solved
    assert screen.panel.position.candidates == (turns.split()[-1][:4],)


def test_swapped_names_name_their_turns():
    screen = Screen(SolverPanel(game("cold=0/2 mint=0/1 fish=0/0 bond=4/0")))
    assert "the names were swapped" in screen.text and "It changes COLD, MINT." in screen.text
    screen.press("Correct the board")
    assert screen.rows[0][:3] == ["COLD", "2", "0"] and screen.panel.position.solved
    screen.press("Used to the other names")
    assert "Bulls right place" in screen.text and "Used to" not in screen.text


def test_a_word_that_is_asked_again_comes_with_the_reason():
    screen, asked = Screen(SolverPanel()), []
    while (guess := screen.asked) not in asked:
        assert "I ask again" not in screen.text
        asked.append(guess)
        screen.reply(*naive.score(guess, "ikea", "every"))
    assert f"I asked {guess.upper()} before, as guess {asked.index(guess) + 1}." in screen.text
    # Above the question, for on a phone that ends at the foot of the screen.
    assert "I ask again" in screen.page.select_one(".cb-ask").find_previous_sibling().text


def test_data_splits_by_a_guess_that_waited_over_a_correction():
    solver = SolverPanel(game("sate=0/0 said=3/0"), strategy="simple")
    screen = Screen(solver)
    screen.press("My own guess")
    screen.submit("own", word="book")
    screen.act("reply", turn="2", cows="0", bulls="0")
    assert solver.position.candidates and screen.asked == "book"
    data = Screen(DataPanel(solver))
    assert "The next guess: BOOK" in data.text
    scores = {naive.score("book", word, "every") for word in solver.position.candidates}
    assert data.page.select("tr.chosen td")[1].get_text() == str(len(scores))


def test_the_curve_draws_none_below_one():
    screen = Screen(SolverPanel(game("sate=0/2 rein=1/2 xqzv=4/0")), width=1200)
    screen.act("seen", alone=True)
    counts = [text.get_text() for text in screen.page.select(".cb-curve .count")]
    one, none = (float(dot["cy"]) for dot in screen.page.select(".cb-curve circle")[-2:])
    assert counts[-2:] == ["1", "0"] and none > one + 10
