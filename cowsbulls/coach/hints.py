"""Hints. They come from the candidates alone, so they tell only what the replies already imply."""

from collections.abc import Collection, Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.coach.outlook import quick_guess
from cowsbulls.core.errors import RulesError
from cowsbulls.core.letters import normalise
from cowsbulls.core.position import Position, check_position
from cowsbulls.core.table import Letters
from cowsbulls.play.game import HINT_KINDS, Game, HintKind


class LetterHint(NamedTuple):
    """A letter that is in every candidate (`present`), or in none."""

    letter: str
    present: bool


def letter_hint(position: Position, known: Collection[str] = ()) -> LetterHint | None:
    """The certain letter that rules out most of the list; None if no new one is certain.

    The hint has a `letter`, and whether it is `present` in every candidate of `position` or in
    none. Letters in `known`, and those that one reply settles at a glance, are not new.

    >>> import cowsbulls as cb
    >>> words = cb.WordList(["bond", "cold", "fish", "mint"])
    >>> cb.letter_hint(cb.start(words).after("sate", 0, 0), known="d")
    LetterHint(letter='i', present=False)
    """
    check_position(position)
    position.require_candidates()
    if not isinstance(known, Collection) or not all(isinstance(item, str) for item in known):
        raise RulesError(f"The known letters are text, as in 'ae', not {known!r}.")
    words = position.words
    in_list = _words_holding(words.letters, len(words.alphabet))
    in_candidates = _words_holding(words.letters[position.indices], len(words.alphabet))
    present = in_candidates == len(position.indices)
    ruled_out = np.where(present, len(words) - in_list, in_list)
    old = _obvious(position).union(*(words.rules.fold(normalise(k, words.turkish)) for k in known))
    certain = np.flatnonzero(present | (in_candidates == 0))
    new = [number for number in certain if words.alphabet[number] not in old]
    if not new:
        return None
    pick = max(new, key=lambda number: ruled_out[number])
    return LetterHint(words.alphabet[pick], bool(present[pick]))


def guess_hint(position: Position) -> str:
    """A good next guess in `position`, at once: it needs no search.

    >>> import cowsbulls as cb
    >>> cb.guess_hint(cb.start().after("sate", 0, 2).after("rein", 1, 2))
    'near'
    """
    check_position(position)
    position.require_candidates()
    return quick_guess(position.words, position.indices)


def polite_hint(position: Position, unsaid: Container[str], *, hard: bool = False) -> str | None:
    """`guess_hint`, but none of the words `unsaid`; None if only they fit.

    With `hard`, it fits every reply so far.
    """
    rows = position.indices[[word not in unsaid for word in position.candidates]]
    return quick_guess(position.words, rows, unsaid, hard=hard) if len(rows) else None


def next_hint(game: Game) -> tuple[HintKind | None, str]:
    """Each turn offers the count, then a letter, then a guess, whose text is left to work out."""
    given = {hint.kind for hint in game.hints if hint.turns == len(game.position.turns)}
    given |= set(HINT_KINDS).difference(game.hints_allowed)
    if "count" not in given:
        return "count", str(len(game.account.indices))
    known = [hint.text for hint in game.hints if hint.kind in ("in", "out")]
    if not given & {"in", "out"} and (hint := letter_hint(game.account, known)):
        return "in" if hint.present else "out", hint.letter
    return None if "guess" in given else "guess", ""


def _words_holding(words: Letters, alphabet: int) -> NDArray[np.intp]:
    """For each letter of the alphabet, how many words have it."""
    letters = np.sort(words, axis=1)
    first = np.diff(letters, axis=1, prepend=-1) != 0
    return np.bincount(letters[first], minlength=alphabet)


def _obvious(position: Position) -> set[str]:
    rules = position.rules
    settled: set[str] = set()
    for guess, reply in position.turns:
        letters = set(rules.fold(guess))
        if sum(reply) in (0, rules.length):
            settled |= letters
        if sum(reply) == rules.length and (rules.repeats == "once" or len(letters) == rules.length):
            # The word is made of these letters, so every other one is out.
            settled.update(position.words.alphabet)
    return settled
