"""Playing one strategy against every secret."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.position import Position, Turn
from cowsbulls.core.table import Codes, reply_codes
from cowsbulls.core.tree import Tree
from cowsbulls.strategies.running import Player

Report = Callable[[int], object]  # hears how many secrets are done, and may raise to stop
_Move = tuple[int, int, int, int, str]  # the first five fields of a Walk

_POSITIONS_KEPT = 2_000


@dataclass(frozen=True)
class Walk:
    """One game for each secret, as numbered moves. Games share a move while they are alike."""

    parent: NDArray[np.intp]  # [move]: the one before it; -1 for an opener
    code: NDArray[np.intp]  # [move]: the reply that led to it
    turn: NDArray[np.intp]  # [move]: its number in the game, from 1
    size: NDArray[np.intp]  # [move]: the candidates before it
    guess: NDArray[np.object_]  # [move]: the word played
    won: NDArray[np.intp]  # [candidate of the start]: the move that finds it
    is_tree: bool  # whether the same replies always led to the same guess

    @classmethod
    def of(cls, moves: list[_Move], won: list[int], is_tree: bool = True) -> "Walk":
        table = np.array(moves, [("", np.intp)] * 4 + [("", object)])
        parent, code, turn, size, guess = (table[f"f{field}"] for field in range(5))
        return cls(parent, code, turn, size, guess, np.array(won), is_tree)

    @property
    def lengths(self) -> NDArray[np.intp]:
        """The guesses that each secret takes."""
        return self.turn[self.won]

    def path(self, secret: int) -> list[str]:
        """The guesses of one game."""
        line = [int(self.won[secret])]
        while self.parent[line[-1]] >= 0:
            line.append(int(self.parent[line[-1]]))
        return list(self.guess[line[::-1]])

    def tree(self, start: Position) -> Tree:
        """The games as a tree, if `is_tree`. They began at `start`."""
        words = start.words
        paths = {secret: self.path(number) for number, secret in enumerate(start.candidates)}
        outsiders = {guess for guess in self.guess if guess not in words}
        if not outsiders <= words.accepted:  # a tree as a strategy may bring words of its own
            start = Position.replay(words.but(accepted=words.accepted | outsiders), start.turns)
        return Tree(start, paths, guesses="accepted" if outsiders else "secrets")

    def lines(self) -> NDArray[np.intp]:
        """The moves of every game, game after game."""
        ends = np.cumsum(self.lengths)
        flat = np.empty(ends[-1], np.intp)
        place, at = ends - 1, self.won
        while len(at):
            flat[place] = at
            at = self.parent[at]
            place, at = place[at >= 0] - 1, at[at >= 0]
        return flat


class Badge(NamedTuple):
    """What a result keeps of a strategy's entry: not the callable, so that it can be pickled."""

    name: str
    title: str
    colours: tuple[str, str] | None


@dataclass(frozen=True)
class Record:
    """All that one strategy played: a walk, or with `chance` a walk for each trial."""

    badge: Badge
    walks: list[Walk]
    chance: bool

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        """The guesses taken, `[trial, secret]`."""
        return np.array([walk.lengths for walk in self.walks])

    @property
    def is_tree(self) -> bool:
        return not self.chance and self.walks[0].is_tree


def replies_to(position: Position, guess: str) -> Codes:
    words = position.words
    if len(position.indices) == 1 and guess == words.secrets[position.indices[0]]:
        return reply_codes(words.rules)[-1:]  # the win, as in about half of all positions
    if guess in words:
        return words.table.column(position.indices, words.index(guess))
    return words.replies(guess, position.indices)


def walk(player: Player, start: Position, report: Report, brisk: bool = False) -> Walk:
    """For a strategy with no memory. Secrets that have given the same replies share a position,
    so it is asked once a position; if `brisk`, not even that for one or two candidates."""
    words, rules, win = start.words, start.rules, start.rules.win_code
    replies = {rules.code(reply): reply for reply in rules.replies}
    moves: list[_Move] = []
    won = [0] * len(words)
    done = 0
    waiting = [(-1, 0, start)]
    while waiting:
        parent, code, position = waiting.pop()
        player.check_progress(position)
        guess = player.move(position)
        here, turn = len(moves), len(position.turns) + 1
        moves.append((parent, code, turn, len(position.indices), guess))
        parts: defaultdict[int, list[int]] = defaultdict(list)
        codes = replies_to(position, guess).tolist()
        for secret, reply in zip(position.indices.tolist(), codes, strict=True):
            parts[reply].append(secret)
        for secret in parts.pop(win, ()):
            won[secret] = here
            done += 1
        for reply, part in sorted(parts.items(), reverse=True):
            if brisk and len(part) <= 2:
                first = words.secrets[part[0]]
                won[part[0]] = len(moves)
                moves.append((here, reply, turn + 1, len(part), first))
                if len(part) == 2:
                    second, won[part[1]] = words.secrets[part[1]], len(moves)
                    missed = words.table.kept_code(part[1], part[0])
                    if missed is None:
                        missed = rules.code(rules.score(first, second))
                    moves.append((len(moves) - 1, missed, turn + 2, 1, second))
                done += len(part)
            else:
                turns = (*position.turns, Turn(guess, replies[reply]))
                waiting.append((here, reply, Position(words, turns, np.array(part, np.intp))))
        report(done)
    return Walk.of(moves, [won[secret] for secret in start.indices.tolist()])


def replay(player: Player, start: Position, report: Report) -> Walk:
    """For any strategy: each game from start to end, in list order, as `play_out` would."""
    words, rules = start.words, start.rules
    words.rows(start.indices[:1])  # so many games repay a table
    moves: list[_Move] = []
    numbers: dict[tuple[int, int, str], int] = {}
    positions: dict[tuple[int, int], Position] = {}  # after a move and a reply
    won = []
    for secret in start.indices.tolist():
        if len(positions) > _POSITIONS_KEPT:
            positions.clear()
        here, code, position = -1, 0, start
        while True:
            player.check_progress(position)
            guess = player.move(position)
            move = here, code, len(position.turns) + 1, len(position.indices), guess
            here = numbers.setdefault((here, code, guess), len(moves))
            if here == len(moves):
                moves.append(move)
            codes = replies_to(position, guess)
            code = codes.item(position.indices.searchsorted(secret))
            if code == rules.win_code:
                break
            if (here, code) not in positions:
                turns = (*position.turns, Turn(guess, rules.reply(code)))
                positions[here, code] = Position(words, turns, position.indices[codes == code])
            position = positions[here, code]
        won.append(here)
        report(len(won))
    return Walk.of(moves, won, len({move[:2] for move in moves}) == len(moves))
