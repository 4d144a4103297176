"""The link between a tab and its kernel.

jupyter-server has no settings for what is changed here, so pyproject.toml caps its version.
"""

import asyncio
import contextlib
import sys
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler


class Forgiving(WebSocketHandler):
    """A tab may close with a message on its way, which is no error."""

    def write_message(self, message: Any, binary: bool = False) -> Any:
        with contextlib.suppress(WebSocketClosedError):
            sent: asyncio.Future[None] | None = super().write_message(message, binary)
            if sent is not None:
                sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())


class KernelSocket(Forgiving, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """A seat may end while its tab connects, which jupyter-server would log as a crash."""

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """The status says it all, and Jupyter's error page cannot be drawn here."""

    async def get(self, *args: str, **kwargs: str) -> None:
        try:
            await super().get(*args, **kwargs)
        except TimeoutError:
            raise HTTPError(404) from None

    async def open(self, *args: str, **kwargs: str) -> None:
        try:
            await super().open(*args, **kwargs)  # type: ignore[misc]
        except (TimeoutError, KeyError, HTTPError):
            self.close()


class QuietConnection(ZMQChannelsWebsocketConnection):
    """Sends what a kernel prints or raises to the host's console, and not to the visitor.

    The page would show none of it, and it may name a game's secret or the host's files.
    The setting `allow_tracebacks` would hide errors from the host too, and let printing through.
    """

    def request_kernel_info(self) -> asyncio.Future[None]:
        """jupyter-server asks for the protocol, and waits a minute if the kernel has just ended.

        Our own kernel speaks our protocol, so there is no need to ask.
        """
        return asyncio.ensure_future(asyncio.sleep(0))

    def create_stream(self) -> None:
        # jupyter-server always opens these two. Widgets use neither, and Windows has few sockets.
        super().create_stream()  # type: ignore[no-untyped-call]
        for name in ("control", "stdin"):
            self.channels.pop(name).close()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        _, (_, header, _, _, content, *_) = self.session.feed_identities(outgoing_msg)
        if self.session.unpack(header)["msg_type"] not in ("stream", "error"):
            super().handle_outgoing_message(stream, outgoing_msg)
            return
        said = self.session.unpack(content)
        text = said.get("text") or "\n".join([*said.get("traceback", ()), ""])
        # Every page closes one channel twice as it loads, to no harm.
        if not text.startswith("No such comm"):
            sys.stderr.write(text)
