"""What every panel is: HTML rendered here, actions from the browser, and traits for Python."""

import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import anywidget
import traitlets

from cowsbulls.core.errors import RulesError
from cowsbulls.core.words import WordList
from cowsbulls.storage.saved import KINDS
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job, explain
from cowsbulls.ui.render import STATIC, Names, image_address, modules, page, styles
from cowsbulls.ui.switchboard import Switchboard
from cowsbulls.ui.traits import Follower, check_keywords
from cowsbulls.ui.visitor import Visitor

# From this width in pixels, a board has its data beside it. static/board.css has it too.
WIDE = 960
_USUAL_WIDTH = 680


class TooLate(Exception):
    """What an action was meant for has gone, in another tab or with an earlier kernel."""


class Panel(Follower, anywidget.AnyWidget):
    """Shows `_template` with `_view()`, and answers the action `x` with the method `_on_x`."""

    _esm = STATIC / "panel.js"
    _css = styles("theme.css", "controls.css", "board.css", "game.css", "room.css")
    _template: str
    _starts_from: ClassVar[tuple[type, ...]] = ()  # what `source` may be, beside a list or a panel
    _stale: ClassVar[str] = ""  # what to say of an action that is `TooLate`

    _modules = traitlets.Dict(modules()).tag(sync=True)
    _html = traitlets.Unicode().tag(sync=True)
    _shown = traitlets.Bool(True).tag(sync=True)  # whether it is the app's open tab
    _line = traitlets.Dict().tag(sync=True)  # see static/line.js

    def __init__(self, source: Any = None, *, _name: str = "", **kwargs: Any) -> None:
        check_keywords(type(self), kwargs)
        self._switchboard = switchboard = self._switchboard_of(source)
        self._visitor = switchboard.visitor
        self._message, self._refused, self._acted = "", False, ""
        self._done: object = None  # the last action that was done, and the step that it left
        self._drawer = ""
        self._alone = 0  # the width of its view outside the app's tabs, if it has one
        self._prepare(source)
        store = switchboard.store and {"prefix": switchboard.store.prefix, "kinds": list(KINDS)}
        line = {"visit": switchboard.id, "panel": _name or uuid.uuid4().hex, "store": store}
        with self._visitor.lock:
            # A class's observers hear of the keywords during __init__, and may play on.
            switchboard.panels.append(self)
            try:
                super().__init__(_line=line, **kwargs)
            except BaseException:
                self.close()
                raise
            self.on_msg(self._receive)
            self._redraw()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def close(self) -> None:
        """Remove the panel from the page, and stop following the games."""
        with suppress(AttributeError, ValueError):  # it was never made whole, or is closed
            self._switchboard.panels.remove(self)
        super().close()

    def _switchboard_of(self, source: object) -> Switchboard:
        if isinstance(switchboard := getattr(source, "_switchboard", source), Switchboard):
            return switchboard
        if source is None or isinstance(source, (WordList, *self._starts_from)):
            return Switchboard(Visitor(source))  # type: ignore[arg-type]
        kinds = "".join(f"a {kind.__name__}, " for kind in self._starts_from)
        raise RulesError(
            f"The source of a {type(self).__name__} is a WordList, {kinds}a panel or an App, "
            f"not {type(source).__name__}."
        )

    def _prepare(self, source: object) -> None:
        """Set up the panel's own state, before it is first shown."""

    def _keep_up(self) -> None:
        """Drop the drafts that a change of the visitor has made stale."""

    def _words(self) -> WordList:
        """The list whose letters and capitals the page shows."""
        return self._visitor.words()

    def _step(self) -> str:
        """Names what is on show. An action with another `step` was meant for something else."""
        return ""

    def _view(self) -> dict[str, Any]:
        raise NotImplementedError

    def _redraw(self) -> None:
        self._keep_up()
        if not (self._shown or self._alone):
            return
        try:
            draw = partial(
                page,
                self._template,
                names=Names.of(self._visitor.settings.classic),
                message=self._message,
                refused=self._refused,
                drawer=self._drawer,
                step=self._step(),
                spelling=self._words(),
                **self._view(),
            )
            # A message goes beside the control that it answers, if the page has a place there.
            html = draw(field="")
            places = re.findall(r'data-key="status ([\w ]+)"', html) if self._message else []
            if self._acted in " ".join(places).split():
                html = draw(field=self._acted)
            self._html = html
        except Exception as error:
            self._html = page("failed.html", message=explain(error))

    def _receive(self, _: object, content: object, buffers: object = ()) -> None:
        message = Form(content)
        if message.text("action") == "ping":
            self.send({"pong": True})
        else:
            self._switchboard.act(message, lambda: self._do(message), self.send)

    def _do(self, message: Form) -> bool:
        """The one door for actions. Returns whether this one was done."""
        action, form = message.text("action"), message.part("values")
        # The message may have brought news from the browser's storage.
        self._keep_up()
        self._follow()
        if action == "seen" and form.values.get("alone"):
            self._alone = self._switchboard.width or _USUAL_WIDTH
        elif handler := getattr(self, f"_on_{action}", None):
            return self._handle(action, form, handler)
        return True

    def _handle(self, action: str, form: Form, handler: Callable[[Form], None]) -> bool:
        asked = action, {**form.values, "queued": ""}
        before = self._message, self._refused, self._acted
        # What was typed ahead must not wipe a refusal that nobody has seen yet.
        if not (form.text("queued") and self._refused and self._acted == action):
            self._message, self._refused, self._acted = "", False, action
        try:
            if "step" in form.values and form.text("step") != self._step():
                raise TooLate
            # A new kernel has yet to learn which drawer the field was in.
            self._drawer = form.text("drawer") or self._drawer
            handler(form)
        except TooLate:
            if self._done == (asked, self._step()):  # a double tap, whose first did the work
                self._message, self._refused, self._acted = before
                return False
            refusal = self._stale
        except traitlets.TraitError as error:  # a subclass's validator says no
            refusal = str(error)
        except Exception as error:
            refusal = explain(error)
        else:
            self._done = asked, self._step()
            return True
        self._message, self._refused = refusal, True
        return False

    def _on_drawer(self, form: Form) -> None:
        self._drawer = form.text("name") if form.text("open") else ""

    def _on_try_again(self, form: Form) -> None:
        self._switchboard.jobs.try_again()

    def _on_problem(self, form: Form) -> None:
        """A fault that only the browser can see, such as a file too large to send."""
        self._message, self._refused = form.text("text"), True
        self._acted = form.text("of")

    @property
    def _draft(self) -> dict[str, str]:
        """Choices that outlast the kernel: the browser keeps them, and each action brings them."""
        return self._switchboard.drafts.setdefault(self._line["panel"], {})

    @property
    def _room(self) -> int:
        return self._alone or self._switchboard.width or _USUAL_WIDTH

    def _download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])

    def _job(self, name: str, key: object, work: Callable[[], Any], grace: float = 0) -> Job[Any]:
        return self._switchboard.jobs.get(f"{id(self)} {name}", key, work, grace)

    def _chart(
        self, name: str, key: object, draw: Callable[[Any], object], most: int = 720
    ) -> Job[str]:
        """A chart at the panel's width and theme, as the address of an image."""
        # In steps, so that a scroll bar coming or going redraws no chart.
        dark, width = self._switchboard.dark, min(max((self._room - 36) // 40 * 40 + 4, 300), most)

        def work() -> str:
            from cowsbulls.analysis.plots.style import render

            return image_address(render(draw, dark=dark, width=width, format="svg"))

        return self._job(name, (key, dark, width), work)
