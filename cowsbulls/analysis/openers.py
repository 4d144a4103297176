"""Every first guess, judged by the games that follow it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pandas as pd

from cowsbulls.analysis.compare import with_large_table
from cowsbulls.analysis.least import Score, Searcher
from cowsbulls.analysis.progress import progress_bar
from cowsbulls.analysis.trees import refuse_chance, steady_walk
from cowsbulls.analysis.walk import replies_to
from cowsbulls.coach.symmetry import first_twin
from cowsbulls.core.frames import literal
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.storage.trees import shipped_tree
from cowsbulls.strategies.greedy import Greedy
from cowsbulls.strategies.likely import likely
from cowsbulls.strategies.opener import with_opener
from cowsbulls.strategies.registry import Entry, entry_of
from cowsbulls.strategies.running import Player
from cowsbulls.strategies.trial import on_trial
from cowsbulls.treesearch.layout import EVERY

Members = tuple[int, ...]  # rows of the list
Rounds = tuple[tuple[int, int | None], ...]

# Up to this many words, the least total is proved for every opener.
EXACT_WORDS = 300
# Beyond that: a width of search, and how many of the leading openers get it (None for all).
_ROUNDS: Rounds = ((4, None), (8, 400), (16, 80), (64, 8))
_WEIGHTED_ROUNDS: Rounds = ((1, None), (4, 100), (16, 8))  # each costs far more with weights
_SETS_KEPT = 400_000
# A chart plays out so many openers, or on a long list as many as make so many pairs of words.
_FEW, _FEW_PAIRS = 30, 120_000_000
# So many candidates, guessed in turn.
_BRISK = {1: Score(0, 1, 1), 2: Score(0, 3, 2)}


class _Split(NamedTuple):
    position: Position
    members: Members
    guess: str
    parts: dict[int, list[int]]  # by the code of the reply, without the win


def opener_table(
    words: WordList | None = None, strategy: Strategy | str = "entropy"
) -> pd.DataFrame:
    """A row for each secret as the first guess, the best first: the `total`, `mean` and `worst`
    of the games when `strategy` plays on. The default list takes about a minute. On a list with
    weights, `weighted_mean` is added, and decides the order.

    Parameters
    ----------
    words : the list; by default, four-letter English.
    strategy : a name or a callable, with no memory and no chance. With "best", each row is a
        searched tree, and the leaders get more effort. Its total is the least found, not proved.

    >>> import cowsbulls as cb
    >>> cb.opener_table(cb.WordList(["best", "nest", "rest", "vest", "barn"]), "best").head(2)
      opener  total  mean  worst
    0   barn     10   2.0      3
    1   best     12   2.4      4
    """
    words, entry = or_default(words), entry_of(strategy)
    if entry.shipped is not None:
        return _table(words, entry, _searched(Position.replay(words), entry.shipped(words)))
    scores = {}
    with progress_bar(len(words), " openers") as bar:
        for opener, score in _played_on(words, entry, words.secrets):
            scores[opener] = score
            bar.update()
    return _table(words, entry, scores)


def most_informative(words: WordList, ranked: Sequence[str]) -> pd.DataFrame:
    """The table under `entropy` for as many of the `ranked` openers as take a second or two."""
    entry, count = entry_of("entropy"), min(_FEW, max(2, _FEW_PAIRS // len(words) ** 2))
    table = _table(words, entry, dict(_played_on(words, entry, ranked[:count])))
    table.attrs["chosen"] = "most informative"
    return table


def _played_on(
    words: WordList, entry: Entry, openers: Sequence[str]
) -> Iterator[tuple[str, Score]]:
    """Each opener, with the strategy's own games after it."""
    # These go by the candidates alone, whatever the turns that left them.
    by_candidates = entry.brisk or type(entry.play) is Greedy or entry.play is likely
    play = _by_sets if by_candidates else _by_games
    with with_large_table(words, None) as working:
        yield from zip(openers, play(Position.replay(working), entry, openers), strict=True)


def _table(words: WordList, entry: Entry, scores: dict[str, Score]) -> pd.DataFrame:
    # Rounding lets equal means tie, in whatever order they were summed.
    ranked = sorted(scores.items(), key=lambda row: (round(row[1][0], 12), *row[1][1:], row[0]))
    frame = pd.DataFrame(
        [(opener, total, total / len(words), worst) for opener, (_, total, worst) in ranked],
        columns=["opener", "total", "mean", "worst"],
    )
    if words.weights:
        frame["weighted_mean"] = [s.by_chance or s.total / len(words) for _, s in ranked]
    frame = literal(frame)
    # For the chart.
    rough = entry.shipped is not None and len(words) > EXACT_WORDS
    frame.attrs = {"strategy": entry.name, "list": words.fingerprint, "rough": rough}
    return frame


def _by_games(start: Position, entry: Entry, openers: Sequence[str]) -> Iterator[Score]:
    for opener in openers:
        lengths = steady_walk(entry_of(with_opener(opener, entry.play)), start).lengths
        yield Score.of(start, lengths.tolist())


def _by_sets(start: Position, entry: Entry, openers: Sequence[str]) -> Iterator[Score]:
    """`_by_games`, but a set of candidates is played out once, however many openers lead to it."""
    words, player = start.words, Player(entry.play, entry.name)
    replies = {start.rules.code(reply): reply for reply in start.rules.replies}
    known: dict[Members, Score] = {}
    chances = None if start.chances is None else start.chances.tolist()
    brisk = _BRISK if entry.brisk and not chances else {}

    def split(position: Position, members: Members, guess: str) -> _Split:
        parts: defaultdict[int, list[int]] = defaultdict(list)
        for member, code in zip(members, replies_to(position, guess).tolist(), strict=True):
            parts[code].append(member)
        parts.pop(start.rules.win_code, None)
        return _Split(position, members, guess, parts)

    everything = tuple(range(len(words)))
    for opener in openers:
        if len(known) > _SETS_KEPT:
            known.clear()
        # Each set that is new, before those that it is split into.
        new = [split(start, everything, opener)]
        with on_trial(0) as trial:
            for position, _, guess, parts in new:
                for code, part in parts.items():
                    if len(part) not in brisk and (members := tuple(part)) not in known:
                        turns = (*position.turns, Turn(guess, replies[code]))
                        there = Position(words, turns, np.array(part, np.intp))
                        new.append(split(there, members, player.move(there)))
        refuse_chance(entry, trial)
        for _, members, _, parts in reversed(new):
            mean = sum(map(chances.__getitem__, members)) if chances else 0
            total, worst = len(members), 0
            for part in parts.values():
                after = brisk.get(len(part)) or known[tuple(part)]
                mean, total = mean + after.by_chance, total + after.total
                worst = max(worst, after.worst)
            known[members] = Score(mean, total, 1 + worst)
        yield known.pop(everything)


def _searched(start: Position, own: Tree | None) -> dict[str, Score]:
    """The best tree found for each opener, or the strategy's `own` for the one that it has."""
    words = start.words
    twins = {opener: first_twin(start, opener) for opener in words}
    trees = filter(None, (shipped_tree(words), own))
    scores = {
        twins[tree.opener]: Score.of(start, [*map(len, tree.paths.values())])
        for tree in trees
        if tree.opener in words
    }
    # A shipped tree was not made for weights, so with them it is only one to beat.
    alike = start.chances is None
    leaders = [word for word in dict.fromkeys(twins.values()) if not (alike and word in scores)]
    rounds = _ROUNDS if alike else _WEIGHTED_ROUNDS
    rounds = ((EVERY, None),) if len(words) <= EXACT_WORDS else rounds
    # The cost of a search grows about as its width does.
    work = sum(len(leaders[:count]) * width for width, count in rounds)
    with closing(Searcher(start)) as searcher, progress_bar(work) as bar:
        for width, count in rounds:
            leaders = leaders[:count]
            for opener, score in zip(leaders, searcher.opened_with(leaders, width), strict=True):
                scores[opener] = min(score, scores.get(opener, score))
                bar.update(width)
            leaders.sort(key=scores.__getitem__)
    return {opener: scores[twin] for opener, twin in twins.items()}
