"""A tab without a browser: it takes a seat and speaks the kernel's protocol as the page does."""

import contextlib
import json
import threading
import uuid

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    serialize_binary_message,
)


def _connect(url, **options):
    return websocket.create_connection(
        "ws" + url.removeprefix("http"),
        timeout=120,
        http_no_proxy=["*"],
        skip_utf8_validation=True,
        **options,
    )


class Visitor:
    def __init__(self, url, ticket="", **options):
        self.url = url
        self.session = uuid.uuid4().hex
        self.seat = _connect(f"{url}seat?ticket={ticket}", **options)
        self.channels = None
        self.kernel_id = None
        self.widgets = {}  # the state of each widget, by id, kept up to date
        self._left = threading.Event()
        threading.Thread(target=self._keep_alive, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leave()

    def news(self):
        """What the server says next about the seat."""
        news = json.loads(self.seat.recv())
        self.kernel_id = news.get("kernel", self.kernel_id)
        return news["state"]

    def enter(self):
        """Wait for the notebook to run, connect to its kernel, and read the widgets."""
        while (state := self.news()) != "ready":
            if state not in ("full", "starting"):
                raise RuntimeError(f"The seat ended: {state}.")
        self.connect()
        control = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        self.request("comm_open", control, metadata={"version": "1.0.0"})
        self.ask("comm_msg", {"comm_id": control["comm_id"], "data": {"method": "request_states"}})
        return self

    def connect(self, **options):
        path = f"api/kernels/{self.kernel_id}/channels?session_id={self.session}"
        self.channels = _connect(self.url + path, **options)

    def leave(self):
        self._left.set()
        for socket in filter(None, (self.channels, self.seat)):
            socket.close()

    def _keep_alive(self):
        # A browser answers pings by itself; this client does so only while it is reading.
        with contextlib.suppress(websocket.WebSocketException, OSError):
            while not self._left.wait(20):
                for socket in filter(None, (self.channels, self.seat)):
                    socket.pong()

    def widget(self, trait):
        """The id of the first widget that has this trait."""
        return next(key for key, state in self.widgets.items() if trait in state)

    def send(self, widget, content, buffers=()):
        """Send a widget a custom message, and wait until the kernel has dealt with it."""
        data = {"method": "custom", "content": content}
        return self.ask("comm_msg", {"comm_id": widget, "data": data}, buffers=buffers)

    def request(self, kind, content, *, metadata=None, buffers=()):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.session,
            "username": "",
            "version": "5.3",
        }
        message = {
            "channel": "shell",
            "header": header,
            "parent_header": {},
            "metadata": metadata or {},
            "content": content,
        }
        if buffers:
            self.channels.send_binary(serialize_binary_message({**message, "buffers": buffers}))
        else:
            self.channels.send(json.dumps(message))
        return header["msg_id"]

    def ask(self, kind, content, **options):
        """Make a request, and return the messages it causes, from busy to idle."""
        asked, answers = self.request(kind, content, **options), []
        while True:
            message = self.receive()
            if message["parent_header"].get("msg_id") == asked:
                answers.append(message)
                if message["content"].get("execution_state") == "idle":
                    return answers

    def receive(self):
        opcode, raw = self.channels.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise ConnectionError("The server closed the kernel's socket.")
        binary = opcode == websocket.ABNF.OPCODE_BINARY
        message = deserialize_binary_message(raw) if binary else json.loads(raw)
        kind, content = message["header"]["msg_type"], message["content"]
        if kind in ("comm_open", "comm_msg"):
            widget, data = content["comm_id"], content["data"]
            for key, model in data.get("states", {}).items():
                self.widgets[key] = model["state"]
            if "state" in data:
                self.widgets.setdefault(widget, {}).update(data["state"])
        return message
