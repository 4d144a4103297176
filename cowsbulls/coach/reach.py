"""Every word that a person may have thought of, and how likely each is after some replies."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cowsbulls.coach.rereading import Loader, counting_rules
from cowsbulls.core.letters import spell
from cowsbulls.core.position import Turn
from cowsbulls.core.table import Letters, reply_row
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import unsaid_words, words_with_repeats

Weights = NDArray[np.float64]

# How likely each departure is, against a listed word with honest replies. They multiply.
WIDE = 0.05
REPEAT = 0.5
SLIP = 0.03
OTHER_RULE = 0.3


class Reach:
    """A list's secrets, its wide list, and the words of both that the rule `no` dropped.

    The arrays follow `words`, which starts with the secrets. The computer may ask an `everyday`
    word at any time, another `sayable` one only if it may be the word, and the rest never.
    """

    def __init__(self, home: WordList, whole: WordList | None) -> None:
        self.home = home
        self.counting = counting_rules(home)
        common, wide = words_with_repeats(home)
        if whole is not None:
            common, wide = (*common, *whole.secrets), (*wide, *whole.accepted)
        everyday = dict.fromkeys((*home.secrets, *common))
        self.words = (*everyday, *sorted(home.accepted.union(wide).difference(everyday)))
        self._numbers: dict[str, int] = {}
        number = self._numbers.setdefault
        flat = [number(letter, len(self._numbers)) for word in self.words for letter in spell(word)]
        self.letters: Letters = np.array(flat, np.int32).reshape(len(self.words), -1)

        unsaid = unsaid_words()
        self.everyday = np.arange(len(self.words)) < len(everyday)
        self.sayable = self.everyday | [word not in unsaid for word in self.words]
        repeats = (np.diff(np.sort(self.letters), axis=1) == 0).any(axis=1)
        self.legal = ~repeats | (home.rules.repeats != "no")
        likely = np.where(self.everyday, 1, WIDE) * np.where(self.legal, 1, REPEAT)
        self._prior = np.outer([1, OTHER_RULE], likely)

    def weigh(self, turns: Sequence[Turn]) -> Weights:
        """`[rule, word]`, by the rules in `counting`: 0 where two replies or a win are wrong."""
        rules = self.home.rules
        slips = np.zeros(self._prior.shape, np.intp)
        for guess, reply in turns:
            played = np.array([self._numbers.get(letter, -1) for letter in spell(guess)], np.int32)
            codes = np.array([reply_row(played, self.letters, rule) for rule in self.counting])
            slips += (codes != rules.code(reply)) * (2 if reply == rules.win else 1)
        return np.asarray(self._prior * np.array([1, SLIP, 0]).take(slips, mode="clip"))


def reach_of(words: WordList, wider: Loader | None = None) -> Reach:
    whole = wider(counting_rules(words)[0]) if wider and words.rules.repeats == "no" else None
    # Lists are equal when their secrets are, and more than the secrets matters here.
    return _reach(words, whole, (words.name, words.rules, words.accepted, whole and whole.accepted))


@lru_cache(maxsize=2)
def _reach(words: WordList, whole: WordList | None, _rest: object) -> Reach:
    return Reach(words, whole)
