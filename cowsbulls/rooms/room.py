"""A room as one browser may know it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cowsbulls.core.position import Position, Turn
from cowsbulls.core.words import WordList
from cowsbulls.play.game import Hint

# A game is "unfinished" if the word was revealed before its end.
State = Literal["playing", "found", "gave up", "unfinished"]

# One long game must not squeeze a histogram, so the last bar holds all from here up.
LAST_BAR = 15


class Player(NamedTuple):
    """`game` is the id of their game, which is random, and `number` their place in joining."""

    number: int
    name: str
    game: str
    state: State
    guesses: tuple[str, ...]
    hints: tuple[Hint, ...]

    @property
    def label(self) -> str:
        return self.name or f"Player {self.number}"


class Bar(NamedTuple):
    label: str
    players: int
    is_best: bool


class Tally(NamedTuple):
    """How everyone did, with no name and no guess. `best` is 0 until Best has played."""

    playing: int
    found: tuple[int, ...]  # the guesses of each player who found the word, sorted
    missed: int
    best: int

    @classmethod
    def of(cls, players: Iterable[Player], best: int) -> "Tally":
        games = [(player.state, len(player.guesses)) for player in players]
        found = tuple(sorted(guesses for state, guesses in games if state == "found"))
        playing = sum(state == "playing" for state, _ in games)
        return cls(playing, found, len(games) - playing - len(found), best)

    @property
    def bars(self) -> list[Bar]:
        """From the fewest guesses to the most, Best's included."""
        counts = Counter(min(guesses, LAST_BAR) for guesses in self.found)
        best = min(self.best, LAST_BAR)
        shown = [*counts, best] if best else counts
        return [
            Bar(f"{guesses}{'+' * (guesses == LAST_BAR)}", counts[guesses], guesses == best)
            for guesses in range(min(shown, default=1), max(shown, default=0) + 1)
        ]


@dataclass(frozen=True)
class Room:
    """`words` is the list as it was without the secret, so it tells nothing.

    The maker and a player whose game is over get the `tally`. Such a player gets the `secret`.
    Once the maker has revealed it, they get it too, with the `players` and the guesses of `best`.
    """

    code: str
    words: WordList
    hints: bool
    revealed: bool
    is_maker: bool
    own: Player | None = None
    turns: tuple[Turn, ...] = ()  # of one's own game
    tally: Tally | None = None
    secret: str = ""
    players: tuple[Player, ...] = ()
    best: tuple[str, ...] = ()


def played(start: Position, guesses: Iterable[str], secret: str) -> Position:
    """The game that these guesses make."""
    for guess in guesses:
        start = start.with_turn(Turn(guess, start.rules.score(guess, secret)))
    return start
