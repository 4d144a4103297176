"""Compile the search in the background, so that no visitor waits for it."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator

import psutil


@contextlib.contextmanager
def warming_up(environment: dict[str, str]) -> Iterator[None]:
    """Run this module in a child process, which lasts no longer than the block."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid())],
        env=environment,
        # No pipe to tell it of our end: on Windows, a thread that waits on one can hang the import
        # of SciPy, which numba makes wherever it is installed.
        stdin=subprocess.DEVNULL,
        # If it fails, the first search compiles instead, and reports any error itself.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        try:
            yield
        finally:
            child.kill()


def _end_with(server: psutil.Process) -> None:
    """The server may be killed outright, with no time to end us."""
    with contextlib.suppress(psutil.NoSuchProcess):
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def _main() -> None:
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    server = psutil.Process(int(sys.argv[1]))
    threading.Thread(target=_end_with, args=[server], daemon=True).start()
    from cowsbulls.strategies.best import warm_up
    from cowsbulls.treesearch.compiled import search_is_compiled

    if not search_is_compiled():
        warm_up()


if __name__ == "__main__":
    _main()
