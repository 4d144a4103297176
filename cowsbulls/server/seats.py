"""The kernels of one server: one a visitor, one kept warm, and never more than the cap.

Voila's own pool has no cap, and cannot tell a tab why its kernel went. Here each kernel lives
inside one task that holds a place from before its start until after its shutdown, so the cap
holds however visitors arrive, and no path leaves a kernel behind. A tab that reloads shows the
same ticket, and its new kernel follows the old one in that task.
"""

import asyncio
import contextlib
import logging
import os
import time
import uuid
from collections.abc import Awaitable
from typing import Any, Literal, TypeVar

from cowsbulls.server.startup import Output, Program, run_notebook

T = TypeVar("T")
Ending = Literal["left", "idle", "died", "failed", "stopped"]

# Warming the next kernel at once would compete with the page that is just loading.
REFILL_SECONDS = 2.0
# A reload and a close look alike, so a place is kept this long after either.
KEEP_SECONDS = 10.0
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
        # The seat that takes over this one's place, or None once the place is given up.
        self.heir: asyncio.Future[Seat | None] = loop.create_future()
        self.taken = False
        self.ticket = ""
        self.watched = 0.0  # when its page last said that it is in use with no action

    def end(self, why: Ending) -> None:
        if not self.ending.done():
            self.ending.set_result(why)

    def bequeath(self, heir: "Seat | None") -> None:
        if not self.heir.done():
            self.heir.set_result(heir)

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
    def __init__(self, manager: Any, program: Program, cap: int, idle_seconds: float) -> None:
        self._manager = manager
        self._program = program
        self.idle_seconds = idle_seconds
        self._places = asyncio.Semaphore(cap)
        # In a rush, the first to come should play while the last still wait.
        self._cores = asyncio.Semaphore(os.cpu_count() or 1)
        self._seats: set[Seat] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._spare: Seat | None = None

    def warm(self) -> None:
        """Start a kernel for the next visitor, as soon as there is a place for it."""
        if self._spare is None:
            self._spare = self._open()

    def take(self, ticket: str = "") -> Seat:
        """A seat for a visitor, who must end it. Places go in order of arrival.

        A `ticket` that holds a place, in the room or in the queue, keeps it.
        """
        holders = (s for s in self._seats if ticket and s.ticket == ticket and not s.heir.done())
        before = next(holders, None)
        if self._spare is not None and self._spare.ending.done():
            self._spare = None
        if before and not (self._spare and self._spare.placed.is_set()):
            seat = Seat()
            self._seats.add(seat)
            if before.placed.is_set():
                seat.placed.set()
            before.bequeath(seat)
        else:
            seat, self._spare = self._spare or self._open(), None
        if before:
            before.bequeath(None)
            before.end("left")
        seat.taken, seat.ticket = True, ticket
        seat.outputs.add_done_callback(self._refill)
        return seat

    def is_busy(self, seat: Seat) -> bool:
        """Whether the seat's kernel is working on a request."""
        if seat.kernel_id not in self._manager:
            return False
        return getattr(self._manager.get_kernel(seat.kernel_id), "execution_state", "") == "busy"

    async def close(self) -> None:
        self._closed = True
        for seat in self._seats:
            seat.end("stopped")
            seat.bequeath(None)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _refill(self, _: object) -> None:
        asyncio.get_running_loop().call_later(REFILL_SECONDS, self.warm)

    def _open(self) -> Seat:
        seat = Seat()
        if self._closed:
            seat.end("stopped")
        else:
            self._seats.add(seat)
            task = asyncio.create_task(self._hold_place(seat))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return seat

    async def _hold_place(self, seat: Seat | None) -> None:
        place = asyncio.create_task(self._places.acquire())
        try:
            while seat:
                await self._live(seat, place)
                if seat.ticket and seat.ending.result() != "idle":
                    await asyncio.wait([seat.heir], timeout=KEEP_SECONDS)
                seat.bequeath(None)
                self._seats.remove(seat)
                seat = seat.heir.result()
        finally:
            if not place.cancel():
                self._places.release()

    async def _live(self, seat: Seat, place: asyncio.Future[Any]) -> None:
        try:
            await seat.unless_ended(asyncio.shield(place))
            seat.placed.set()
            await self._run(seat)
        except Ended:
            pass
        except Exception as error:
            log.error("The app did not start. %s", error)
        finally:
            seat.end("failed")
            seat.outputs.cancel()

    async def _run(self, seat: Seat) -> None:
        async with contextlib.AsyncExitStack() as stack:
            await seat.unless_ended(self._cores.acquire())
            try:
                if seat.ending.done():
                    return
                folder, environment = stack.enter_context(self._program.prepared())
                stack.push_async_callback(self._shut_down, seat)
                self._manager.connection_dir = folder
                # Never cancelled: a process half started could not be shut down.
                await self._manager.start_kernel(kernel_id=seat.kernel_id, env=environment, path="")
                kernel = self._manager.get_kernel(seat.kernel_id)
                outputs = await seat.unless_ended(run_notebook(self._program.notebook, kernel))
                seat.outputs.set_result(outputs)
            finally:
                self._cores.release()
            seat.end(await seat.unless_ended(self._watch(seat, kernel)))

    async def _shut_down(self, seat: Seat) -> None:
        if seat.kernel_id in self._manager:
            # A kernel holds nothing to save: the browser keeps the game.
            await self._manager.shutdown_kernel(seat.kernel_id, now=True)

    async def _watch(self, seat: Seat, kernel: Any) -> Ending:
        seen, since = None, time.monotonic()
        while await kernel.is_alive():
            activity = (seat.taken, seat.watched, kernel.last_activity)
            if activity != seen:
                seen, since = activity, time.monotonic()
            elif seat.taken and time.monotonic() - since > self.idle_seconds:
                return "idle"
            await asyncio.sleep(_WATCH_SECONDS)
        return "died"
