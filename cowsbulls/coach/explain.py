"""Checking the replies of a game against one word, letter by letter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cowsbulls.coach.account import as_played
from cowsbulls.coach.rereading import (
    Loader,
    check_wider,
    counting_rules,
    swap,
    until_win,
    whole_list,
)
from cowsbulls.core.position import Position, Turn, check_position
from cowsbulls.core.rules import Repeats, Reply, Rules
from cowsbulls.lists.recipe import under

Mark = Literal["cow", "bull", "miss"]
Cause = Literal["swapped", "repeats"]


@dataclass(frozen=True)
class Slip:
    """A turn (from 1) whose reply was `given` where the word gives `right`.

    `marks` has one mark for each letter of the guess.
    """

    turn: int
    guess: str
    given: Reply
    right: Reply
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class WordCheck:
    """How a word that a person names stands with the list, the rules and the replies.

    It is `listed` if it is a secret, `accepted` if a person may guess it, and not `legal` if it
    repeats a letter under `no`. `slips` are all the replies that differ from the game's own.

    `cause` is a habit that explains them, or all but one: the names were `swapped`, or `repeats`
    were counted by the other rule. `unexplained` are the slips left to blame: all of them when
    there is no cause. `repeats` is the rule that those were judged by.

    `position` is the game with the right replies, up to a win, on a list that holds the word.
    """

    word: str
    listed: bool
    accepted: bool
    legal: bool
    repeats: Repeats
    slips: tuple[Slip, ...]
    position: Position
    cause: Cause | None
    unexplained: tuple[Slip, ...]


def check_word(position: Position, word: str, *, wider: Loader | None = None) -> WordCheck:
    """Check every reply against the word, and name what went wrong.

    `position` is the game, won or not. `word` need not be listed, and may repeat a letter.
    `wider` is as in `repairs`. The result has `listed`, `accepted`, `legal`, the wrong replies as
    `slips`, a `cause` (`swapped`, `repeats` or None), the slips that it leaves `unexplained`, and
    the mended game as `position`.

    >>> import cowsbulls as cb
    >>> check = cb.check_word(cb.start().after("cold", 0, 2).after("mint", 0, 1), "bond")
    >>> check.cause, len(check.slips), check.unexplained, check.position.describe()
    ('swapped', 2, (), 'cold=2/0 mint=1/0')
    """
    check_wider(wider)
    position = as_played(position)
    words, turns = position.words, position.turns
    word = words.check_word(word, any_repeats=True)
    legal = words.rules.allows(word)
    usual, other = (replace(words.rules, repeats=rule) for rule in counting_rules(words))
    slips = _slips(turns, word, usual)
    # A win on the word itself means the same under either pair of names.
    won = position.solved and turns[-1].guess == word
    readings: dict[Cause | None, tuple[Slip, ...]] = {
        None: slips,
        "repeats": _slips(turns, word, other),
    }
    # One reply the wrong way round is likelier a slip than a habit.
    if len(slips) > 1:
        readings["swapped"] = _slips(swap(turns[:-1] if won else turns), word, usual)
    cause = min(readings, key=lambda cause: min(len(readings[cause]), 2))
    rule = (other if cause == "repeats" else usual).repeats
    keep = rule == words.rules.repeats or (legal and words.rules.repeats == "no")
    home = (words if keep else under(whole_list(words, rule, wider), rule)).with_secrets(word)
    right = [Turn(guess, home.rules.score(guess, word)) for guess, _ in turns]
    return WordCheck(
        word=word,
        listed=word in words,
        accepted=word in words.accepted,
        legal=legal,
        repeats=rule if cause == "repeats" else home.rules.repeats,
        slips=slips,
        position=Position.replay(home, until_win(home, right)),
        cause=cause,
        unexplained=readings[cause],
    )


def why_not(position: Position, word: str) -> Slip | None:
    """The first turn that rules the word out; None if it fits them all.

    `position` is the game so far, and `word` is any that obeys its rules, listed or not. The result
    has `turn`, `guess`, the reply `given`, the reply that would be `right`, and `marks`.

    >>> import cowsbulls as cb
    >>> position = cb.start().after("cold", 2, 0)
    >>> cb.why_not(position, "card"), cb.why_not(position, "fish").right
    (None, Reply(cows=0, bulls=0))
    """
    check_position(position)
    slips = _slips(position.turns, position.words.check_word(word), position.rules)
    return slips[0] if slips else None


def marks(guess: str, secret: str, rules: Rules) -> tuple[Mark, ...]:
    """What each letter of the guess earns. Under `once`, the leftmost of equal letters counts."""
    pairs = list(zip(rules.fold(guess), rules.fold(secret), strict=True))
    once = rules.repeats == "once"
    unused = Counter(held for played, held in pairs if played != held or not once)
    earned: list[Mark] = []
    for played, held in pairs:
        if played == held:
            earned.append("cow")
        elif unused[played]:
            earned.append("bull")
            if once:
                unused[played] -= 1
        else:
            earned.append("miss")
    return tuple(earned)


def _slips(turns: Sequence[Turn], word: str, rules: Rules) -> tuple[Slip, ...]:
    return tuple(
        Slip(turn, guess, given, right, marks(guess, word, rules))
        for turn, (guess, given) in enumerate(turns, 1)
        if (right := rules.score(guess, word)) != given
    )
