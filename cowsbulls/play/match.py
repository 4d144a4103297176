"""A match whose replies come from a person, and so can be corrected and undone."""

from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position, Turn, check_position, rules_for
from cowsbulls.core.rules import is_whole


def corrected(position: Position, turn: int, cows: int, bulls: int) -> Position:
    turns, rules = list(position.turns), position.rules
    if not is_whole(turn) or not 1 <= turn <= len(turns):
        raise RulesError(f"There is no turn {turn!r} to correct.")
    reply = rules_for(rules, turns[turn - 1].guess).check_reply(cows, bulls)
    turns[turn - 1] = Turn(turns[turn - 1].guess, reply)
    kept = turns[:turn] if reply == rules.win else turns
    return Position.replay(position.words, kept)


class Match:
    """The current position, with the way back. A refused change leaves it as it was.

    Parameters
    ----------
    position : Position
        Where the match begins.

    Examples
    --------
    >>> from cowsbulls import start
    >>> match = Match(start())
    >>> match.play("cold", 1, 0)
    >>> match.correct(1, 2, 0)
    >>> match.position.describe()
    'cold=2/0'
    """

    def __init__(self, position: Position) -> None:
        check_position(position)
        self._position = position
        self._past: list[Position] = []

    @property
    def position(self) -> Position:
        return self._position

    @property
    def can_undo(self) -> bool:
        return bool(self._past or self._position.turns)

    def play(self, guess: str, cows: int, bulls: int) -> None:
        self.move_to(self._position.after(guess, cows, bulls))

    def correct(self, turn: int, cows: int, bulls: int) -> None:
        """Change the reply of a turn (from 1). Later turns stay, unless it is now a win."""
        self.move_to(corrected(self._position, turn, cows, bulls))

    def move_to(self, position: Position) -> None:
        """Go to any position, as one step that `undo` takes back."""
        self._past.append(self._position)
        self._position = position

    def undo(self) -> None:
        """Take back the last change; past the first one, the last turn."""
        if self._past:
            self._position = self._past.pop()
        elif self._position.turns:
            self._position = Position.replay(self._position.words, self._position.turns[:-1])
