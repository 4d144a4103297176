"""Ctrl-C as a request to stop, so that it cannot land in the middle of a lock or a save."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A hasty person presses twice, and `timeout` sends its signal twice. A later one means it.
_ONE_PRESS_SECONDS = 2


@contextmanager
def ctrl_c_event(listening: Callable[[], bool]) -> Iterator[threading.Event]:
    """An event that Ctrl-C sets. Until the work is `listening` for it, Ctrl-C raises as usual."""
    event, usual = threading.Event(), signal.getsignal(signal.SIGINT)
    presses: list[float] = []

    def press(*_: object) -> None:
        if not listening() or (presses and time.monotonic() > presses[0] + _ONE_PRESS_SECONDS):
            raise KeyboardInterrupt
        if not presses:
            presses.append(time.monotonic())
            event.set()

    main = threading.current_thread() is threading.main_thread()
    if ours := main and usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, press)
    try:
        yield event
    finally:
        if ours:
            signal.signal(signal.SIGINT, usual)
