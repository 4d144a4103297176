"""Where tasks run: on threads that share one cache, or on a Dask cluster."""

import contextlib
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

from cowsbulls.core.errors import Cancelled
from cowsbulls.treesearch.engine import Engine
from cowsbulls.treesearch.memory import MEGABYTE
from cowsbulls.treesearch.problem import Problem
from cowsbulls.treesearch.run import Answer, ClusterFailed
from cowsbulls.treesearch.tasks import Task, perform
from cowsbulls.treesearch.weighted.solver import WeightedEngine

_RECOUNT_SECONDS = 5


def _engine(problem: Problem, cache: int, threads: int) -> Engine:
    """With a cache of so many bytes, or a smaller one if the system grants no more."""
    kind = Engine if problem.grains is None else WeightedEngine
    try:
        return kind(problem, cache, threads)
    except MemoryError:
        if cache < MEGABYTE:
            raise
    # Less than half, which leaves the threads some room.
    return _engine(problem, cache // 8, threads)


class Threads:
    def __init__(self, problem: Problem, cache: int, jobs: int) -> None:
        self.size = jobs
        self._engine = _engine(problem, cache, jobs)
        # Even one job gets a thread, so that the caller's stays free to hear Ctrl-C.
        self._executor = ThreadPoolExecutor(jobs, "cowsbulls-search")

    def submit(self, task: Task, budget: int) -> Future[Answer]:
        return self._executor.submit(lambda: perform(self._engine.solver(), task, budget))

    def result(self, future: Future[Answer]) -> Answer:
        return future.result()

    def close(self) -> None:
        self._engine.stop[0] = 1
        self._executor.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _blaming_the_cluster() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ClusterFailed(f"The cluster failed: {type(error).__name__}: {error}") from error


class Cluster:
    """Each worker builds its own table and cache. Dask runs again any task whose worker dies."""

    def __init__(self, problem: Problem, cache: int, client: Any) -> None:
        self._client = client
        self._count_threads()
        self._executor: Executor = client.get_executor(pure=False)
        self._run = uuid.uuid4().hex
        keys = ("guesses", "secrets", "rules", "hard", "played", "chances")
        game = {key: getattr(problem, key) for key in keys}
        self._recipe = game, cache

    def submit(self, task: Task, budget: int) -> Future[Answer]:
        if time.monotonic() > self._recount_at:
            self._count_threads()
        with _blaming_the_cluster():
            return self._executor.submit(_on_worker, self._run, self._recipe, task, budget)

    def result(self, future: Future[Answer]) -> Answer:
        with _blaming_the_cluster():
            return future.result()

    def _count_threads(self) -> None:
        # Workers come and go. A second task for each thread hides the trip to the scheduler.
        with _blaming_the_cluster():
            self.size = 2 * max(sum(self._client.nthreads().values()), 1)
        self._recount_at = time.monotonic() + _RECOUNT_SECONDS

    def close(self) -> None:
        def release() -> None:
            with contextlib.suppress(Exception):
                self._executor.shutdown(wait=False)
                self._client.run(_release, self._run, on_error="ignore")

        # A lost worker or scheduler must not hold up the result.
        thread = threading.Thread(target=release, daemon=True)
        thread.start()
        thread.join(0.4)


# A worker's state. It keeps few engines, as a driver that is killed never releases its own.
_KEPT_ENGINES = 2
_engines: dict[str, Engine] = {}
_released: set[str] = set()
_building = threading.Lock()


def _on_worker(run: str, recipe: Any, task: Task, budget: int) -> Answer:
    from distributed import get_worker

    def check() -> None:
        if run in _released:
            raise Cancelled("The search has ended.")

    with _building:
        check()
        engine = _engines.get(run)
        if engine is None:
            for old in list(_engines)[: 1 - _KEPT_ENGINES]:
                _engines.pop(old, None)
            game, cache = recipe
            problem = Problem(**game, check=check)
            engine = _engines[run] = _engine(problem, cache, get_worker().state.nthreads)
            if run in _released:
                _release(run)
    return perform(engine.solver(), task, budget)


def _release(run: str) -> None:
    _released.add(run)
    if engine := _engines.pop(run, None):
        engine.stop[0] = 1
