"""Run the server until it is told to stop, and leave nothing behind."""

import asyncio
import contextlib
import logging
import signal
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tornado.httpserver import HTTPServer

from cowsbulls.core.words import WordList
from cowsbulls.rooms.desk import sweep
from cowsbulls.rooms.file import RoomError, RoomsFile, serve_rooms
from cowsbulls.server import site, startup
from cowsbulls.server.seats import Seats
from cowsbulls.server.warmup import warming_up
from cowsbulls.storage.links import serve_address

# A browser loads the page over six connections, which would otherwise stay for an hour. On a busy
# computer it may take many seconds to use one that it has opened, and fails if that is closed.
IDLE_HTTP_SECONDS = 30
_SWEEP_SECONDS = 600


@dataclass(frozen=True)
class Options:
    notebook: Path
    words: WordList | None  # None: the app's own choice
    prefix: str
    shared_url: str  # by which other computers reach the server, if any can
    max_kernels: int
    idle_seconds: float
    work_seconds: float | None
    warm_up: bool


def serve(sockets: list[socket.socket], options: Options, on_ready: Callable[[], None]) -> None:
    """Serve on `sockets` until Ctrl-C, or a signal to end."""
    # A wrong address or a closed tab is no news to the host.
    for name in ("tornado", "cowsbulls.server.site"):
        logging.getLogger(name).setLevel(logging.ERROR)
    _allow_open_files(options.max_kernels)
    # ZeroMQ cannot use the event loop that Windows has by default.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(sockets, options, on_ready))


def _allow_open_files(visitors: int) -> None:
    """A visitor takes up to fourteen, and a shell may allow as few as 256 until asked."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 256 + 32 * visitors
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # Under nohup a hang-up is ignored, and must stay so.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _sweep(rooms: RoomsFile) -> None:
    # A file that is out of order stops only rooms, and their makers are told.
    with contextlib.suppress(RoomError), contextlib.closing(rooms):
        sweep(rooms)


async def _keep_sweeping(rooms: RoomsFile) -> None:
    while True:
        await asyncio.to_thread(_sweep, rooms)
        await asyncio.sleep(_SWEEP_SECONDS)


async def _serve(
    sockets: list[socket.socket], options: Options, on_ready: Callable[[], None]
) -> None:
    stop = _stop_signal()
    serve_address(options.shared_url)
    rooms = serve_rooms()
    sweeping = asyncio.create_task(_keep_sweeping(rooms))
    voila, settings = site.build(options.prefix)
    program = startup.Program(options.notebook, options.words, options.work_seconds)
    seats = Seats(voila.kernel_manager, program, options.max_kernels, options.idle_seconds)
    application = site.application(voila, settings, seats, options.words)
    # No request has a body: uploads go by websocket.
    server = HTTPServer(application, max_body_size=2**16, idle_connection_timeout=IDLE_HTTP_SECONDS)
    server.add_sockets(sockets)
    seats.warm()
    environment = startup.environment(options.work_seconds)
    try:
        with warming_up(environment) if options.warm_up else contextlib.nullcontext():
            on_ready()
            while not stop.is_set():
                # Windows delivers a signal only when the loop wakes.
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), 0.5)
    finally:
        server.stop()
        # First, or a tab that hears of the stop would find us in reach and reload into nothing.
        await server.close_all_connections()
        await seats.close()
        sweeping.cancel()
        _sweep(rooms)  # the last connection to close folds the write-ahead log into the file
