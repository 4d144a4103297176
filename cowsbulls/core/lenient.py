"""Turns that go beyond the list's rule on repeats, even while some listed word still fits."""

from collections.abc import Iterable

from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position, Turn, rules_for
from cowsbulls.core.words import WordList


def check_any(words: WordList, text: str) -> str:
    """`words.check_word`, but the word may repeat a letter."""
    return words.check_word(text, any_repeats=True)


def after_any(position: Position, guess: str, cows: int, bulls: int) -> Position:
    """`position.after`, but the guess may repeat a letter, counted by either rule."""
    words = position.words
    if position.solved:
        raise IllegalGuess(f"The game ended with {words.capitals(position.turns[-1].guess)}.")
    guess = check_any(words, guess)
    reply = rules_for(words.rules, guess).check_reply(cows, bulls)
    return position.with_turn(Turn(guess, reply))


def replay_any(words: WordList, turns: Iterable[tuple[str, tuple[int, int]]] = ()) -> Position:
    """`Position.replay`, by `after_any`."""
    position = Position.replay(words)
    for guess, reply in turns:
        position = after_any(position, guess, *reply)
    return position
