"""Voila, cut down to one notebook: our page, a seat for each tab, and no other route."""

import asyncio
import contextlib
import hashlib
import json
import logging
import re
import time
from pathlib import Path
from typing import Any

import jinja2
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.static_file_handler import MultiStaticFileHandler
from voila.utils import get_page_config

from cowsbulls.analysis.colours import DARK, LIGHT
from cowsbulls.core.words import WordList
from cowsbulls.server import homescreen
from cowsbulls.server.channels import Forgiving, KernelSocket, QuietConnection
from cowsbulls.server.seats import Ended, Seat, Seats
from cowsbulls.server.startup import OwnKernel
from cowsbulls.storage.saved import key_prefix

# All that a browser can have stored, escaped, with room for the message round it.
MAX_MESSAGE_BYTES = 17 * 2**20
_TEMPLATE = Path(__file__).with_name("template")
# A kernel that is just shutting down has a place to give: that is not "full".
_PATIENCE_SECONDS = 1.0
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
# Voila always starts MathJax, and can only be told where it is. The app has no formula, so this
# stands in for 0.9 MB: it takes any call and does nothing. The comment swallows Voila's query.
_NO_MATHJAX = "data:text/javascript,MathJax = new Proxy(() => {}, { get: () => MathJax }) //"


class Page(web.RequestHandler):
    """The same for every visitor. Its script asks for a seat, so a plain GET costs no kernel."""

    def initialize(self, html: str) -> None:
        self.html = html

    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(self.html)

    head = get


class Lasting(MultiStaticFileHandler):  # type: ignore[misc]
    """Files whose address changes with their version, so a browser need never ask again."""

    def get_cache_time(self, *_: object) -> int:
        return 365 * 24 * 3600


class SeatSocket(WebSocketMixin, Forgiving):
    """A tab holds its seat for as long as it holds this socket, and hears here how it stands."""

    allow_origin = allow_origin_pat = ""
    seat: Seat | None = None

    def initialize(self, seats: Seats) -> None:
        self.seats = seats

    def prepare(self) -> None:
        """There is no login to check."""

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.seat = self.seats.take(self.get_query_argument("ticket", ""))
        self.reporting = asyncio.create_task(self._report(self.seat))

    def on_message(self, message: str | bytes) -> None:
        """The page is being watched, or asks whether the link carries and the kernel is at work."""
        if self.seat is None:
            return
        if message == "watched":
            self.seat.watched = time.monotonic()
        else:
            self._tell(busy=self.seats.is_busy(self.seat))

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
            self._tell(state="starting", kernel=seat.kernel_id, idle=self.seats.idle_seconds)
            await asyncio.wait([seat.outputs])
            if not seat.outputs.cancelled():
                self._tell(state="ready", outputs=seat.outputs.result())
        self._tell(state=await seat.ending)
        self.close()

    def _tell(self, **news: object) -> None:
        self.write_message(news)


class KernelModel(KernelHandler):
    """Describes a kernel to one who knows its id. No route lists, starts or restarts kernels."""

    SUPPORTED_METHODS = ("GET",)


def build(prefix: str) -> tuple[Voila, dict[str, Any]]:
    """Voila and its Tornado settings. The host's own Voila configuration is not read."""
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernel
    config.VoilaConfiguration.extension_allowlist = _EXTENSIONS
    # A restarted kernel would be an empty one.
    config.KernelManager.autorestart = False
    # Kernels work in a folder that cannot vanish and has nothing to import.
    config.MappingKernelManager.root_dir = str(_TEMPLATE)
    # A dropped message would leave a widget showing the past.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(
        config=config,
        base_url=prefix,
        root_dir=str(_TEMPLATE),
        connection_dir="",  # each kernel has its own
        log_level=logging.ERROR,
        kernel_websocket_connection_class=QuietConnection,
    )
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.setup_template_dirs()
    return voila, {**voila.init_settings(), "config": config}


def _html(page_config: dict[str, Any], words: WordList | None) -> str:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_TEMPLATE), autoescape=True)
    return templates.get_template("page.html.j2").render(
        page_config=page_config,
        apple_size=homescreen.APPLE_SIZE,
        colours={"light": LIGHT, "dark": DARK},
        settings_key=f"{key_prefix(words)}settings",
    )


def _pattern(prefix: str) -> str:
    """Matches `prefix` in a request. jupyter-server-proxy escapes its escapes once more."""
    return re.escape(prefix).replace("%", "%(?:25)?")


def application(
    voila: Voila, settings: dict[str, Any], seats: Seats, words: WordList | None
) -> web.Application:
    page_config = get_page_config(voila.base_url, settings, voila.log, voila.voila_configuration)
    # This holds Voila's version and a hash of each extension.
    version = hashlib.sha256(json.dumps(page_config, sort_keys=True).encode()).hexdigest()[:12]
    page_config["fullStaticUrl"] = f"{voila.base_url}voila/{version}/static"
    page_config["fullLabextensionsUrl"] = f"{voila.base_url}voila/{version}/labextensions"
    page_config["fullMathjaxUrl"] = _NO_MATHJAX
    folders = {"static": voila.static_paths, "labextensions": voila.labextensions_path}

    prefix = _pattern(voila.base_url)
    kernel = r"api/kernels/(?P<kernel_id>[0-9a-f-]+)"
    routes: list[Any] = [
        (prefix, Page, {"html": _html(page_config, words)}),
        *homescreen.routes(prefix),
        (prefix + "seat", SeatSocket, {"seats": seats}),
        (prefix + kernel, KernelModel),
        (prefix + kernel + "/channels", KernelSocket),
        *(
            (f"{prefix}{under}/{name}/(.*)", handler, {"paths": paths})
            for under, handler in (("voila", MultiStaticFileHandler), (f"voila/{version}", Lasting))
            for name, paths in folders.items()
        ),
        (f"(?:/|{prefix[:-1]})", web.RedirectHandler, {"url": voila.base_url, "permanent": False}),
    ]
    return web.Application(
        routes,
        **settings,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        # On loopback too: what connects there may be a proxy or a tunnel, with a slow link beyond.
        websocket_compression_options={},
        compress_response=True,
        log_function=lambda handler: None,
    )
