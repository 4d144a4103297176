"""Compile the search in the background, so that no visitor waits for it."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterator

import psutil


@contextlib.contextmanager
def warming_up(environment: dict[str, str]) -> Iterator[None]:
    """Run this module in a child process, which lasts no longer than the block."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=environment,
        stdin=subprocess.PIPE,
        # If it fails, the first search compiles instead, and reports any error itself.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        try:
            yield
        finally:
            child.kill()


def _end_with_parent() -> None:
    # The pipe closes even when the server is killed outright.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from cowsbulls.strategies.best import warm_up
    from cowsbulls.treesearch.compiled import search_is_compiled

    if not search_is_compiled():
        warm_up()


if __name__ == "__main__":
    _main()
