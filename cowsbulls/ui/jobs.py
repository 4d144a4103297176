"""Slow work, done in the background so that no move waits for it."""

import logging
import math
import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from cowsbulls.core.deadline import OutOfTime, within
from cowsbulls.core.errors import Cancelled, CowsBullsError, worded
from cowsbulls.ui.render import as_control

T = TypeVar("T")

log = logging.getLogger("cowsbulls")


def explain(error: Exception) -> str:
    """What to show for an error. The text of an unexpected one might hold a secret."""
    if isinstance(error, CowsBullsError):
        return worded(error, as_control)
    # A kernel copies its standard error to the browser, so the log gets the place and no text.
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s at\n%s", type(error).__name__, where)
    return f"Something went wrong ({type(error).__name__}). Your game is safe."


class TooLong(Cancelled):
    """The server's limit has ended a piece of work."""


def _work_seconds() -> float:
    try:
        return float(os.environ["COWSBULLS_WORK_SECONDS"]) or math.inf
    except (KeyError, ValueError):
        return math.inf


@contextmanager
def limited() -> Iterator[None]:
    """Keep a piece of work to the server's limit. It should change nothing before its end."""
    seconds = _work_seconds()
    try:
        with within(seconds):
            yield
    except OutOfTime:
        raise TooLong(
            f"That needs more than the {seconds:g} s that this server allows. Nothing is lost, "
            "and a shorter list is quicker."
        ) from None


@dataclass
class Job(Generic[T]):
    """Work that is `pending`, or has a `value` or an `error` to show.

    If the server's limit has `stopped` it, any value is that of the quick work `instead`.
    """

    key: object
    work: Callable[[], T]
    value: T | None = None
    instead: Callable[[], T] | None = None
    error: str = ""
    stopped: bool = False
    done: threading.Event = field(default_factory=threading.Event)
    began: float = field(default_factory=time.monotonic)
    shown_pending: bool = False

    @classmethod
    def finished(cls, value: T) -> "Job[T]":
        job = cls(value, lambda: value, value)
        job.done.set()
        return job

    @property
    def pending(self) -> bool:
        return not self.done.is_set()

    def value_within(self, seconds: float) -> T | None:
        """The value, if the job ends within so many seconds of its start."""
        self.done.wait(self.began + seconds - time.monotonic())
        return self.value

    def run(self) -> T:
        try:
            with limited():
                return self.work()
        except TooLong:
            self.stopped = True
            if self.instead is None:
                raise
        return self.instead()


class Jobs:
    """Named slots, each holding the newest job asked of it and running one at a time."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._lock = threading.Lock()
        self._jobs: dict[str, Job[Any]] = {}
        self._busy: set[str] = set()
        self._workers: list[threading.Thread] = []

    def get(
        self,
        slot: str,
        key: object,
        work: Callable[[], T],
        grace: float = 0,
        instead: Callable[[], T] | None = None,
    ) -> Job[T]:
        """The job for `key`, started if it is new. One that ends within `grace` seconds is done."""
        with self._lock:
            job = self._jobs.get(slot)
            if job is not None and job.key == key:
                return job
            job = self._jobs[slot] = Job(key, work, instead=instead)
            if slot not in self._busy:
                self._busy.add(slot)
                worker = threading.Thread(target=self._run, args=(slot, job), daemon=True)
                worker.start()
                self._workers = [*(each for each in self._workers if each.is_alive()), worker]
        job.done.wait(grace)
        with self._lock:
            job.shown_pending = job.pending
        return job

    def try_again(self) -> None:
        """Forget what the limit left with no value, so that asking for it starts it afresh."""
        with self._lock:
            for slot, job in list(self._jobs.items()):
                if job.stopped and job.error and not job.pending:
                    del self._jobs[slot]

    def wait(self) -> None:
        """Return once every job has ended and been shown."""
        while worker := next((each for each in self._workers if each.is_alive()), None):
            worker.join()

    def _run(self, slot: str, job: Job[Any]) -> None:
        while True:
            try:
                job.value = job.run()
            except Exception as error:
                job.error = explain(error)
            with self._lock:
                job.done.set()
                if self._jobs[slot] is job:
                    self._busy.remove(slot)
                    break
                job = self._jobs[slot]
        # The slot is free by now: showing the result waits for the visitor, who may need it.
        if job.shown_pending:
            self._on_done()
