"""Where the server listens, and the addresses that reach it. Nothing here sends a packet."""

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from urllib.parse import unquote

import psutil
from tornado.netutil import bind_sockets

from cowsbulls.core.errors import CowsBullsError

DEFAULT_PORT = 8866
_PORTS_TO_TRY = 50
# Containers, virtual machines and VPNs have networks that a phone in the room is not on.
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|vir|vbox|vm|u?tun|tap|wg|tailscale", re.IGNORECASE)


class ServeError(CowsBullsError):
    """The app cannot be served as asked."""


def url_prefix(text: str) -> str:
    """`text` as a path with a slash at each end. JupyterHub puts escapes such as %2B in it."""
    parts = [part for part in text.split("/") if part]
    plain = re.compile(r"([\w~@.-]|%[0-9A-Fa-f]{2})+", re.ASCII)
    if not all(plain.fullmatch(part) and unquote(part).strip(".") for part in parts):
        raise ServeError(f"{text!r} is not a URL prefix. Give a plain path, such as /games/cows/.")
    return "/".join(["", *parts, ""])


def listen(host: str, port: int | None) -> list[socket.socket]:
    """Listening sockets on `port`, or with None on the first free port from the default up."""
    advice = "Give one of its own addresses, or 0.0.0.0 for all of them."
    host = host.removeprefix("[").removesuffix("]")
    # An empty host would mean every interface, which nobody should get by a slip.
    if not re.fullmatch(r"[\w.:%-]+", host):
        raise ServeError(f"{host!r} is not an address of this computer. {advice}")
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return _bind_alone(candidate, host)
        except PermissionError:
            problem = "is not open to this user"
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise ServeError(f"{host!r} is not an address of this computer. {advice}") from None
            problem = "is in use"
    which = f"Every port from {ports[0]} to {ports[-1]}" if port is None else f"Port {port}"
    raise ServeError(f"{which} {problem}, so another is needed.", "port")


def _bind_alone(port: int, host: str) -> list[socket.socket]:
    """Listening sockets, unless another program has the port at an address that overlaps.

    Linux sees to that. macOS and Windows refuse only the very same address: 0.0.0.0 binds beside
    another program's 127.0.0.1, and our own address would then open that program.
    """
    sockets = bind_sockets(port, host)
    if sys.platform != "linux" and any(map(_overlaps_another, sockets)):
        for each in sockets:
            each.close()
        raise OSError(errno.EADDRINUSE, "Address already in use")
    return sockets


def _overlaps_another(ours: socket.socket) -> bool:
    bound, port = ours.getsockname()[:2]
    every = "0.0.0.0" if ours.family == socket.AF_INET else "::"
    for other in [own_address(bound), *addresses_to_share(bound)] if bound == every else [every]:
        # It never listens, so no firewall asks about it.
        with socket.socket(ours.family) as probe:
            if sys.platform != "win32":
                # As on our own socket, or the last run's closed connections would count.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((other, port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    return True
    return False


def is_shared(bound: Iterable[str]) -> bool:
    """Whether other computers can reach a server bound to these addresses."""
    return not all(ipaddress.ip_address(address).is_loopback for address in bound)


def own_address(bound: str) -> str:
    """The address by which this computer reaches a server bound to `bound`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)


def addresses_to_share(bound: str) -> list[str]:
    """The addresses by which other computers may reach a server bound to `bound`, best first."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [bound]
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    cards = sorted(psutil.net_if_addrs().items(), key=lambda card: bool(_VIRTUAL.match(card[0])))
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in cards
        for entry in entries
        if name in running and entry.family == family
    ]
    return [str(each) for each in found if not (each.is_loopback or each.is_link_local)]


def url(address: str, port: int, prefix: str) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}{prefix}"
