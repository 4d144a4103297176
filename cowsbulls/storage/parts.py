"""The parts that several formats hold: a list's letters, its recipe, and turns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import msgspec

from cowsbulls.core.deadline import check_time
from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.letters import OwnLetters, if_needed, own_letters
from cowsbulls.core.position import Position, Turn, rules_for
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists import former
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage.documents import Document, Schema

Turns = list[tuple[str, int, int]]


class Lettered(Schema, kw_only=True):
    """What says how its words are cut: with `letters` from version 3, and `lettering` before."""

    letters: tuple[str, ...] = ()
    lettering: Literal[1, 2] = 1

    def own(self, version: int, length: int = 0, words: Sequence[str] = ()) -> OwnLetters:
        """The letters that it was written with. Old data shows them by the length of its words."""
        if version >= 3:
            return frozenset(self.letters)
        return former.stored_letters(self.lettering, length, words)


def dump_letters(rules: Rules, words: Iterable[str]) -> tuple[str, ...]:
    """What a reader needs, to cut these words as the rules do whatever Unicode it has."""
    return tuple(sorted(own_letters(words) if rules.letters is None else rules.letters))


def dump_recipe(recipe: Recipe, played: Iterable[str] = ()) -> Document:
    """Fields at their usual value are left out. Its letters also cover the words `played`."""
    usual = vars(Recipe())
    letters = dump_letters(recipe.rules, (*recipe.texts, *played))
    fields = {**vars(recipe), "letters": letters or None}
    return {key: value for key, value in fields.items() if value != usual[key]}


def load_recipe(value: object, version: int, played: Iterable[str] = ()) -> Recipe:
    """A recipe that is known to give a list."""
    check_time()
    recipe = msgspec.convert(value, Recipe)
    words = (*recipe.extra, *recipe.accepted, *filter(None, played))
    own = msgspec.convert(value, Lettered).own(version, recipe.length, words)
    recipe = replace(recipe, letters=if_needed(own, (*words, recipe.alphabet or "")))
    recipe.words()
    return recipe


def dump_turns(position: Position) -> Turns:
    return [(guess, *reply) for guess, reply in position.turns]


def load_turns(words: WordList, turns: Turns) -> Position:
    """Each guess is taken as it was scored, even if typing it today would give it accents."""
    position = Position.replay(words)
    for text, cows, bulls in turns:
        if position.solved:
            raise SavedDataError("it has a turn after the win.")
        guess = words.as_typed(text, any_repeats=True)
        reply = rules_for(words.rules, guess).check_reply(cows, bulls)
        position = position.with_turn(Turn(guess, reply))
    return position
