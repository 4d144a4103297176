"""Every kind of game, played at random: all that counts the words left gives one answer."""

import io
import random
import re

import pandas as pd
import pytest

import cowsbulls as cb
from cowsbulls.lists.builtin import unsaid_words
from tests import naive
from tests.ui.screen import Visit

WORDS = cb.word_list()


@pytest.fixture(autouse=True)
def no_charts(monkeypatch):
    """Drawing would take most of the time. A test below reads the bars themselves."""
    monkeypatch.setattr("cowsbulls.analysis.plots.style.render", lambda *_, **__: b"<svg/>")


def number(text):
    return int(text.replace(",", ""))


def table(data, name):
    rows = data.page.select(f'table[aria-label="{name}"] tbody tr')
    return [[cell.get_text().strip() for cell in row(["th", "td"])] for row in rows]


def downloaded(data, label):
    data.press(label)
    return pd.read_csv(io.BytesIO(data.download[1]), keep_default_na=False)


def board_after(position, guess, reply):
    return len(cb.account(position.after(guess, reply)).candidates)


def test_the_bars_are_what_the_board_then_shows():
    turns = ("pats", 0, 0), ("lode", 1, 0), ("corm", 1, 0), ("bong", 2, 0), ("honk", 2, 0)
    position = cb.start()
    for turn in turns:
        position = position.after(*turn)
    split = cb.split_table(cb.account(position), "buoy").set_index(["cows", "bulls"]).words
    assert split[2, 0] == board_after(position, "buoy", (2, 0)) == 5
    ax = cb.plot_split(cb.account(position), "buoy")
    assert [bar.get_width() for bar in ax.patches] == split.tolist()
    assert "overlap" in ax.get_xlabel()
    assert "overlap" not in cb.plot_split(cb.start(), "buoy").get_xlabel()


@pytest.mark.parametrize("seed", range(6))
def test_the_solver_agrees_with_its_data(seed):
    rng = random.Random(seed)
    pools = (
        WORDS.secrets,
        sorted(WORDS.accepted.difference(WORDS, unsaid_words())),
        ["book", "tree"],
    )
    secret, slip = rng.choice(pools[seed % 3]), rng.randrange(3) if seed % 2 == 0 else None
    visit = Visit()
    panel = visit.app.solver
    panel.strategy = "entropy"
    looked_further = False
    while not panel.position.solved:
        guess, position = visit.tab("Solver").asked, panel.position
        account = cb.account(position)
        looked_further |= account is not position
        split = cb.split_table(account, guess)
        left = {(row.cows, row.bulls): row.words for row in split.itertuples()}
        assert left == {reply: board_after(position, guess, reply) for reply in left}

        data = visit.tab("Data")
        word, _, parts, largest, mean, _ = table(data, "Guesses compared")[0]
        assert (word.lower(), int(parts), number(largest)) == (guess, len(left), max(left.values()))
        if len(set(guess)) == 4:  # otherwise each word answers by its own way of counting
            each = [left[naive.score(guess, word, "once")] for word in account.candidates]
            assert mean == f"{sum(each) / len(each):,.1f}"
        assert ("parts can overlap" in data.text) == (account is not position)

        reply = naive.score(guess, secret, "every")
        if len(position.turns) == slip and guess != secret:
            reply = rng.choice([other for other in left if other not in (reply, (4, 0))])
        solver = visit.tab("Solver")
        solver.reply(*reply)
        board = [number(cell.get_text()) for cell in solver.page.select("td.left")]
        assert board[-1] == left.get(reply, board[-1]) > 0
        data = visit.tab("Data")
        assert [number(row[4]) for row in table(data, "Turn by turn")] == board
        assert downloaded(data, "Download CSV").after.tolist() == board
    assert panel.position.turns[-1].guess == secret
    assert looked_further == (slip is not None or secret not in WORDS)


def opened(mode, rng):
    if mode == "challenge":
        rare = sorted(WORDS.accepted.difference(WORDS, unsaid_words()))
        return Visit(link=cb.challenge_code(WORDS, rng.choice(rare)))
    visit = Visit(today=f"2026-03-{rng.randint(10, 28)}")
    if mode == "random":
        visit.visitor.game.secret = rng.choice(WORDS.familiar)
    else:
        visit.tab("Game").act("new", mode=mode)
    return visit


def take_hints(game):
    """The count and the guess that this turn's hints give."""
    while "Try " not in (text := "".join(now.text for now in game.page.select(".cb-hints b"))):
        game.press("Hint")
    return number(re.search(r"([\d,]+) words? fit", text)[1]), re.search(r"Try (\w+)", text)[1]


def reviewed(game):
    """For each guess: the words before it, and its skill."""
    game.press("Review")
    return [
        (number(re.search(r"([\d,]+) →", row.get_text())[1]), int(row.b.get_text()))
        for row in game.page.select(".cb-rated")
    ]


@pytest.mark.parametrize("mode", ["random", "daily", "challenge", "evil"])
def test_a_game_agrees_with_its_hints_data_and_review(mode):
    rng = random.Random(mode)
    visit = opened(mode, rng)
    pool = WORDS.accepted if mode == "challenge" else WORDS.secrets
    fitting, told = sorted(pool), []
    while not visit.app.game.over:
        game = visit.tab("Game")
        count, hint = take_hints(game)
        assert count == len(fitting)
        told.append(count)

        if game.rows:
            game.press("Why not")
            for word in rng.choice(fitting), rng.choice(WORDS.secrets):
                game.submit("why_not", word=word)
                assert ("Nothing rules out" in game.text) == (word in fitting)
            game.press("Back to the keys")

        data = visit.tab("Data")
        data.act("list")
        said = downloaded(data, "Download the candidates").candidate.tolist()
        assert said == [word for word in fitting if word not in unsaid_words()]
        assert f"And {count - len(said)} word" in data.text or len(said) == count

        visit.tab("Game").play(hint)
        guess, reply = visit.app.game.position.turns[-1]
        fitting = [word for word in fitting if naive.score(guess, word, "no") == reply]

    assert [number(row[3]) for row in table(visit.tab("Data"), "Turn by turn")] == told
    before, skills = zip(*reviewed(visit.tab("Game")), strict=True)
    assert list(before) == told
    assert min(skills) >= 80


def test_a_challenge_is_reviewed_on_what_its_hints_told():
    game = Visit(link=cb.challenge_code(WORDS, "fish")).tab("Game")
    game.play("sate", "loin", "fist")
    assert take_hints(game) == (4, "CASH")
    game.play("cash", "fish")
    assert reviewed(game)[3] == (4, 100)


def test_evil_is_reviewed_against_evil():
    game = opened("evil", random.Random(0)).tab("Game")
    game.play("sate")
    game.give_up()
    game.press("Review")
    assert "Against it, Best needs 6: PATS, " in game.text
    assert "Luck" not in game.text
