"""A network between a browser and a server, both on loopback, that can fail."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit


class Network:
    """Open `url` in place of the server's own."""

    def __init__(self, url):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self._target = ("127.0.0.1", urlsplit(url).port)
        self._sockets, self._live = [], set()
        self._state = "up"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            _hang_up(each)
            each.close()

    def go_silent(self):
        """Nothing gets through and nothing closes, as when a phone leaves the network's range."""
        self._state = "silent"
        self._live.clear()

    def cut(self):
        """Every connection closes, and no new one gets through."""
        self._state = "cut"
        for each in self._sockets:
            _hang_up(each)

    def come_back(self):
        """New connections work. The old ones stay silent."""
        self._state = "up"

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                if self._state == "cut":
                    _hang_up(near)
                elif self._state == "up":
                    far = socket.create_connection(self._target)
                    self._sockets.append(far)
                    self._live.update((near, far))
                    for ends in ((near, far), (far, near)):
                        threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                if source in self._live:
                    sink.sendall(data)
        if source in self._live:
            _hang_up(sink)


def _hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
