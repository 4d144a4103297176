"""Turns that go beyond the list's rule on repeats, as they do once the Solver looks further."""

from collections.abc import Iterable
from dataclasses import replace

from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList


def check_any(words: WordList, text: str) -> str:
    """`words.check_word`, but the word may repeat a letter."""
    return words.check_word(text, any_repeats=True)


def rules_for(rules: Rules, guess: str) -> Rules:
    """The rules whose `replies` a person may give to a guess, however they count its repeats."""
    repeats = len(set(rules.fold(guess))) < rules.length
    return replace(rules, repeats="every") if repeats else rules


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
