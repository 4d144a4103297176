"""What the Solver's secret can still be, also once no listed word fits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from cowsbulls.coach.reach import OUT, Reach, Slips, Weights, reach_of
from cowsbulls.coach.rereading import Loader, check_wider
from cowsbulls.core.position import Partition, Position, Turn, check_position, rules_for
from cowsbulls.core.rules import Repeats, Reply
from cowsbulls.core.split import Split
from cowsbulls.core.table import Codes, Indices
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
    slips: Slips = field(compare=False)

    @property
    def weights(self) -> Weights:
        """`[rule, word of the reach]`: how likely each candidate is, up to a factor."""
        return self.reach.weigh(self.slips, self.turns) * self.reach.sayable

    def after(
        self,
        guess: str,
        cows: int | tuple[int, int],
        bulls: int | None = None,
        *,
        any_repeats: bool = True,
    ) -> Position:
        return _history(self.reach, self.played.after(guess, cows, bulls).turns)[-1]

    def history(self) -> list[Position]:
        return list(_history(self.reach, self.turns))

    def partition(self, guess: str) -> dict[Reply, tuple[str, ...]]:
        """The candidates after each reply. They overlap, since the reply may be the wrong one."""
        rows, word = self._rows(), self.words.check_word(guess)
        parts = self._parts(word, rows, self.reach.codes(word, rows))
        named = {reply: sorted(self.reach.words[row] for row in parts[reply]) for reply in parts}
        return Partition((reply, tuple(words)) for reply, words in named.items() if words)

    def split(self, guesses: Sequence[str]) -> Split:
        rules, rows = self.rules, self._rows()
        giving, left = np.zeros((2, len(guesses), rules.win_code + 1), np.int64)
        # Each word answers by the rule that needs fewer slips of it.
        other_rule = self.slips[1, rows] < self.slips[0, rows]
        for number, guess in enumerate(guesses):
            codes = self.reach.codes(guess, rows)
            given = np.where(other_rule, codes[-1], codes[0])
            giving[number] = np.bincount(given, minlength=rules.win_code + 1)
            for reply, part in self._parts(guess, rows, codes).items():
                left[number, rules.code(reply)] = len(part)
        return Split(giving, left)

    def _rows(self) -> Indices:
        return np.flatnonzero((self.slips < OUT).any(axis=0) & self.reach.sayable)

    def _parts(self, guess: str, rows: Indices, codes: Codes) -> dict[Reply, Indices]:
        """The rows of the reach that each reply would leave, as many as one list can hold."""
        reach, slips = self.reach, self.slips[:, rows]
        return {
            reply: rows[(reach.slipped(slips, codes, reply) < OUT).any(axis=0)][:MAX_WORDS]
            for reply in rules_for(self.played.rules, guess).replies
        }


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
    check_wider(wider)
    played = as_played(position)
    # An account keeps its own reach, unless it is given another `wider`.
    if len(played.indices) or (isinstance(position, Account) and wider is None):
        return position
    return _history(reach_of(played.words, wider), played.turns)[-1]


def as_played(position: Position) -> Position:
    """The game on its own list, whether it is given as that or as its account."""
    check_position(position)
    return position.played if isinstance(position, Account) else position


@lru_cache(maxsize=4)
def _history(reach: Reach, turns: tuple[Turn, ...]) -> tuple[Position, ...]:
    """The account at the start and after each turn."""
    played = Position.replay(reach.home)
    history, widened_at = [played], 0
    slips = np.zeros((len(reach.counting), len(reach.words)), np.uint8)
    for number, turn in enumerate(turns, 1):
        played = played.with_turn(turn)
        slips = reach.slipped(slips, reach.codes(turn.guess), turn.reply)
        if len(played.indices):
            history.append(played)
            continue
        weights = reach.weigh(slips, played.turns)
        fits = weights.any(axis=0)
        left = np.flatnonzero(fits & reach.sayable)
        # One list serves the rest of the game, unless it had no room for every word.
        if not widened_at or len(history[-1].words) == MAX_WORDS:
            askable = _askable(reach, weights)
        widened_at = widened_at or number
        words = _list(askable, reach.counting[weights.sum(axis=1).argmax()], reach)
        named = (reach.words[row] for row in left)
        rows = np.array(sorted(words.index(word) for word in named if word in words), np.intp)
        unsayable = int(fits.sum()) - len(left)
        history.append(
            Account(words, played.turns, rows, played, widened_at, unsayable, reach, slips)
        )
    return tuple(history)


def _askable(reach: Reach, weights: Weights) -> frozenset[str]:
    """The words that the computer may ask from here on; if too many, the likeliest."""
    chances = weights.sum(axis=0) * reach.sayable
    rows = np.flatnonzero(reach.everyday | (chances > 0))
    rows = rows[np.argsort(-chances[rows], kind="stable")[:MAX_WORDS]]
    return frozenset(reach.words[row] for row in rows)


@lru_cache(maxsize=4)
def _list(askable: frozenset[str], rule: Repeats, reach: Reach) -> WordList:
    return WordList(askable, replace(reach.home.rules, repeats=rule), name=reach.home.name)
