"""`cowsbulls serve`: the app, for one person or for a room."""

import io
import math
import sys
import threading
import webbrowser
from typing import Any

import click

from cowsbulls.cli.options import RulesChoice, rules_options
from cowsbulls.server import address
from cowsbulls.storage import paths

SHARED_WORK_SECONDS = 20.0
# Each takes up to six of the 1,023 sockets that ZeroMQ allows the server.
MOST_KERNELS = 150
# There the event loop watches 512 sockets: five for a visitor, or eleven while the page loads.
MOST_KERNELS_ON_WINDOWS = 45
FROM_A_PHONE = "To play from a phone on this network, run: cowsbulls serve --host 0.0.0.0"


class Positive(click.FloatRange):
    """A number above zero. Click's own range lets "nan" and "inf" through."""

    def __init__(self) -> None:
        super().__init__(min=0, min_open=True)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


def _invitation(urls: list[str]) -> list[str]:
    """What others need in order to come in. The QR code is that of the first address."""
    warning = "The app has no login: anyone who can reach this computer can use it."
    if not urls:
        return ["There is no address to share yet: this computer is on no network.", warning]
    import segno

    drawn = io.StringIO()
    segno.make_qr(urls[0]).terminal(drawn, compact=True)
    # The blocks are the code's light parts, whatever colours the terminal has.
    code = [click.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines()]
    spare = [f"On another of this computer's networks: {url}" for url in urls[1:]]
    return [*code, f"Address to share: {urls[0]}", *spare, warning]


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port; 0 for any.  [default: the first free one from {address.DEFAULT_PORT}]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets your whole network in.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--base-url", default="/", metavar="PATH", help="Serve under this URL prefix.")
@click.option(
    "--max-kernels",
    type=click.IntRange(1, MOST_KERNELS),
    default=40,
    metavar="N",
    show_default=True,
    help="The most tabs served at once; further ones wait their turn.",
)
@click.option(
    "--idle-minutes",
    type=Positive(),
    default=30,
    metavar="M",
    show_default=True,
    help="End the kernel of a tab left alone this long.",
)
@click.option(
    "--work-seconds",
    type=Positive(),
    metavar="S",
    envvar="COWSBULLS_WORK_SECONDS",
    help="The longest that any one piece of a visitor's work may take.  "
    f"[default: {SHARED_WORK_SECONDS:g} when others can connect, else no limit]",
)
@click.option("--no-warm-up", is_flag=True, help="Do not compile the search in the background.")
@rules_options
def command(
    rules: RulesChoice,
    port: int | None,
    host: str,
    no_browser: bool,
    base_url: str,
    max_kernels: int,
    idle_minutes: float,
    work_seconds: float | None,
    no_warm_up: bool,
) -> None:
    """Serve the app and open it in a browser.

    With --words or other rules, every visitor starts on that list.
    """
    words = rules.word_list() if rules.given else None
    prefix = address.url_prefix(base_url)
    if sys.platform == "win32" and max_kernels > MOST_KERNELS_ON_WINDOWS:
        max_kernels = MOST_KERNELS_ON_WINDOWS
        click.echo(f"Windows has sockets for {max_kernels} tabs: further ones wait.", err=True)
    sockets = address.listen(host, port)
    bound = [each.getsockname()[0] for each in sockets]
    chosen_port: int = sockets[0].getsockname()[1]
    shared = address.is_shared(bound)
    own_url = address.url(address.own_address(bound[0]), chosen_port, prefix)
    others = [other for each in bound for other in address.addresses_to_share(each)]
    shared_urls = [address.url(other, chosen_port, prefix) for other in others]

    def announce() -> None:
        lines = _invitation(shared_urls) if shared else [FROM_A_PHONE]
        click.echo("\n".join([f"Cows and Bulls is at {own_url} (Ctrl-C stops it)", *lines]))
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()

    # Voila takes a second to import, which neither --help nor a bad option should wait for.
    from cowsbulls.server import launch

    options = launch.Options(
        notebook=paths.app_notebook(),
        words=words,
        prefix=prefix,
        shared_url=shared_urls[0] if shared_urls else "",
        max_kernels=max_kernels,
        idle_seconds=60 * idle_minutes,
        work_seconds=work_seconds or (SHARED_WORK_SECONDS if shared else None),
        warm_up=not no_warm_up,
    )
    launch.serve(sockets, options, announce)
