"""The Solver's side of a visit: the game, who guesses, and the way back."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cowsbulls.core.position import Position, Strategy

DEFAULT_STRATEGY = "best"


class Step(NamedTuple):
    """The game before a change, and the word that the change added to the list, if any."""

    position: Position
    own_guess: str = ""
    added: str = ""


@dataclass(frozen=True)
class Solving:
    """`own_guess` is a word of the person's that waits for its reply."""

    position: Position
    strategy: str | Strategy = DEFAULT_STRATEGY
    own_guess: str = ""
    past: tuple[Step, ...] = field(default=(), compare=False)

    @property
    def in_progress(self) -> bool:
        return bool(self.position.turns or self.own_guess) and not self.position.solved

    @property
    def can_undo(self) -> bool:
        return bool(self.past or self.position.turns or self.own_guess)

    def at(self, position: Position, added: str = "") -> "Solving":
        """One step on. An own guess waits for as long as its turn is the next."""
        same_turn = len(position.turns) == len(self.position.turns) and not position.solved
        keeps = same_turn and position.rules == self.position.rules
        past = (*self.past, Step(self.position, self.own_guess, added))
        return Solving(position, self.strategy, self.own_guess if keeps else "", past)

    def asking(self, own_guess: str) -> "Solving":
        return replace(self.at(self.position), own_guess=own_guess)

    def undone(self) -> tuple["Solving", str]:
        """One step back, and the added word that goes with it. Past the first, a turn goes."""
        words, turns = self.position.words, self.position.turns
        if self.past:
            step = self.past[-1]
        else:
            step = Step(self.position if self.own_guess else Position.replay(words, turns[:-1]))
        return Solving(step.position, self.strategy, step.own_guess, self.past[:-1]), step.added
