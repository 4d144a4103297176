"""The Compare panel: any strategies against every secret."""

import io
import threading
import time
import uuid
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import traitlets

from cowsbulls.core.errors import Cancelled, IllegalGuess, RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES, Entry, entry_of
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.menus import Choice, Menu, as_choice
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.traits import Checked

if TYPE_CHECKING:
    from cowsbulls.analysis.result import Comparison

_USUAL = ("simple", "advanced", "entropy", "best")
_PROGRESS_EVERY = 0.2
# A run takes about a second while its strategies times its words squared are no more than this,
# and any strategy that must search has no more words than the second.
_QUICK_PAIRS = 40_000_000
_QUICK_SEARCH = 200


@dataclass(eq=False)
class _Run:
    """One press of Run. The worker writes `share` and `begun`; the panel only reads them."""

    strategies: tuple[Choice, ...]
    words: WordList
    cancel: threading.Event = field(default_factory=threading.Event)
    share: float = 0.0
    begun: list[str] = field(default_factory=list)  # the labels of the strategies so far
    reported: float = 0.0


def _is_quick(strategies: tuple[Choice, ...], words: WordList) -> bool:
    """Whether a run is short enough to start unasked. A user's own strategy may take any time."""

    def is_quick(entry: Entry) -> bool:
        if entry.shipped and not entry.shipped(words):
            return len(words) <= _QUICK_SEARCH and not entry.must_compile(Position.replay(words))
        return entry.stateless and entry in STRATEGIES.values()

    small = 0 < len(strategies) * len(words) ** 2 <= _QUICK_PAIRS
    return small and all(is_quick(entry_of(choice)) for choice in strategies)


def _as_choices(value: object) -> tuple[Choice, ...]:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    choices = [as_choice(each) for each in (value if several else [value])]  # type: ignore[attr-defined]
    return tuple({id(entry_of(choice).play): choice for choice in choices}.values())


class ComparePanel(Panel):
    """Plays the ticked strategies against every secret, in the background.

    Parameters
    ----------
    source : WordList, panel or App, optional
        A list to play on, or a panel whose list this one shares.
    **kwargs
        The trait `strategies` (names or callables), and those of any widget. The trait `results`
        is read-only.

    Examples
    --------
    >>> panel = ComparePanel(strategies=["simple", lambda position: position.candidates[-1]])
    >>> len(panel.strategies), panel.results
    (2, None)
    """

    _template = "compare.html"
    _ticked: tuple[Choice, ...]
    _stale = "Nothing was done, for the word list had changed meanwhile."
    _followed = ("strategies", "results")

    strategies = Checked(_as_choices, "The ticked strategies: names, or any callables.")
    results = traitlets.Any(read_only=True, help="What `compare` gave for the list in force.")

    @traitlets.default("strategies")
    def _read_strategies(self) -> tuple[Choice, ...]:
        return self._ticked

    def _write_strategies(self, strategies: tuple[Choice, ...]) -> None:
        with self._visitor.changing():
            self._menu.add(strategies)
            self._ticked = strategies

    @traitlets.default("results")
    def _read_results(self) -> "Comparison | None":
        last = self._last
        return last if last and last.words.plays_like(self._visitor.words()) else None

    def close(self) -> None:
        """Remove the panel from the page, and stop its comparison."""
        if run := getattr(self, "_run", None):
            run.cancel.set()
        super().close()

    def _prepare(self, source: object) -> None:
        self._menu = Menu()
        self._ticked = _USUAL
        self._run: _Run | None = None
        self._running: Job[None] | None = None
        self._last: Comparison | None = None
        self._last_id = ""
        self._opened_on: WordList | None = None
        self._packing: Job[None] | None = None

    def _keep_up(self) -> None:
        if self._run and not self._run.words.plays_like(self._visitor.words()):
            self._run.cancel.set()
            self._run = self._running = None
        is_new = self._opened_on is None and self._ticked == _USUAL
        if is_new and "ticked" in self._draft:
            keys = self._draft["ticked"].split(",")
            self._ticked = tuple(key for key in STRATEGIES if key in keys)

    def _step(self) -> str:
        return self._visitor.words().fingerprint[:8]

    def _open(self, words: WordList) -> None:
        """Start a quick run when a person first sees the panel on this list."""
        seen = self._alone or self._line["panel"] == "compare"
        if seen and not words.plays_like(self._opened_on):
            self._opened_on = words
            if not self._run and _is_quick(self._ticked, words):
                self._start()

    def _start(self) -> None:
        if self._run:
            self._run.cancel.set()
        self._run = run = _Run(self._ticked, self._visitor.words())
        self._running = self._job("compare", run, lambda: self._play_all(run))

    def _view(self) -> dict[str, Any]:
        words = self._visitor.words()
        self._open(words)
        result, run = self._read_results(), self._run
        begun = len(run.begun) if run else 0  # read once, since the worker goes on meanwhile
        view = {
            "words": words,
            "menu": self._menu,
            "ticked": [self._menu.key(choice) for choice in self._ticked],
            "first": [*_USUAL, *self._menu.own],
            "run": run,
            "job": self._running,
            "playing": entry_of(run.strategies[begun - 1]) if run and begun else None,
            "result": result,
            "result_id": self._last_id,
            "lost": not (run or result) and self._draft.get("ran") == self._step(),
            "packing": self._packing,
        }
        return view | (self._result_view(result, words) if result else {})

    def _result_view(self, result: "Comparison", words: WordList) -> dict[str, Any]:
        from cowsbulls.analysis.result import CHARTS

        name, word = self._draft.get("chart", ""), self._draft.get("word", "")
        name = name if name in CHARTS else next(iter(CHARTS))
        draw = CHARTS[name][1]
        return {
            "charts": {name: chart[0] for name, chart in CHARTS.items()},
            "chart_name": name,
            "chart": self._chart("chart", (result, name), lambda ax: draw(result, ax)),
            "word": word,
            "paths": result.paths(word) if word in words else None,
        }

    def _play_all(self, run: _Run) -> None:
        def progress(name: str, done: int, secrets: int) -> None:
            if name not in run.begun:
                run.begun.append(name)
            run.share = (len(run.begun) - 1 + done / secrets) / len(run.strategies)
            if time.monotonic() - run.reported > _PROGRESS_EVERY:
                run.reported = time.monotonic()
                with self._visitor.lock:
                    self._redraw()

        from cowsbulls.analysis.compare import compare

        try:
            result = compare(run.strategies, run.words, progress=progress, cancel=run.cancel)
        except Cancelled:
            raise Cancelled("Cancelled.") from None
        with self._visitor.changing():
            self._last, self._last_id, self._packing = result, uuid.uuid4().hex, None

    def _on_tick(self, form: Form) -> None:
        keys = [key for key in self._menu.entries if form.text(key)]
        # The same ticks keep the order, and the objects, that Python gave.
        if set(keys) != set(map(self._menu.key, self._ticked)):
            self.strategies = tuple(map(self._menu.choice, keys))
        self._draft["ticked"] = ",".join(keys)

    def _on_run(self, form: Form) -> None:
        self._on_tick(form)
        if not self._ticked:
            raise RulesError("Tick at least one strategy.")
        self._draft["ran"] = self._step()
        self._start()

    def _on_cancel(self, form: Form) -> None:
        if self._run and self._running and self._running.pending:
            self._run.cancel.set()
        elif not (self._run and self._run.cancel.is_set()):
            self._message = "The comparison had already ended."

    def _on_chart(self, form: Form) -> None:
        self._draft["chart"] = form.text("chart")

    def _on_trace(self, form: Form) -> None:
        self._draft["word"], words = "", self._visitor.words()
        word = words.check_word(form.text("word"))
        if word not in words:
            raise IllegalGuess(f"{words.quote(word)} is not among the secrets that were played.")
        self._draft["word"] = word

    def _on_download(self, form: Form) -> None:
        if form.text("result") != self._last_id:
            raise RulesError("Nothing was downloaded, for the results that you saw have gone.")
        self._start_packing()

    def _start_packing(self) -> None:
        if (result := self._read_results()) and not (self._packing and self._packing.pending):
            self._packing = self._job("pack", object(), lambda: self._pack(result))

    def _on_try_again(self, form: Form) -> None:
        super()._on_try_again(form)
        if self._packing and self._packing.stopped:
            self._start_packing()

    def _pack(self, result: "Comparison") -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in result.files(by_place=True):
                archive.writestr(name, data)
        self._download("cowsbulls-comparison.zip", content.getvalue())
