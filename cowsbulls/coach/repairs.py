"""What would explain a game that no word fits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from cowsbulls.coach.account import Account, account, as_played
from cowsbulls.coach.rereading import (
    Loader,
    check_wider,
    misfits,
    other_rule,
    reread,
    swap,
    until_win,
    whole_list,
    with_room_for,
)
from cowsbulls.core.display import cell, line, some, table
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import Repeats, Reply, is_whole
from cowsbulls.lists.recipe import under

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

    def _repr_html_(self) -> str:
        return Repairs([self])._repr_html_()

    def condition(self) -> str:
        """What must have happened, as it follows "if"."""
        if self.turn is not None:
            guess = self.position.words.capitals(self.position.turns[self.turn - 1].guess)
            return f"{guess} (turn {self.turn}) was {self.reply}"
        if self.kind == "repeats":
            return f"repeated letters count by the rule {self.repeats!r}"
        if self.kind == "swapped":
            return "cows and bulls were swapped throughout"
        return "the word is only on the wide list"


class Repairs(list[Repair]):
    """The explanations of one game, those that restore most words first."""

    def _repr_html_(self) -> str:
        rows = ((r.kind, r.condition(), len(r.candidates), some(r.candidates, 6)) for r in self)
        none = line("No repairs: either a word fits, or no single mistake explains the replies.")
        return cell(table(["kind", "if", "left", "such as"], rows, 10) or none)


def repairs(position: Position, *, wider: Loader | None = None) -> list[Repair]:
    """Every single mistake that would explain the replies of `position`; none if some word fits.

    Those that restore most words come first. Each has its `kind` (`reply`, `swapped`, `repeats` or
    `unlisted`), its `candidates`, and the mended game as `position`.

    `wider` is a function from a rule (`once` or `every`) to your list under that rule, with its
    words that repeat a letter. Built-in lists and lists read from a file need none.

    >>> import cowsbulls as cb
    >>> stuck = cb.start(cb.WordList(["bond", "cold", "fish"])).after("cold", 0, 2)
    >>> [(r.kind, r.candidates) for r in cb.repairs(stuck) if r.turn is None]
    [('swapped', ('bond',))]
    """
    check_wider(wider)
    position = as_played(position)
    if len(position.indices):
        return Repairs()
    words = position.words
    found = Repairs(_one_reply(position))
    if game := reread(words, swap(position.turns)):
        found.append(Repair("swapped", game.candidates, game))
    rule = other_rule(words)
    if game := reread(under(whole_list(words, rule, wider), rule), position.turns):
        found.append(Repair("repeats", game.candidates, game, repeats=rule))
    if game := _on_the_wide_list(position):
        found.append(Repair("unlisted", game.candidates, game))
    found.sort(key=lambda repair: (-len(repair.candidates), *_doubt(repair, position)))
    return found


def swapped(position: Position, guess: str, cows: int, bulls: int) -> Position | None:
    """The game and one more turn, with the two counts exchanged in every reply.

    None if that makes a reply impossible or fits no word.
    """
    guess = position.words.check_word(guess, any_repeats=True)
    if not (is_whole(cows) and is_whole(bulls)):
        return None
    turn = Turn(guess, Reply(int(cows), int(bulls)))
    return reread(position.words, swap([*position.turns, turn]))


def swap_offer(position: Position) -> Position | None:
    """The game with the names exchanged, if the replies need explaining and that explains them.

    A win is never taken back: `check_word` explains a game that was won.
    """
    position = as_played(position)
    if len(position.indices) or position.solved:
        return None
    return reread(position.words, swap(position.turns))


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
    words, game = position.words, cast(Account, account(position))
    honest = (game.slips[0] == 0) & game.reach.sayable
    fitting = (game.reach.words[row] for row in np.flatnonzero(honest))
    grown = with_room_for(words, (word for word in fitting if word in words.accepted))
    return reread(grown, position.turns) if grown else None


def _doubt(repair: Repair, position: Position) -> tuple[bool, int, int]:
    """Orders repairs that restore as many words, the likeliest first.

    One wrong reply is the usual cause; people pick familiar words, and they slip by little.
    """
    if repair.turn is None or repair.reply is None:
        return True, 0, 0
    familiar = len(set(repair.candidates).intersection(position.words.familiar))
    given = position.turns[repair.turn - 1].reply
    cows, bulls = repair.reply.cows - given.cows, repair.reply.bulls - given.bulls
    fewest_letters_misjudged = max(abs(cows), abs(bulls), abs(cows + bulls))
    return False, -familiar, fewest_letters_misjudged
