"""Playing one strategy against every secret at once.

Secrets that have given the same replies share a position, so the strategy is asked once a
position and not once a turn of every game.
"""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.errors import Cancelled
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.rules import score
from cowsbulls.core.table import BLOCK, Codes, Indices, reply_row, reply_table
from cowsbulls.core.words import WordList
from cowsbulls.strategies.greedy import Greedy
from cowsbulls.strategies.running import ask, check_progress
from cowsbulls.strategies.simple import first_clash, simple

# Beyond this many bytes, rows of the reply table are scored again whenever they are needed.
TABLE_LIMIT = 512 << 20


def check_cancel(cancel: threading.Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("The comparison was cancelled.")


class WorkingList(WordList):
    """A list as one comparison sees it: with a larger reply table, which goes when it ends.

    Every long move reads rows, so this is also where a move hears of a cancel.
    """

    def __init__(self, words: WordList, cancel: threading.Event | None) -> None:
        vars(self).update(vars(words))
        self._cancel = cancel
        self._kept: Codes | None = None

    def rows(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        check_cancel(self._cancel)
        if self._kept is None:
            if len(self) ** 2 > TABLE_LIMIT:
                played = self.letters if guesses is None else self.letters[guesses]
                return reply_table(self.letters[secrets], played, self.rules.repeats)
            self._kept = self._whole_table()
        if guesses is None or len(guesses) == len(self):
            return self._kept.take(secrets, 0)
        if len(guesses) * 64 < len(self):  # too few to be worth copying whole rows
            return self._kept[secrets[:, None], guesses]
        return self._kept.take(secrets, 0).take(guesses, 1)

    def column(self, secrets: Indices, guess: int) -> Codes:
        """The replies to one guess. A strategy that reads no rows never pays for a table."""
        if self._kept is None:
            return reply_row(self.letters[guess], self.letters[secrets], self.rules.repeats)
        return self._kept[:, guess][secrets]

    def code(self, guess: int, secret: int) -> int:
        if self._kept is None:
            reply = score(self.secrets[guess], self.secrets[secret], self.rules.repeats)
            return self.rules.code(reply)
        return self._kept.item(secret, guess)

    def _whole_table(self) -> Codes:
        table = np.empty((len(self), len(self)), np.uint8)
        for start in range(0, len(self), BLOCK):
            check_cancel(self._cancel)
            block = slice(start, start + BLOCK)
            table[block] = reply_table(self.letters[block], self.letters, self.rules.repeats)
        return table


@dataclass(frozen=True)
class Walk:
    """Every position that a strategy reaches, a number each. The start is position 0."""

    parent: NDArray[np.intp]  # [position]: the one before it; -1 for the start
    code: NDArray[np.intp]  # [position]: the reply that led to it
    turn: NDArray[np.intp]  # [position]: the number of the guess made there, from 1
    size: NDArray[np.intp]  # [position]: its candidates
    guess: NDArray[np.intp]  # [position]: the row of the word played there
    won: NDArray[np.intp]  # [secret]: the position where it is guessed

    @property
    def lengths(self) -> NDArray[np.intp]:
        """The guesses that each secret takes."""
        return self.turn[self.won]

    def line(self, secret: int) -> list[int]:
        """The positions of one game, in order."""
        line = [int(self.won[secret])]
        while line[-1]:
            line.append(int(self.parent[line[-1]]))
        return line[::-1]

    def lines(self) -> NDArray[np.intp]:
        """The positions of every game, game after game."""
        ends = np.cumsum(self.lengths)
        flat = np.empty(ends[-1], np.intp)
        place, at = ends - 1, self.won
        while len(at):
            flat[place] = at
            place, at = place[at > 0] - 1, self.parent[at[at > 0]]
        return flat


def walk(
    strategy: Strategy,
    name: str,
    words: WorkingList,
    *,
    report: Callable[[int], object],
    cancel: threading.Event | None = None,
    move_seconds: float | None = None,
) -> Walk:
    """Play every secret, telling `report` how many are done."""
    rules, win = words.rules, words.rules.win_code
    replies = {rules.code(reply): reply for reply in rules.replies}
    visited: list[tuple[int, int, int, int, int]] = []
    won = [0] * len(words)
    done = 0
    # With one or two candidates left, these play the first. That is most positions.
    brisk = strategy in (simple, first_clash) or (
        isinstance(strategy, Greedy) and strategy.is_built_in
    )
    waiting = [(-1, 0, Position.replay(words))]
    while waiting:
        check_cancel(cancel)
        parent, code, position = waiting.pop()
        check_progress(name, position)
        guess = ask(strategy, position, name=name, move_seconds=move_seconds, cancel=cancel)
        here, turn, row = len(visited), len(position.turns) + 1, words.index(guess)
        visited.append((parent, code, turn, len(position.indices), row))
        parts: defaultdict[int, list[int]] = defaultdict(list)
        codes = words.column(position.indices, row).tolist()
        for secret, reply in zip(position.indices.tolist(), codes, strict=True):
            parts[reply].append(secret)
        if parts.pop(win, None):
            won[row] = here
            done += 1
        for reply, part in sorted(parts.items(), reverse=True):
            if brisk and len(part) <= 2:
                won[part[0]] = len(visited)
                visited.append((here, reply, turn + 1, len(part), part[0]))
                if len(part) == 2:
                    won[part[1]] = len(visited)
                    visited.append((len(visited) - 1, words.code(*part), turn + 2, 1, part[1]))
                done += len(part)
            else:
                turns = (*position.turns, Turn(guess, replies[reply]))
                waiting.append((here, reply, Position(words, turns, np.array(part, np.intp))))
        report(done)
    parents, codes_in, numbers, sizes, guesses = np.array(visited, np.intp).T
    return Walk(parents, codes_in, numbers, sizes, guesses, np.array(won, np.intp))
