"""Checking the replies of a game against one word, letter by letter."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from cowsbulls.coach.rereading import Loader, other_rule, under_rule, until_win
from cowsbulls.core.letters import spell
from cowsbulls.core.position import Position, Turn, check_position
from cowsbulls.core.rules import Repeats, Reply, score

Mark = Literal["cow", "bull", "miss"]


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
    repeats a letter under `no`. `repeats` is the rule it was judged by. `position` is the game
    with the right replies, up to a win, on a list that holds the word.
    """

    word: str
    listed: bool
    accepted: bool
    legal: bool
    repeats: Repeats
    slips: tuple[Slip, ...]
    position: Position


def check_word(position: Position, word: str, *, wider: Loader | None = None) -> WordCheck:
    """Check every reply against the word, which need not be listed. `wider` is as in `repairs`."""
    check_position(position)
    words, rules = position.words, position.rules
    word = replace(rules, repeats="every").check_word(word)
    legal = rules.repeats != "no" or len(set(spell(word))) == rules.length
    home = (words if legal else under_rule(words, other_rule(words), wider)).with_secrets(word)
    repeats = home.rules.repeats
    right = [Turn(guess, score(guess, word, repeats)) for guess, _ in position.turns]
    return WordCheck(
        word=word,
        listed=word in words,
        accepted=word in words.accepted,
        legal=legal,
        repeats=repeats,
        slips=_slips(position, word, repeats),
        position=Position.replay(home, until_win(home, right)),
    )


def why_not(position: Position, word: str) -> Slip | None:
    """The first turn that rules the word out; None if it fits them all, listed or not."""
    check_position(position)
    slips = _slips(position, position.words.check_word(word), position.rules.repeats)
    return slips[0] if slips else None


def marks(guess: str, secret: str, repeats: Repeats) -> tuple[Mark, ...]:
    """What each letter of the guess earns. Under `once`, the leftmost of equal letters counts."""
    pairs = list(zip(spell(guess), spell(secret), strict=True))
    unused = Counter(held for played, held in pairs if played != held or repeats != "once")
    earned: list[Mark] = []
    for played, held in pairs:
        if played == held:
            earned.append("cow")
        elif unused[played]:
            earned.append("bull")
            if repeats == "once":
                unused[played] -= 1
        else:
            earned.append("miss")
    return tuple(earned)


def _slips(position: Position, word: str, repeats: Repeats) -> tuple[Slip, ...]:
    return tuple(
        Slip(turn, guess, given, right, marks(guess, word, repeats))
        for turn, (guess, given) in enumerate(position.turns, 1)
        if (right := score(guess, word, repeats)) != given
    )
