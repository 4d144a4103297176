"""The daily game."""

import codecs
import datetime

from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import score
from cowsbulls.lists.builtin import word_list
from cowsbulls.lists.shipped import data_dir
from cowsbulls.play.game import Game
from cowsbulls.play.hosts import daily_secret
from cowsbulls.play.stats import Stats


def daily_game(day: datetime.date | None = None) -> Game:
    """The puzzle of a date; by default, today's."""
    day = day or datetime.date.today()
    if not isinstance(day, datetime.date) or isinstance(day, datetime.datetime):
        raise RulesError(f"The day is a datetime.date, not {day!r}.")
    text = (data_dir() / "words" / "daily-1.txt").read_text("utf-8")
    secret = daily_secret(day, codecs.decode(text, "rot13").split())
    return Game(word_list(), secret, mode="daily", day=day)


def remembered_daily(day: datetime.date, stats: Stats) -> Game:
    """The puzzle of a date, as it ended if it has been played."""
    game = daily_game(day)
    if result := stats.daily(day):
        turns = [(guess, score(guess, game.secret)) for guess in result.played]
        game.position = Position.replay(game.position.words, turns)
        game.id, game.hints = result.id, list(result.hints)
        game.give_up()
    return game
