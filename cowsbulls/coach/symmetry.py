"""Guesses that differ only by a renaming of symbols and places."""

import itertools
import math
from collections.abc import Iterator, Sequence

from cowsbulls.core.position import Position

# Longer codes have too many orders of their places to try; their symbols are still renamed.
_LONGEST_SHUFFLED = 6


def first_twin(position: Position, guess: str) -> str:
    """The first guess in list order that is the same move as this one.

    Only a list that holds every code has twins: 0123 and 9876 are the same opener, unless
    the candidates differ in weight.
    """
    rules, symbols = position.rules, position.words.alphabet
    every_code = (
        math.perm(len(symbols), rules.length)
        if rules.repeats == "no"
        else len(symbols) ** rules.length
    )
    played = [rules.fold(turn.guess) for turn in position.turns]
    letters = rules.fold(guess)
    if len(position.words) != every_code or not set(letters).union(*played) <= set(symbols):
        return guess
    if position.chances is not None:
        return guess
    return min(_twins(letters, played, symbols))


def _twins(
    guess: Sequence[str], played: Sequence[Sequence[str]], symbols: Sequence[str]
) -> Iterator[str]:
    """One twin for each order of the places that, with a renaming, keeps the played guesses."""
    places = range(len(guess))
    used = set[str]().union(*played)
    for order in itertools.permutations(places) if len(guess) <= _LONGEST_SHUFFLED else [places]:
        pairs = {(word[order[place]], word[place]) for word in played for place in places}
        if len(pairs) == len(used):
            rename = dict(pairs)
            unused = (symbol for symbol in symbols if symbol not in used)
            for place in order:
                if guess[place] not in rename:
                    rename[guess[place]] = next(unused)
            yield "".join(rename[guess[place]] for place in order)
