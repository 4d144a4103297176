"""Voila, cut down to one notebook: our page, a seat for each tab, and no other route."""

import asyncio
import contextlib
import logging
import re
from pathlib import Path
from typing import Any

import jinja2
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web, websocket
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from cowsbulls.server.seats import Ended, Seat, Seats
from cowsbulls.server.startup import OwnKernel, QuietConnection

# An upload of 16 MiB, with room for the message round it.
MAX_MESSAGE_BYTES = 17 * 2**20
# A reload gives up its old place about when it asks for a new one: that is not "full".
_PATIENCE_SECONDS = 1.0
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


class Page(web.RequestHandler):
    """The same for every visitor. Its script asks for a seat, so a plain GET costs no kernel."""

    def initialize(self, html: str) -> None:
        self.html = html

    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(self.html)

    head = get


class SeatSocket(WebSocketMixin, websocket.WebSocketHandler):
    """A tab holds its seat for as long as it holds this socket, and hears here how it stands."""

    allow_origin = allow_origin_pat = ""
    seat: Seat | None = None

    def initialize(self, seats: Seats) -> None:
        self.seats = seats

    def prepare(self) -> None:
        """There is no login to check."""

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.seat = self.seats.take()
        self.reporting = asyncio.create_task(self._report(self.seat))

    def on_message(self, message: str | bytes) -> None:
        """A tab has nothing to say here."""

    def on_close(self) -> None:
        if self.seat is not None:
            self.seat.end("left")

    def get_origin(self) -> str | None:
        return self.request.headers.get("Origin")

    @property
    def log(self) -> logging.Logger:
        return logging.getLogger(__name__)

    async def _report(self, seat: Seat) -> None:
        with contextlib.suppress(Ended):
            try:
                await seat.unless_ended(asyncio.wait_for(seat.placed.wait(), _PATIENCE_SECONDS))
            except TimeoutError:
                self._tell(state="full")
                await seat.unless_ended(seat.placed.wait())
            self._tell(state="starting", kernel=seat.kernel_id)
            await asyncio.wait([seat.outputs])
            if not seat.outputs.cancelled():
                self._tell(state="ready", outputs=seat.outputs.result())
        self._tell(state=await seat.ending)
        self.close()

    def _tell(self, **news: object) -> None:
        with contextlib.suppress(websocket.WebSocketClosedError):
            # The tab may close with the message on its way, which is no error.
            self.write_message(news).add_done_callback(lambda sent: sent.exception())


class KernelModel(KernelHandler):
    """Describes a kernel to one who knows its id. No route lists, starts or restarts kernels."""

    SUPPORTED_METHODS = ("GET",)


def build(scratch: Path, prefix: str) -> tuple[Voila, dict[str, Any]]:
    """Voila and its Tornado settings. The host's own Voila configuration is not read."""
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.VoilaConfiguration.extension_allowlist = _EXTENSIONS
    # A restarted kernel would be an empty one.
    config.KernelManager.autorestart = False
    config.MappingKernelManager.root_dir = str(scratch)
    # A dropped message would leave a widget showing the past.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(
        config=config,
        base_url=prefix,
        root_dir=str(scratch),
        connection_dir=str(scratch),
        log_level=logging.ERROR,
        kernel_websocket_connection_class=QuietConnection,
    )
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila, {**voila.init_settings(), "config": config}


def _html(voila: Voila, settings: dict[str, Any]) -> str:
    page_config = get_page_config(voila.base_url, settings, voila.log, voila.voila_configuration)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("template")), autoescape=True
    )
    return templates.get_template("page.html.j2").render(page_config=page_config)


def application(
    voila: Voila, settings: dict[str, Any], seats: Seats, *, compress: bool
) -> web.Application:
    prefix = re.escape(voila.base_url)
    kernel = r"api/kernels/(?P<kernel_id>[0-9a-f-]+)"
    routes: list[Any] = [
        (prefix, Page, {"html": _html(voila, settings)}),
        (prefix + "seat", SeatSocket, {"seats": seats}),
        (prefix + kernel, KernelModel),
        (prefix + kernel + "/channels", VoilaKernelWebsocketHandler),
        (prefix + "voila/static/(.*)", MultiStaticFileHandler, {"paths": voila.static_paths}),
        (
            prefix + "voila/labextensions/(.*)",
            MultiStaticFileHandler,
            {"paths": voila.labextensions_path},
        ),
        (f"(?:/|{prefix[:-1]})", web.RedirectHandler, {"url": voila.base_url, "permanent": False}),
    ]
    return web.Application(
        routes,
        **settings,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        compress_response=compress,
        log_function=lambda handler: None,
    )
