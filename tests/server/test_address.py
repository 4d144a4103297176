import errno
import os
import queue
import socket
import subprocess
import sys
import webbrowser
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import zxingcpp
from click.testing import CliRunner

from cowsbulls.cli import main, serve
from cowsbulls.server import address, launch
from cowsbulls.storage.links import link_address, serve_address


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def network(monkeypatch):
    def card(*addresses):
        families = {False: socket.AF_INET, True: socket.AF_INET6}
        return [SimpleNamespace(family=families[":" in a], address=a) for a in addresses]

    cards = {
        "lo": card("127.0.0.1", "::1"),
        "wifi": card("192.0.2.7", "fe80::1%wifi", "2001:db8::7"),
        "cable": card("169.254.3.3"),
        "off": card("192.0.2.99"),
    }
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    return cards


@pytest.fixture
def dry_run(monkeypatch):
    """Runs the command with no socket and no server; gives its output and the options chosen."""
    monkeypatch.delenv("COWSBULLS_WORK_SECONDS", raising=False)
    chosen = []

    def listen(host, port):
        return [SimpleNamespace(getsockname=lambda: (host, port or address.DEFAULT_PORT))]

    def serve(sockets, options, on_ready):
        chosen.append(options)
        on_ready()

    def run(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output, chosen[-1]

    monkeypatch.setattr(address, "listen", listen)
    monkeypatch.setattr(launch, "serve", serve)
    return run


@pytest.mark.parametrize(
    ("text", "prefix"),
    [
        ("", "/"),
        ("/", "/"),
        ("cows", "/cows/"),
        ("/user/a@b.c//cows", "/user/a@b.c/cows/"),
        ("/user/ren%C3%A9e%2Blab/cows", "/user/ren%C3%A9e%2Blab/cows/"),
    ],
)
def test_a_prefix_gets_its_slashes(text, prefix):
    assert address.url_prefix(text) == prefix


def test_the_default_port_gives_way(taken, monkeypatch):
    monkeypatch.setattr(address, "DEFAULT_PORT", taken)
    (listening,) = address.listen("127.0.0.1", None)
    with listening:
        assert taken < listening.getsockname()[1] < taken + 50


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize(
    ("theirs", "ours", "port"),
    [
        ("127.0.0.1", "0.0.0.0", 8867),
        ("192.0.2.7", "0.0.0.0", 8867),
        ("0.0.0.0", "127.0.0.1", 8867),
        ("192.0.2.7", "127.0.0.1", 8866),
    ],
)
def test_a_port_is_busy_at_an_overlapping_address_too(
    network, monkeypatch, platform, theirs, ours, port
):
    class Lenient(socket.socket):
        """Refuses only the very same address, as macOS and Windows do. Nothing is really bound."""

        def bind(self, where):
            if where == (theirs, 8866):
                raise OSError(errno.EADDRINUSE, "Address already in use")
            self.where = where

        def getsockname(self):
            return self.where

        def listen(self, backlog):
            pass

    monkeypatch.setattr(socket, "socket", Lenient)
    monkeypatch.setattr(address, "sys", SimpleNamespace(platform=platform))
    (listening,) = address.listen(ours, None)
    with listening:
        assert listening.getsockname() == (ours, port)


def test_a_chosen_port_does_not_give_way(taken):
    result = CliRunner().invoke(main, ["serve", "--port", str(taken)])
    assert result.exit_code == 2
    assert f"Port {taken} is in use, so another is needed. Use --port." in result.output


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--host", "", "not an address of this computer"),
        ("--host", "my laptop", "not an address of this computer"),
        ("--host", "http://127.0.0.1/", "not an address of this computer"),
        ("--host", "a..b", "not an address of this computer"),
        ("--words", "no-such-list.txt", "no-such-list.txt"),
        ("--port", "70000", "--port"),
        ("--base-url", "/a b/", "not a URL prefix"),
        ("--base-url", "/../", "not a URL prefix"),
        ("--base-url", "/%2E%2e/", "not a URL prefix"),
        ("--base-url", "/100%/", "not a URL prefix"),
        ("--base-url", "http://localhost/cows", "not a URL prefix"),
        ("--max-kernels", "0", "--max-kernels"),
        ("--idle-minutes", "0", "--idle-minutes"),
        ("--idle-minutes", "nan", "--idle-minutes"),
        ("--work-seconds", "inf", "--work-seconds"),
    ],
)
def test_a_bad_option_is_named(option, value, message):
    result = CliRunner().invoke(main, ["serve", "--no-browser", option, value])
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize(
    ("bound", "expected"),
    [
        ("0.0.0.0", ["192.0.2.7"]),
        ("::", ["2001:db8::7"]),
        ("192.0.2.7", ["192.0.2.7"]),
        ("127.0.0.1", []),
    ],
)
def test_only_addresses_that_others_can_use_are_shared(network, bound, expected):
    assert address.addresses_to_share(bound) == expected


def test_with_no_command_it_serves_on_loopback_and_opens_a_browser(dry_run, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    output, options = dry_run()
    assert opened.get(timeout=30) == "http://127.0.0.1:8866/"
    assert output.splitlines()[1:] == [
        "To play from a phone on this network, run: cowsbulls serve --host 0.0.0.0"
    ]
    assert options.shared_url == ""
    assert (options.work_seconds, options.warm_up) == (None, True)


def test_a_room_gets_the_address_a_warning_and_a_cap_on_work(dry_run, network):
    output, options = dry_run("serve", "--no-browser", "--host", "0.0.0.0", "--base-url", "cows")
    assert "Address to share: http://192.0.2.7:8866/cows/" in output
    assert "no login" in output
    assert options.work_seconds == 20

    output, options = dry_run("serve", "--no-browser", "--host", "::", "--work-seconds", "3")
    assert "Address to share: http://[2001:db8::7]:8866/" in output
    assert options.work_seconds == 3

    del network["wifi"]
    assert "no address to share" in dry_run("serve", "--no-browser", "--host", "0.0.0.0")[0]


def test_the_printed_code_scans_as_the_address_of_the_real_network(dry_run, network, monkeypatch):
    cards = {"docker0": [SimpleNamespace(family=socket.AF_INET, address="198.51.100.1")], **network}
    states = {**psutil.net_if_stats(), "docker0": SimpleNamespace(isup=True)}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    output, options = dry_run("serve", "--no-browser", "--host", "0.0.0.0")
    rows = [row for row in output.splitlines() if row[0] in "█▀"]
    light = [[cell in half for cell in row] for row in rows for half in ("█▀", "█▄")]
    picture = np.kron(light, np.full((4, 4), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == options.shared_url == "http://192.0.2.7:8866/"
    assert "networks: http://198.51.100.1:8866/" in output


@pytest.mark.parametrize(
    ("page", "shared", "expected"),
    [
        ("http://127.0.0.1:8866/", "http://192.0.2.7:8866/", ("http://192.0.2.7:8866/", False)),
        ("http://[::1]:8866/", "http://192.0.2.7:8866/", ("http://192.0.2.7:8866/", False)),
        ("http://0.0.0.0:8866/", "http://192.0.2.7:8866/", ("http://192.0.2.7:8866/", False)),
        ("https://cows.example/a/", "http://192.0.2.7/", ("https://cows.example/a/", False)),
        ("https://cows.example/a/", "", ("https://cows.example/a/", False)),
        ("http://localhost:8866/", "", ("http://localhost:8866/", True)),
    ],
)
def test_a_link_has_an_address_that_others_can_reach(monkeypatch, page, shared, expected):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    serve_address(shared)
    assert link_address(page) == expected


def test_windows_gets_no_more_seats_than_it_has_sockets_for(dry_run, monkeypatch):
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    assert dry_run("serve", "--no-browser")[1].max_kernels == 40
    output, options = dry_run("serve", "--no-browser", "--max-kernels", "100")
    assert options.max_kernels == 45
    assert "Windows has sockets for 45 tabs" in output


def test_redirected_output_is_utf_8_under_any_code_page(tmp_path):
    (tmp_path / "ru.txt").write_text("вода\nлуна\n", encoding="utf-8")
    command = [sys.executable, "-m", "cowsbulls", "words", tmp_path / "ru.txt"]
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=env, capture_output=True, check=True)
    assert done.stdout.decode("utf-8").split() == ["вода", "луна"]
