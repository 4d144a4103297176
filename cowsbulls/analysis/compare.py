"""`compare`: every strategy against every secret."""

import copy
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cowsbulls.analysis.entrants import Choices, entrants
from cowsbulls.analysis.progress import progress_bar
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.walk import Badge, Record, Walk, replay, walk
from cowsbulls.core.deadline import check_time, off_the_clock
from cowsbulls.core.errors import Cancelled, StrategyError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import check_flag
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.strategies.best import warm_up
from cowsbulls.strategies.registry import STRATEGIES, Entry
from cowsbulls.strategies.running import Player, in_background, move_limit
from cowsbulls.strategies.trial import Trial, on_trial
from cowsbulls.treesearch.options import check_counts, check_hooks

Progress = Callable[[str, int, int], object]  # the strategy, secrets done, secrets in all

TRIALS = 10
# Up to this many words, a comparison keeps the whole reply table: 512 MiB.
TABLE_WORDS = 23_170
_REPORT_SECONDS = 0.1


def compare(
    strategies: Choices | None = None,
    words: WordList | None = None,
    *,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
    move_seconds: float | None = None,
    trials: int | None = None,
    seed: int | None = 0,
    keep_going: bool = False,
) -> Comparison:
    """Play each strategy against every secret, with the games that `play_out` would give.

    Parameters
    ----------
    strategies : names, callables, `module:function`, `path/to/file.py:function`, or folders whose
        files each define `strategy`; or a mapping from your labels to those. By default, the main
        built-in ones.
    words : the list; by default, four-letter English. Its weights give `weighted_mean`.
    progress : called with a strategy's name, the secrets done and the secrets in all. Without
        it, a long run shows a bar.
    cancel : setting this event raises `Cancelled`.
    move_seconds : the limit for one move of a strategy of your own; by default, a minute.
    trials : how often a strategy with chance plays the whole list; by default, 10 times.
    seed : the seed of `chance()`; None for new draws.
    keep_going : leave out a strategy that fails, and give its cause in the result's `failures`.
        If all fail, that is still an error.

    Returns
    -------
    A result with the DataFrames `summary`, `games`, `turns`, `openers` and `hardest`, the
    `plot_` methods, `paths(secret)` and `save(folder)`.

    >>> import cowsbulls as cb
    >>> cb.compare(["simple", "minimax"], cb.word_list("mastermind")).summary.round(2)
      strategy opener  total  mean  worst
    0   simple   1111   7471  5.76      9
    1  minimax   1122   5801  4.48      5
    """
    words = or_default(words)
    if strategies is None:
        strategies = [name for name, entry in STRATEGIES.items() if entry.usual(words)]
    check_counts(trials=trials)
    check_hooks(progress, cancel)
    limit = move_limit(move_seconds)
    check_flag("keep_going", keep_going)
    entries, records, failures = {}, {}, {}
    for name, entrant in entrants(strategies, limit, cancel):
        if isinstance(entrant, Entry):
            entries[name] = entrant
        elif keep_going:
            failures[name] = str(entrant)
        else:
            raise entrant
    with (
        _bar(list(entries), len(words)) if progress is None else nullcontext(progress) as report,
        with_large_table(words, cancel) as working,
    ):
        contest = _Contest(working, trials, seed, cancel)
        for name, entry in entries.items():
            player = Player(entry.play, name, limit, cancel)
            try:
                records[name] = contest.record(entry, player, report)
            except StrategyError as error:
                if not keep_going:
                    raise
                failures[name] = str(error)
    if not records:
        raise StrategyError("\n".join(["No strategy finished.", *failures.values()]))
    return Comparison(words, records, failures)


@contextmanager
def _bar(names: list[str], size: int) -> Iterator[Progress]:
    def show(name: str, done: int, size: int) -> None:
        bar.set_description_str(name, refresh=False)
        bar.update(names.index(name) * size + done - bar.n)

    with progress_bar(len(names) * size, " games") as bar:
        yield show


def _check(cancel: threading.Event | None) -> None:
    check_time()
    if cancel is not None and cancel.is_set():
        raise Cancelled("The comparison was cancelled.")


@contextmanager
def with_large_table(words: WordList, cancel: threading.Event | None) -> Iterator[WordList]:
    """A copy of the list. Every long move reads its table, which so hears of a cancel too."""
    working = copy.copy(words)
    working.table = words.table.roomier(TABLE_WORDS, partial(_check, cancel))
    try:
        yield working
    finally:
        working.table = words.table  # a cache or a strategy may have kept the copy


@dataclass
class _Contest:
    """What the strategies of one comparison share."""

    words: WordList
    trials: int | None
    seed: int | None
    cancel: threading.Event | None
    memo: dict[Hashable, Any] = field(default_factory=dict)

    def record(self, entry: Entry, player: Player, report: Progress) -> Record:
        size, trials = len(self.words), self.trials or TRIALS
        shown, due = 0, 0.0

        def tell(trial: Trial, done: int) -> None:
            nonlocal shown, due
            _check(self.cancel)
            if trial.generator is not None or trial.number:
                done = (trial.number * size + done) // trials
            shown = max(shown, done)
            if shown == size or time.monotonic() >= due:
                due = time.monotonic() + _REPORT_SECONDS
                report(player.name, shown, size)

        def run(number: int) -> tuple[Walk, bool]:
            # The brisk strategies are so quick that keeping their moves would slow them.
            with on_trial(self.seed, number, None if entry.brisk else self.memo) as trial:
                told = partial(tell, trial)
                told(0)
                if entry.must_compile(Position.replay(self.words)):
                    _wait_for(warm_up, partial(told, 0))
                play = partial(walk, brisk=entry.brisk) if entry.stateless else replay
                return play(player, Position.replay(self.words), told), trial.generator is not None

        first, drew = run(0)
        # One that varies by means of its own may just remember earlier games: it gets more
        # trials only when they are asked for.
        chance = drew or (self.trials is not None and not first.is_tree)
        more = [run(number)[0] for number in range(1, trials if chance else 1)]
        return Record(Badge(entry.name, entry.title, entry.colours), [first, *more], chance)


@off_the_clock()
def _wait_for(work: Callable[[], None], tick: Callable[[], object]) -> None:
    """Do work that nothing can interrupt in a thread, which is left behind if `tick` raises."""
    thread, outcome = in_background(work)
    while not outcome.done():
        thread.join(0.05)
        tick()
    outcome.result()
