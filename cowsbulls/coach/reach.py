"""Every word that a person may have thought of, and how likely each is after some replies."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cowsbulls.coach.rereading import Loader, counting_rules, read_again
from cowsbulls.core.position import Turn
from cowsbulls.core.rules import Reply, Rules
from cowsbulls.core.table import Codes, Indices, Letters, reply_row
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import unsaid_words
from cowsbulls.lists.recipe import Recipe

Weights = NDArray[np.float64]
Slips = NDArray[np.uint8]  # [rule, word]: how many replies must be wrong

# A word that needs so many slips is out of reach.
OUT = 2

# How likely each departure is, against a listed word with honest replies. They multiply.
WIDE = 0.08
REPEAT = 0.25
SLIP = 0.03
OTHER_RULE = 0.3
# Of slips, the rarest is to miss that the guess is the very word.
MISSED_WIN = 0.2


class Reach:
    """A list's secrets, its wide list, and the words of both that the rule `no` dropped.

    The arrays follow `words`, which starts with the secrets. The computer may ask an `everyday`
    word at any time, another `sayable` one only if it may be the word, and the rest never.
    """

    def __init__(self, home: WordList, whole: WordList | None) -> None:
        self.home = home
        self.counting = counting_rules(home)
        common, wide = Recipe.of(home).stock() if home.rules.repeats == "no" else ([], [])
        wide += home.accepted
        if whole is not None:
            common += whole.secrets
            wide += whole.accepted
        everyday = dict.fromkeys((*home.secrets, *common))
        self.words = (*everyday, *sorted(set(wide).difference(everyday)))
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self._numbers, self.letters = _numbered(self.words, home.rules)

        unsaid = unsaid_words()
        self.everyday = np.arange(len(self.words)) < len(everyday)
        self.sayable = self.everyday | [word not in unsaid for word in self.words]
        self.repeats = (np.diff(np.sort(self.letters), axis=1) == 0).any(axis=1)
        self.legal = ~self.repeats | (home.rules.repeats != "no")
        likely = np.where(self.everyday, 1, WIDE) * np.where(self.legal, 1, REPEAT)
        self._prior = np.outer([1, OTHER_RULE], likely)

    def codes(self, guess: str, rows: Indices | slice = slice(None)) -> Codes:
        """`[rule, word]`, by the rules in `counting`: the reply that each word gives."""
        letters = self.home.rules.fold(guess)
        played = np.array([self._numbers.get(letter, -1) for letter in letters], np.int32)
        # The two rules score a guess without a repeat alike, so one row then stands for both.
        counting = self.counting[: 1 + (len(set(played)) < len(played))]
        return np.array([reply_row(played, self.letters[rows], rule) for rule in counting])

    def slipped(self, slips: Slips, codes: Codes, reply: Reply) -> Slips:
        """`slips` after one more reply, from words that give `codes`. A false win counts two."""
        rules = self.home.rules
        wrong = (codes != rules.code(reply)) * np.uint8(OUT if reply == rules.win else 1)
        return np.asarray(np.minimum(slips + wrong, OUT))

    def weigh(self, slips: Slips, turns: Sequence[Turn]) -> Weights:
        """`[rule, word]`: how likely each is after these turns, up to a factor."""
        weights = self._prior * np.array([1, SLIP, 0]).take(slips)
        return np.asarray(weights * np.where(self.asked(turns), MISSED_WIN, 1))

    def asked(self, turns: Sequence[Turn]) -> NDArray[np.bool_]:
        asked = np.zeros(len(self.words), bool)
        asked[[self._rows[guess] for guess, _ in turns if guess in self._rows]] = True
        return asked


def _numbered(words: Sequence[str], rules: Rules) -> tuple[dict[str, int], Letters]:
    """A number for each letter, and the words in those numbers."""
    text = "".join(words)
    if text.isascii():  # a loop over the letters would take longer than a move
        numbers = {chr(point): point for point in range(128)}
        flat = np.frombuffer(text.encode("ascii"), np.uint8).astype(np.int32)
    else:
        numbers = {}
        letters = (letter for word in words for letter in rules.fold(word))
        flat = np.array([numbers.setdefault(letter, len(numbers)) for letter in letters], np.int32)
    return numbers, flat.reshape(len(words), -1)


def reach_of(words: WordList, wider: Loader | None = None) -> Reach:
    whole = read_again(words, counting_rules(words)[0], wider)
    # Lists are equal when their secrets are, and more than the secrets matters here.
    rest = words.name, words.rules, words.accepted, tuple(words.dropped), whole and whole.accepted
    return _reach(words, whole, (rest, words.weights_key))


@lru_cache(maxsize=4)
def _reach(words: WordList, whole: WordList | None, _rest: object) -> Reach:
    return Reach(words, whole)
