"""A tree: a strategy written out for every secret."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from cowsbulls.core.constraints import Constraints, Guesses
from cowsbulls.core.display import Html, Sheet, cell, line, some, strong, table, tiles
from cowsbulls.core.errors import StrategyError, TreeError
from cowsbulls.core.position import Position, Turn, check_position
from cowsbulls.core.text import plural, quote
from cowsbulls.core.words import WordList

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Turns = tuple[Turn, ...]


class Branch(NamedTuple):
    """A reply, the words that give it, and the tree from there. A win has no guess to follow."""

    cows: int
    bulls: int
    words: int
    guess: str = ""
    total: int = 0
    worst: int = 0


def _is_path(path: object) -> bool:
    if isinstance(path, str | Iterator) or not isinstance(path, Iterable):
        return False
    return all(map(isinstance, path, repeat(str)))


class Tree:
    """The guesses made for each secret of a list. Call it with a position, as any strategy.

    `paths` maps each secret of `words` to its guesses, the winning one included. `words` may be a
    `Position`: then the secrets are its candidates, and the paths, `total` and `worst` count from
    there. `guesses` and `opener` are constraints, as for `search`. Making a tree replays every
    path with the plain scorer, so a tree that exists is right and keeps to them.

    >>> from cowsbulls import Tree, WordList, start
    >>> words = WordList(["band", "bond"])
    >>> tree = Tree(words, {"band": ["band"], "bond": ["band", "bond"]})
    >>> tree.total, tree.worst, tree(start(words).after("band", 3, 0))
    (3, 2, 'bond')
    """

    def __init__(
        self,
        words: WordList | Position,
        paths: Mapping[str, Sequence[str]],
        *,
        guesses: Guesses = "secrets",
        opener: str | None = None,
    ) -> None:
        self.constraints = Constraints.of(words, guesses, opener)
        self.start, self.words = self.constraints.start, self.constraints.words
        self.guesses = guesses
        if not isinstance(paths, Mapping) or not all(map(_is_path, paths.values())):
            raise TreeError("The paths map each secret to a list of guesses.")
        self._paths = {secret: tuple(paths.get(secret, ())) for secret in self.start.candidates}
        for secret in paths:
            if secret not in self._paths:
                why = "is ruled out" if secret in self.words else "is not listed"
                raise TreeError(f"The tree has a path for {quote(str(secret))}, which {why}.")
        self._guesses: dict[Turns, str] = {}
        self._lengths: dict[Turns, list[int]] = {}  # of the paths through each position
        allowed = set(self.constraints.pool)
        wins = {self._replay(secret, path, allowed) for secret, path in self._paths.items()}
        self.total = sum(self._lengths[self.start.turns])
        self.worst = max(self._lengths[self.start.turns])
        if (wanted := self.constraints.opener) not in (None, self.opener):
            raise TreeError(f"The tree opens with {quote(self.opener)}, not {quote(str(wanted))}.")
        if guesses == "candidates" and len(wins) < len(self._guesses):
            turns = min(self._guesses.keys() - wins)
            raise TreeError(f"{self._describe(turns)}, which cannot be the secret there.")

    def _replay(self, secret: str, path: tuple[str, ...], allowed: set[str]) -> Turns:
        """The turns before the winning guess."""
        if not path:
            raise TreeError(f"The tree has no path for {quote(secret)}.")
        if path[-1] != secret or secret in path[:-1]:
            raise TreeError(f"The path for {quote(secret)} does not end on finding it.")
        turns = self.start.turns
        for guess in path:
            if guess not in allowed:
                raise TreeError(
                    f"The path for {quote(secret)} guesses {quote(guess)}, which is not listed."
                )
            # A player sees only the replies, so equal replies must lead to the same guess.
            if self._guesses.setdefault(turns, guess) != guess:
                first = self._describe(turns, "guesses both")
                raise TreeError(f"{first} and, for {quote(secret)}, {quote(guess)}.")
            self._lengths.setdefault(turns, []).append(len(path))
            if guess != secret:
                turns = (*turns, Turn(guess, self.words.rules.score(guess, secret)))
        return turns

    def _describe(self, turns: Turns, verb: str = "guesses") -> str:
        after = " ".join(map(str, turns)) or "no turns"
        return f"After {after} the tree {verb} {quote(self._guesses[turns])}"

    @property
    def paths(self) -> Mapping[str, tuple[str, ...]]:
        """The guesses for each secret, the winning one included."""
        return MappingProxyType(self._paths)

    @property
    def opener(self) -> str:
        return self._guesses[self.start.turns]

    @property
    def guess(self) -> str:
        """What to play now: `opener`, by a name that also suits a subtree."""
        return self.opener

    def after(self, cows: int | tuple[int, int], bulls: int | None = None) -> "Tree":
        """The subtree for a reply to `guess`. Its `total` and `worst` count from there."""
        return self.at(self.start.after(self.guess, cows, bulls))

    def at(self, position: Position) -> "Tree":
        """The subtree from a position that this tree reaches."""
        check_position(position)
        if position.solved:
            raise TreeError(f"The game is won after {position.describe()}: no tree follows.")
        self(position)  # which refuses any other
        played = len(position.turns) - len(self.start.turns)
        if not played:
            return self
        paths = {secret: self._paths[secret][played:] for secret in position.candidates}
        start = Position(self.words, position.turns, position.indices)
        return Tree(start, paths, guesses=self.guesses)

    def branches_at(self, position: Position) -> list[Branch]:
        """A branch for each reply that the guess at a covered position can get."""
        guess, played = self._guesses[position.turns], len(position.turns) - len(self.start.turns)
        branches = []
        for reply, part in position.partition(guess).items():
            turns = (*position.turns, Turn(guess, reply))
            more = [length - played - 1 for length in self._lengths.get(turns, ())]
            onward = (self._guesses[turns], sum(more), max(more)) if more else ("", 0, 0)
            branches.append(Branch(reply.cows, reply.bulls, len(part), *onward))
        return branches

    @property
    def branches(self) -> "pd.DataFrame":
        """A row for each reply to `guess`: how many `words` give it, and the `guess`, `total`
        and `worst` of the subtree that follows."""
        import pandas as pd

        from cowsbulls.core.frames import literal

        return literal(pd.DataFrame(self.branches_at(self.start)))

    def plot(self, ax: "Axes | None" = None, *, depth: int = 1) -> "Axes":
        """Every reply to `guess`, with its words and its next guess. A greater `depth` goes on
        through more replies, of which the rare are put together where room is short."""
        from cowsbulls.analysis.plots.tree import plot_tree

        return plot_tree(self, ax, depth)

    @property
    def mean(self) -> float:
        return self.total / len(self._paths)

    @property
    def weighted_mean(self) -> float | None:
        """The mean when secrets are picked by the list's weights; None if it has none."""
        if (chances := self.start.chances) is None:
            return None if self.words.weights is None else self.mean
        return float(chances @ [len(path) for path in self._paths.values()])

    @property
    def scope(self) -> str:
        """What the tree is for, as in "12 words, opening with SATE"."""
        size = plural(len(self._paths), self.words.noun)
        return ", ".join(filter(None, (size, self.constraints.describe())))

    def covers(self, position: Position) -> bool:
        """Whether the tree has a guess for this position."""
        return position.words == self.words and position.turns in self._guesses

    def __call__(self, position: Position) -> str:
        check_position(position)
        if position.words != self.words:
            raise StrategyError("This tree was made for another list or other rules.")
        position.require_candidates()
        if position.turns not in self._guesses:
            raise StrategyError(f"This tree has no guess after {position.describe()}.")
        return self._guesses[position.turns]

    def worst_from(self, position: Position) -> int | None:
        """The most guesses that the whole game can still take, or None off the tree."""
        if not self.covers(position):
            return None
        return len(self.start.turns) + max(self._lengths[position.turns])

    def _positions(self) -> Iterator[tuple[Turns, str, list[int]]]:
        for turns in sorted(self._guesses):
            yield turns, self._guesses[turns], self._lengths[turns]

    def cheat_sheet(self) -> str:
        """The tree as indented text, to play from on paper."""
        weighted = self.weighted_mean
        lines = [
            f"{self.scope}: {self.mean:.3f} guesses on average, {self.worst} at most."
            + (f" By the list's weights, {weighted:.3f}." if weighted else ""),
            "Under your last guess, find its reply (right place/wrong place) and play that word.",
            "In brackets: how many are still possible.",
            "",
        ]
        for turns, guess, lengths in self._positions():
            depth = len(turns) - len(self.start.turns)
            reply = f"{turns[-1].reply} " if depth else ""
            left = f" ({len(lengths)})" if len(lengths) > 1 else ""
            lines.append(f"{'    ' * depth}{reply}{self.words.capitals(guess)}{left}")
        return Sheet("\n".join(lines) + "\n")

    def to_frame(self) -> "pd.DataFrame":
        """A row for each position of the tree, depth first."""
        import pandas as pd

        from cowsbulls.core.frames import literal

        rows = [
            (len(turns) + 1, " ".join(map(str, turns)), guess, len(ends), sum(ends), max(ends))
            for turns, guess, ends in self._positions()
        ]
        columns = ["turn", "after", "guess", "candidates", "total", "worst"]
        return literal(pd.DataFrame(rows, columns=columns))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and (self.start, self._paths) == (other.start, other._paths)

    def __hash__(self) -> int:
        return hash((self.words, self.total))

    def __repr__(self) -> str:
        return (
            f"<Tree for {self.scope}: opener {self.opener!r}, "
            f"total {self.total}, worst {self.worst}>"
        )

    def _repr_html_(self) -> str:
        parts = self.start.partition(self.guess).values()
        rows = [
            (b.cows, b.bulls, b.words, self._word(b.guess), b.total, b.worst, some(part, 4))
            for b, part in zip(self.branches_at(self.start), parts, strict=True)
        ]
        head = "cows (right place)", "bulls (wrong place)", "words", "next guess", "total", "worst"
        weighted = "" if self.weighted_mean is None else f" ({self.weighted_mean:.3f} by weight)"
        mean = f"{self.mean:.3f} a game{weighted}"
        return cell(
            line(tiles(self.words, self.guess), f" is the guess for {self.scope}."),
            line(f"Guesses: {self.total:,} in all, {mean}, {self.worst} at most."),
            table([*head, "such as"], rows),
        )

    def _word(self, guess: str) -> Html | str:
        return strong(self.words.capitals(guess)) if guess else "found"
