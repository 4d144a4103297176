"""The daily game."""

import codecs
import datetime

from cowsbulls.core.errors import RulesError
from cowsbulls.lists.builtin import word_list
from cowsbulls.lists.shipped import data_dir
from cowsbulls.play.game import Game
from cowsbulls.play.hosts import daily_secret


def daily_game(day: datetime.date | None = None, *, hard: bool = False) -> Game:
    """The daily puzzle, which is the same for everyone on one date.

    Parameters
    ----------
    day : datetime.date, optional
        By default, today.
    hard : bool
        As in `Game`.

    Examples
    --------
    >>> daily_game(datetime.date(2026, 3, 10)).guess("meal")
    Reply(cows=3, bulls=0)
    """
    day = day or datetime.date.today()
    if not isinstance(day, datetime.date) or isinstance(day, datetime.datetime):
        raise RulesError(f"The day is a datetime.date, not {day!r}.")
    text = (data_dir() / "words" / "daily-1.txt").read_text("utf-8")
    secret = daily_secret(day, codecs.decode(text, "rot13").split())
    return Game(word_list(), secret, mode="daily", day=day, hard=hard)
