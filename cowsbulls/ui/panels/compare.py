"""The Compare panel: any strategies against every secret."""

import io
import os
import threading
import time
import zipfile
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cowsbulls.core.errors import Cancelled, IllegalGuess, RulesError
from cowsbulls.core.text import quote
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.panel import Form, Panel

if TYPE_CHECKING:
    from cowsbulls.analysis.result import Comparison

_USUAL = ("simple", "advanced", "entropy", "best")
_PROGRESS_EVERY = 0.2


@dataclass(eq=False)
class _Run:
    """One press of Run. The worker writes `share` and `playing`; the panel only reads them."""

    names: tuple[str, ...]
    words: WordList
    cancel: threading.Event = field(default_factory=threading.Event)
    share: float = 0.0
    playing: str = ""
    reported: float = 0.0


def _work_seconds() -> float | None:
    """The cap that a server puts on one visitor's comparison."""
    try:
        return float(os.environ["COWSBULLS_WORK_SECONDS"]) or None
    except (KeyError, ValueError):
        return None


class ComparePanel(Panel):
    """Plays the ticked strategies against every secret, in the background."""

    _template = "compare.html"

    def _prepare(self) -> None:
        self._ticked: tuple[str, ...] = _USUAL
        self._run: _Run | None = None
        self._last: Comparison | None = None
        self._chart_name = ""
        self._word = ""
        self._packing: Job[None] | None = None

    def _job(self, run: _Run) -> Job[None]:
        return self._visitor.later.get(f"{id(self)} compare", run, lambda: self._compare(run))

    def _view(self) -> dict[str, Any]:
        words = self._visitor.words()
        if self._run and self._run.words != words:
            self._run.cancel.set()
            self._run = None
        job = self._job(self._run) if self._run else None
        result = self._last if self._last and self._last.words == words else None
        view = {"words": words, "strategies": STRATEGIES, "ticked": self._ticked}
        view |= {"run": self._run, "job": job, "result": result, "packing": self._packing}
        return view | (self._result_view(result, words) if result else {})

    def _result_view(self, result: "Comparison", words: WordList) -> dict[str, Any]:
        from cowsbulls.analysis.result import CHARTS

        name = self._chart_name if self._chart_name in CHARTS else next(iter(CHARTS))
        draw = CHARTS[name][1]
        return {
            "charts": {name: chart[0] for name, chart in CHARTS.items()},
            "chart_name": name,
            "chart": self._chart("chart", (result, name), lambda ax: draw(result, ax)),
            "word": self._word,
            "paths": result.paths(self._word) if self._word in words else None,
        }

    def _compare(self, run: _Run) -> None:
        def progress(name: str, done: int, secrets: int) -> None:
            place = run.names.index(name) if name in run.names else 0
            run.playing, run.share = name, (place + done / secrets) / len(run.names)
            if time.monotonic() - run.reported > _PROGRESS_EVERY:
                run.reported = time.monotonic()
                with self._visitor.lock:
                    self._refresh()

        from cowsbulls.analysis.compare import compare

        seconds, started = _work_seconds(), time.monotonic()
        timer = threading.Timer(seconds or 0, run.cancel.set)
        timer.daemon = True
        if seconds:
            timer.start()
        try:
            result = compare(list(run.names), run.words, progress=progress, cancel=run.cancel)
        except Cancelled:
            if seconds and time.monotonic() - started >= seconds:
                raise Cancelled(
                    f"This server stops a comparison after {seconds:g} seconds. Tick fewer "
                    "strategies or choose a shorter list."
                ) from None
            raise Cancelled("Cancelled.") from None
        finally:
            timer.cancel()
        with self._visitor.lock:
            self._last = result

    def _on_tick(self, form: Form) -> None:
        self._ticked = tuple(name for name in STRATEGIES if form.text(name))

    def _on_run(self, form: Form) -> None:
        self._on_tick(form)
        if not self._ticked:
            raise RulesError("Tick at least one strategy.")
        self._on_cancel(form)
        self._run = _Run(self._ticked, self._visitor.words())
        self._job(self._run)

    def _on_cancel(self, form: Form) -> None:
        if self._run:
            self._run.cancel.set()

    def _on_chart(self, form: Form) -> None:
        self._chart_name = form.text("chart")

    def _on_trace(self, form: Form) -> None:
        words = self._visitor.words()
        word = words.check_word(form.text("word"))
        if word not in words:
            raise IllegalGuess(f"{quote(word)} is not among the secrets that were played.")
        self._word = word

    def _on_download(self, form: Form) -> None:
        if (result := self._last) and not (self._packing and self._packing.pending):
            self._packing = self._visitor.later.get(
                f"{id(self)} pack", object(), lambda: self._pack(result)
            )

    def _pack(self, result: "Comparison") -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in result.files():
                archive.writestr(name, data)
        self._download("cowsbulls-comparison.zip", content.getvalue())
