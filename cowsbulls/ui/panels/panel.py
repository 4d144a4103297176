"""What every panel is: HTML rendered here, and actions that come back from the browser."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import anywidget
import traitlets

from cowsbulls.core.errors import RulesError
from cowsbulls.core.words import WordList
from cowsbulls.ui.jobs import Job, explain
from cowsbulls.ui.render import Names, image_address, page, static
from cowsbulls.ui.visitor import Visitor

# Uploads come in pieces, since a server drops a large message without a word.
_MOST_UPLOAD = 32 << 20


class Form:
    """The values that came with an action. The browser may send anything."""

    def __init__(self, values: object, file: bytes = b"") -> None:
        self.values: Mapping[str, object] = values if isinstance(values, dict) else {}
        self.file = file

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return value if isinstance(value, str) else ""

    def number(self, name: str, missing: str = "That needs a whole number.") -> int:
        try:
            return int(self.text(name))
        except ValueError:
            raise RulesError(missing) from None


class Panel(anywidget.AnyWidget):
    """Shows `_template` with `_view()`, and answers the action `x` with the method `_on_x`.

    `source` is a word list to play on, or another panel whose games this one shares.
    """

    _esm = static("morph.js", "browser.js", "keys.js", "panel.js")
    _css = static("theme.css", "controls.css", "board.css")
    _template: ClassVar[str]

    _html = traitlets.Unicode().tag(sync=True)
    _shown = traitlets.Bool(True).tag(sync=True)

    def __init__(self, source: "WordList | Panel | None" = None, *, _shown: bool = True) -> None:
        self._visitor: Visitor = source._visitor if isinstance(source, Panel) else Visitor(source)
        self._message = ""
        self._refused = False
        self._acted = ""
        self._drawer = ""
        self._width = 640
        self._upload = bytearray()
        super().__init__(_shown=_shown)
        self.on_msg(self._receive)
        self._prepare()
        self._visitor.observe(self._refresh)
        with self._visitor.lock:
            self._refresh()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _prepare(self) -> None:
        """Set up the panel's own state, before it is first shown."""

    def _view(self) -> dict[str, Any]:
        raise NotImplementedError

    def _refresh(self) -> None:
        if not self._shown:
            return
        try:
            self._html = page(
                self._template,
                names=Names.of(self._visitor.settings.classic),
                message=self._message,
                refused=self._refused,
                acted=self._acted,
                drawer=self._drawer,
                **self._view(),
            )
        except Exception as error:
            self._html = page("failed.html", message=explain(error))

    def _receive(self, _: object, content: object, buffers: Sequence[bytes] = ()) -> None:
        """The one door for messages, and so the one place that catches their errors."""
        envelope = Form(content)
        action, values = envelope.text("action"), envelope.values.get("values")
        if action == "piece":
            if Form(values).text("start") == "0" or len(self._upload) > _MOST_UPLOAD:
                self._upload.clear()
            self._upload += b"".join(buffers)
            return
        handler: Callable[[Form], None] | None = getattr(self, f"_on_{action}", None)
        with self._visitor.lock:
            self._note_browser(Form(envelope.values.get("browser")))
            if handler:
                form = Form(values, bytes(self._upload))
                self._upload.clear()
                self._message, self._refused, self._acted = "", False, action
                try:
                    handler(form)
                except Exception as error:
                    self._message, self._refused = explain(error), True
            self._visitor.changed()
            if handler and self._refused:
                self.send({"refused": {"action": action, "values": values}})

    def _note_browser(self, browser: Form) -> None:
        visitor = self._visitor
        with suppress(ValueError):
            visitor.today = datetime.date.fromisoformat(browser.text("today"))
        with suppress(RulesError):
            self._width = min(max(browser.number("width"), 300), 720)
        visitor.address = browser.text("address") or visitor.address
        visitor.dark = bool(browser.values.get("dark", visitor.dark))

    def _on_drawer(self, form: Form) -> None:
        self._drawer = "" if self._drawer == form.text("name") else form.text("name")

    def _on_problem(self, form: Form) -> None:
        """A fault that only the browser can see, such as a file too large to send."""
        self._message, self._refused = form.text("text"), True

    def _download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])

    def _chart(self, name: str, key: object, draw: Callable[[Any], object]) -> Job[str]:
        """A chart at the panel's width and theme, as the address of an image."""
        dark, width = self._visitor.dark, self._width

        def work() -> str:
            from cowsbulls.analysis.plots.style import render

            return image_address(render(draw, dark=dark, width=width, format="svg"))

        return self._visitor.later.get(f"{id(self)} {name}", (key, dark, width), work)
