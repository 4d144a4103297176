"""A tree: a strategy written out for every secret."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from cowsbulls.core.errors import StrategyError, TreeError
from cowsbulls.core.letters import capitals
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import score
from cowsbulls.core.text import plural, quote
from cowsbulls.core.words import WordList

if TYPE_CHECKING:
    import pandas as pd

Turns = tuple[Turn, ...]


class Tree:
    """The guesses made for each secret of a list. Call it with a position, as any strategy.

    Making one replays every path with the plain scorer, so a tree that exists is right.
    """

    def __init__(self, words: WordList, paths: Mapping[str, Sequence[str]]) -> None:
        self.words = words
        for secret in paths:
            if secret not in words:
                raise TreeError(f"The tree has a path for {quote(secret)}, which is not listed.")
        self._paths = {secret: tuple(paths.get(secret, ())) for secret in words.secrets}
        self._guesses: dict[Turns, str] = {}
        self._lengths: dict[Turns, list[int]] = {}  # of the paths through each position
        for secret, path in self._paths.items():
            self._replay(secret, path)
        self.total = sum(self._lengths[()])
        self.worst = max(self._lengths[()])

    def _replay(self, secret: str, path: tuple[str, ...]) -> None:
        if not path:
            raise TreeError(f"The tree has no path for {quote(secret)}.")
        if path[-1] != secret or secret in path[:-1]:
            raise TreeError(f"The path for {quote(secret)} does not end on finding it.")
        turns: Turns = ()
        for guess in path:
            if guess not in self.words:
                raise TreeError(
                    f"The path for {quote(secret)} guesses {quote(guess)}, which is not listed."
                )
            # A player sees only the replies, so equal replies must lead to the same guess.
            if self._guesses.setdefault(turns, guess) != guess:
                raise TreeError(
                    f"After {' '.join(map(str, turns)) or 'no turns'} the tree guesses both "
                    f"{quote(self._guesses[turns])} and, for {quote(secret)}, {quote(guess)}."
                )
            self._lengths.setdefault(turns, []).append(len(path))
            turns = (*turns, Turn(guess, score(guess, secret, self.words.rules.repeats)))

    @property
    def paths(self) -> Mapping[str, tuple[str, ...]]:
        """The guesses for each secret, the winning one included."""
        return MappingProxyType(self._paths)

    @property
    def opener(self) -> str:
        return self._guesses[()]

    @property
    def mean(self) -> float:
        return self.total / len(self.words)

    def covers(self, position: Position) -> bool:
        """Whether the tree has a guess for this position."""
        return position.words == self.words and position.turns in self._guesses

    def __call__(self, position: Position) -> str:
        if position.words != self.words:
            raise StrategyError("This tree was made for another list or other rules.")
        position.require_candidates()
        if position.turns not in self._guesses:
            raise StrategyError(f"This tree has no guess after {position.describe()}.")
        return self._guesses[position.turns]

    def worst_from(self, position: Position) -> int | None:
        """The most guesses that the whole game can still take, or None off the tree."""
        return max(self._lengths[position.turns]) if self.covers(position) else None

    def _positions(self) -> Iterator[tuple[Turns, str, list[int]]]:
        for turns in sorted(self._guesses):
            yield turns, self._guesses[turns], self._lengths[turns]

    def cheat_sheet(self) -> str:
        """The tree as indented text, to play from on paper."""
        lines = [
            f"{plural(len(self.words), self.words.noun)}: {self.mean:.3f} guesses on average, "
            f"{self.worst} at most.",
            "Under your last guess, find its reply (right place/wrong place) and play that word.",
            "In brackets: how many are still possible.",
            "",
        ]
        for turns, guess, lengths in self._positions():
            reply = f"{turns[-1].reply} " if turns else ""
            left = f" ({len(lengths)})" if len(lengths) > 1 else ""
            lines.append(f"{'    ' * len(turns)}{reply}{capitals(guess)}{left}")
        return "\n".join(lines) + "\n"

    def to_frame(self) -> "pd.DataFrame":
        """A row for each position of the tree, depth first."""
        import pandas as pd

        rows = [
            (len(turns) + 1, " ".join(map(str, turns)), guess, len(ends), sum(ends), max(ends))
            for turns, guess, ends in self._positions()
        ]
        return pd.DataFrame(
            rows, columns=["turn", "after", "guess", "candidates", "total", "worst"]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and (self.words, self._paths) == (other.words, other._paths)

    def __hash__(self) -> int:
        return hash((self.words, self.total))

    def __repr__(self) -> str:
        return (
            f"<Tree for {plural(len(self.words), self.words.noun)}: opener {self.opener!r}, "
            f"total {self.total}, worst {self.worst}>"
        )
