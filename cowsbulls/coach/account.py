"""The one account of a game: the words left after each turn, also once no listed word fits."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from cowsbulls.coach.reach import Reach, reach_of
from cowsbulls.coach.rereading import Loader
from cowsbulls.core.position import Position, Turn, check_position
from cowsbulls.core.rules import Repeats
from cowsbulls.core.words import MAX_WORDS, WordList


@dataclass(frozen=True, repr=False)
class Account(Position):
    """A game in which no listed word has fitted since the turn `widened_at` (from 1).

    The candidates are the words within reach that the computer may say, and `unsayable` counts
    the others. `words` holds the candidates, under the likelier way of counting repeats.
    `played` is the same game on its own list.
    """

    played: Position
    widened_at: int
    unsayable: int
    reach: Reach = field(compare=False)

    def after(self, guess: str, cows: int | tuple[int, int], bulls: int | None = None) -> "Account":
        return _widened(self.reach, self.played.after(guess, cows, bulls).turns)

    def history(self) -> list[Position]:
        plain = self.played.history()[: self.widened_at]
        counts = range(self.widened_at, len(self.turns) + 1)
        return [*plain, *(_widened(self.reach, self.turns[:count]) for count in counts)]


def account(position: Position, *, wider: Loader | None = None) -> Position:
    """The game as the Solver counts it: the position itself while some listed word fits.

    After that the search is wider. The candidates are the words that fit all replies but at most
    one, among them those that are only on the wide list and those that repeat a letter. The
    result then has `widened_at`, the turn (from 1) where that began, and `unsayable`, the number
    of further words that fit but that the computer never says. The tables and plots take it as
    they take any position.

    `position` is the game so far, and `wider` is as in `repairs`.

    >>> import cowsbulls as cb
    >>> words = cb.WordList(["bond", "cold", "fish"], accepted=["bold"])
    >>> game = cb.account(cb.start(words).after("cold", 3, 0).after("bond", 3, 0))
    >>> game.candidates, game.widened_at
    (('bold',), 1)
    """
    played = as_played(position)
    return played if len(played.indices) else _widened(reach_for(position, wider), played.turns)


def reach_for(position: Position, wider: Loader | None = None) -> Reach:
    """The reach of a game. An account keeps its own, unless it is given another `wider`."""
    if isinstance(position, Account) and wider is None:
        return position.reach
    return reach_of(as_played(position).words, wider)


def as_played(position: Position) -> Position:
    """The game on its own list, whether it is given as that or as its account."""
    check_position(position)
    return position.played if isinstance(position, Account) else position


@lru_cache(maxsize=32)
def _widened(reach: Reach, turns: tuple[Turn, ...]) -> Account:
    played, widened_at = Position.replay(reach.home), 1
    for turn in turns:
        played = played.with_turn(turn)
        widened_at += len(played.indices) > 0
    weights = reach.weigh(turns)
    fits = weights.any(axis=0)
    left = [reach.words[row] for row in np.flatnonzero(fits & reach.sayable)]
    rule = reach.counting[weights.sum(axis=1).argmax()]
    # One list serves the rest of the game, unless it had no room for every word.
    words = _list(reach, turns[:widened_at], rule)
    if len(words) == MAX_WORDS:
        words = _list(reach, turns, rule)
    rows = np.array(sorted(words.index(word) for word in left if word in words), np.intp)
    return Account(words, turns, rows, played, widened_at, int(fits.sum()) - len(left), reach)


@lru_cache(maxsize=2)
def _list(reach: Reach, turns: tuple[Turn, ...], rule: Repeats) -> WordList:
    """The words that the computer may ask from here on; if too many, the likeliest."""
    weights = reach.weigh(turns).sum(axis=0) * reach.sayable
    rows = np.flatnonzero(reach.everyday | (weights > 0))
    rows = rows[np.argsort(-weights[rows], kind="stable")[:MAX_WORDS]]
    rules = replace(reach.home.rules, repeats=rule)
    return WordList([reach.words[row] for row in rows], rules, name=reach.home.name)
