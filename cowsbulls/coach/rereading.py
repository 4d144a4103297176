"""Reading the same game again: with other replies, or on the same list under another rule."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position, Turn, rules_for
from cowsbulls.core.rules import Repeats, Reply
from cowsbulls.core.words import MAX_WORDS, WordList, as_word_list
from cowsbulls.lists.builtin import CODE_GAMES

# Reads a user's list again under another rule; None if it cannot.
Loader = Callable[[Repeats], WordList | None]


def misfits(words: WordList, turns: Sequence[Turn]) -> NDArray[np.bool_]:
    """`[turn, secret]`: whether the secret would have given another reply."""
    rows = [words.replies(guess) != words.rules.code(reply) for guess, reply in turns]
    return np.array(rows, bool).reshape(len(turns), len(words))


def until_win(words: WordList, turns: Sequence[Turn]) -> tuple[Turn, ...]:
    wins = (count for count, turn in enumerate(turns, 1) if turn.reply == words.rules.win)
    return tuple(turns[: next(wins, None)])


def reread(words: WordList, turns: Sequence[Turn]) -> Position | None:
    """The game up to its first win, or None if no word fits every turn, later ones included."""
    if any(reply not in rules_for(words.rules, guess).replies for guess, reply in turns):
        return None
    fitting = np.flatnonzero(~misfits(words, turns).any(axis=0))
    return Position(words, until_win(words, turns), fitting) if len(fitting) else None


def other_rule(words: WordList) -> Repeats:
    """The rule to try when the one in force fails.

    Under `no` a guess repeats no letter, and `once` and `every` score such a guess alike. The
    choice matters only for the turns to come, so it follows the game's custom.
    """
    if words.rules.repeats != "no":
        return "once" if words.rules.repeats == "every" else "every"
    game = CODE_GAMES.get(words.name) if words.rules.alphabet else None
    return game.usual_repeats if game and game.usual_repeats != "no" else "every"


def counting_rules(words: WordList) -> tuple[Repeats, Repeats]:
    """The two ways to count a repeated letter, this game's usual one first."""
    usual = other_rule(words) if words.rules.repeats == "no" else words.rules.repeats
    return usual, "once" if usual == "every" else "every"


def swap(turns: Sequence[Turn]) -> list[Turn]:
    return [Turn(guess, Reply(bulls, cows)) for guess, (cows, bulls) in turns]


def check_wider(wider: object) -> None:
    if wider is not None and not callable(wider):
        raise RulesError(f"wider is a function from a rule to a list, not {type(wider).__name__}.")


def read_again(words: WordList, repeats: Repeats, wider: Loader | None) -> WordList | None:
    """What `wider` gives for a list that has lost words to the rule `no`."""
    whole = wider(repeats) if wider and words.rules.repeats == "no" else None
    if whole is not None and as_word_list(whole).rules.length != words.rules.length:
        raise RulesError(f"wider must give words of length {words.rules.length}.", rule="length")
    return whole


def whole_list(words: WordList, repeats: Repeats, wider: Loader | None) -> WordList:
    """The caller's wider list with these secrets too, or else this list."""
    whole = read_again(words, repeats, wider)
    return (whole and with_room_for(whole, words.secrets)) or words


def with_room_for(words: WordList, more: Iterable[str]) -> WordList | None:
    """The list with more secrets, or None if it would grow past the limit."""
    new = [word for word in more if word not in words]
    return words.with_secrets(*new) if len(words) + len(new) <= MAX_WORDS else None
