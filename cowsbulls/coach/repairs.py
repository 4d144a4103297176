"""What would explain a game that no word fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from cowsbulls.coach.rereading import (
    Loader,
    misfits,
    other_rule,
    reread,
    under_rule,
    until_win,
    with_room_for,
)
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import Repeats, Reply, is_whole
from cowsbulls.core.table import reply_row
from cowsbulls.core.text import spell

Kind = Literal["reply", "swapped", "repeats", "unlisted"]


@dataclass(frozen=True)
class Repair:
    """One explanation, the words that it restores, and the game with it applied.

    A `reply` repair has the `turn` (from 1) and its corrected `reply`; a `repeats` repair has
    the rule to play by. `position` ends at a corrected reply that wins, and is on another list
    for `repeats` and `unlisted`.
    """

    kind: Kind
    candidates: tuple[str, ...]
    position: Position
    turn: int | None = None
    reply: Reply | None = None
    repeats: Repeats | None = None


def repairs(position: Position, *, wider: Loader | None = None) -> list[Repair]:
    """Every single mistake that would explain the replies; none when some word fits.

    Those that restore most words come first. `wider` reads a user's list again under another
    rule, to get back the words with a repeated letter; built-in lists need none.
    """
    if len(position.indices):
        return []
    words = position.words
    found = list(_one_reply(position))
    if game := reread(words, _swap(position.turns)):
        found.append(Repair("swapped", game.candidates, game))
    rule = other_rule(words)
    if game := reread(under_rule(words, rule, wider), position.turns):
        found.append(Repair("repeats", game.candidates, game, repeats=rule))
    if game := _on_the_wide_list(position):
        found.append(Repair("unlisted", game.candidates, game))
    return sorted(found, key=lambda repair: (-len(repair.candidates), *_doubt(repair, position)))


def swapped(position: Position, guess: str, cows: int, bulls: int) -> Position | None:
    """The game and one more turn, with the two counts exchanged in every reply.

    None if that makes a reply impossible or fits no word.
    """
    guess = position.words.check_word(guess)
    if not (is_whole(cows) and is_whole(bulls)):
        return None
    turn = Turn(guess, Reply(int(cows), int(bulls)))
    return reread(position.words, _swap([*position.turns, turn]))


def _swap(turns: Sequence[Turn]) -> list[Turn]:
    return [Turn(guess, Reply(bulls, cows)) for guess, (cows, bulls) in turns]


def _one_reply(position: Position) -> Iterator[Repair]:
    words, turns = position.words, position.turns
    wrong = misfits(words, turns)
    wrong_once = wrong.sum(axis=0) == 1
    for index, (guess, _) in enumerate(turns):
        restored = np.flatnonzero(wrong[index] & wrong_once)
        codes = words.replies(guess, restored)
        for code in sorted(set(codes.tolist())):
            reply = words.rules.reply(code)
            mended = [*turns[:index], Turn(guess, reply), *turns[index + 1 :]]
            game = Position(words, until_win(words, mended), restored[codes == code])
            yield Repair("reply", game.candidates, game, index + 1, reply)


def _on_the_wide_list(position: Position) -> Position | None:
    words, rules = position.words, position.rules
    unlisted = [word for word in words.accepted if word not in words]
    # `words.encode` would merge the letters that no secret has.
    numbers: dict[str, int] = {}
    spelt = [
        numbers.setdefault(letter, len(numbers))
        for word in (*(turn.guess for turn in position.turns), *unlisted)
        for letter in spell(word)
    ]
    guesses, secrets = np.split(
        np.array(spelt, np.int32).reshape(-1, rules.length), [len(position.turns)]
    )
    fits = np.ones(len(unlisted), bool)
    for guess, turn in zip(guesses, position.turns, strict=True):
        fits &= reply_row(guess, secrets, rules.repeats) == rules.code(turn.reply)
    grown = with_room_for(words, (unlisted[row] for row in np.flatnonzero(fits)))
    return reread(grown, position.turns) if grown else None


def _doubt(repair: Repair, position: Position) -> tuple[int, int]:
    """Orders repairs that restore as many words: people pick familiar words and slip by little."""
    familiar = len(set(repair.candidates).intersection(repair.position.words.familiar))
    if repair.turn is None or repair.reply is None:
        return -familiar, 0
    given = position.turns[repair.turn - 1].reply
    cows, bulls = repair.reply.cows - given.cows, repair.reply.bulls - given.bulls
    # The fewest letters that were misjudged.
    return -familiar, max(abs(cows), abs(bulls), abs(cows + bulls))
