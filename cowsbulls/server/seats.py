"""The kernels of one server: one a visitor, one kept warm, and never more than the cap.

Voila's own pool has no cap, and cannot tell a tab why its kernel went. Here each kernel lives
inside one task that holds a place from before its start until after its shutdown, so the cap
holds however visitors arrive, and no path leaves a kernel behind.
"""

import asyncio
import logging
import os
import time
import uuid
from collections.abc import Awaitable
from pathlib import Path
from typing import Any, Literal, TypeVar

from cowsbulls.server.startup import Output, run_notebook

T = TypeVar("T")
Ending = Literal["left", "idle", "died", "failed", "stopped"]

# Warming the next kernel at once would compete with the page that is just loading.
REFILL_SECONDS = 2.0
_WATCH_SECONDS = 0.5

log = logging.getLogger(__name__)


class Ended(Exception):
    """The seat ended during a wait."""


class Seat:
    """One kernel's life, from the queue for a place to its shutdown."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.kernel_id = str(uuid.uuid4())
        self.placed = asyncio.Event()
        self.outputs: asyncio.Future[list[Output]] = loop.create_future()
        self.ending: asyncio.Future[Ending] = loop.create_future()
        self.taken = False

    def end(self, why: Ending) -> None:
        if not self.ending.done():
            self.ending.set_result(why)

    async def unless_ended(self, work: Awaitable[T]) -> T:
        """The result of `work`; if the seat ends first, cancel it and raise Ended."""
        task = asyncio.ensure_future(work)
        either: list[asyncio.Future[Any]] = [task, self.ending]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            return task.result()
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        raise Ended


class Seats:
    def __init__(
        self,
        manager: Any,
        notebook: Path,
        environment: dict[str, str],
        cap: int,
        idle_seconds: float,
    ) -> None:
        self._manager = manager
        self._notebook = notebook
        self._environment = environment
        self._idle_seconds = idle_seconds
        self._places = asyncio.Semaphore(cap)
        # In a rush, the first to come should play while the last still wait.
        self._cores = asyncio.Semaphore(os.cpu_count() or 1)
        self._lives: dict[Seat, asyncio.Task[None]] = {}
        self._closed = False
        self._spare: Seat | None = None

    def warm(self) -> None:
        """Start a kernel for the next visitor, as soon as there is a place for it."""
        if self._spare is None:
            self._spare = self._open()

    def take(self) -> Seat:
        """A seat for a new visitor, who must end it. Places go in order of arrival."""
        seat, self._spare = self._spare, None
        if seat is None or seat.ending.done():
            seat = self._open()
        seat.taken = True
        seat.outputs.add_done_callback(self._refill)
        return seat

    async def close(self) -> None:
        self._closed = True
        for seat in self._lives:
            seat.end("stopped")
        await asyncio.gather(*self._lives.values(), return_exceptions=True)

    def _refill(self, _: object) -> None:
        asyncio.get_running_loop().call_later(REFILL_SECONDS, self.warm)

    def _open(self) -> Seat:
        seat = Seat()
        if self._closed:
            seat.end("stopped")
        else:
            self._lives[seat] = asyncio.create_task(self._live(seat))
        return seat

    async def _live(self, seat: Seat) -> None:
        try:
            await seat.unless_ended(self._places.acquire())
            try:
                seat.placed.set()
                await self._run(seat)
            finally:
                self._places.release()
        except Ended:
            pass
        except Exception as error:
            log.error("The app did not start. %s", error)
        finally:
            seat.end("failed")
            seat.outputs.cancel()
            del self._lives[seat]

    async def _run(self, seat: Seat) -> None:
        try:
            await seat.unless_ended(self._cores.acquire())
            try:
                # Never cancelled: a process half started could not be shut down.
                await self._manager.start_kernel(
                    kernel_id=seat.kernel_id, env=self._environment, path=""
                )
                kernel = self._manager.get_kernel(seat.kernel_id)
                outputs = await seat.unless_ended(run_notebook(self._notebook, kernel))
                seat.outputs.set_result(outputs)
            finally:
                self._cores.release()
            seat.end(await seat.unless_ended(self._watch(seat, kernel)))
        finally:
            if seat.kernel_id in self._manager:
                # A kernel holds nothing to save: the browser keeps the game.
                await self._manager.shutdown_kernel(seat.kernel_id, now=True)

    async def _watch(self, seat: Seat, kernel: Any) -> Ending:
        seen, since = None, time.monotonic()
        while await kernel.is_alive():
            activity = (seat.taken, kernel.last_activity)
            if activity != seen:
                seen, since = activity, time.monotonic()
            elif seat.taken and time.monotonic() - since > self._idle_seconds:
                return "idle"
            await asyncio.sleep(_WATCH_SECONDS)
        return "died"
