"""The top of the app: its name, the tabs, and the line to the browser's storage."""

from typing import Any

import traitlets

from cowsbulls.lists.recipe import Setup
from cowsbulls.storage.saved import KINDS
from cowsbulls.ui.panels.compare import ComparePanel
from cowsbulls.ui.panels.data import DataPanel
from cowsbulls.ui.panels.game import GamePanel
from cowsbulls.ui.panels.panel import Form, Panel
from cowsbulls.ui.panels.settings import SettingsPanel
from cowsbulls.ui.panels.solver import SolverPanel
from cowsbulls.ui.store import Keeper


class Header(Panel):
    """Makes the other panels, and shows one at a time. A hidden panel does no work."""

    _template = "header.html"

    # The browser reads these: where to store, what to send back, and the theme to force.
    _storage = traitlets.Dict().tag(sync=True)
    _theme = traitlets.Unicode("auto").tag(sync=True)

    def _prepare(self) -> None:
        visitor = self._visitor
        self.keeper = Keeper(visitor, lambda kind, text: self.send({"store": [kind, text]}))
        self.settings = SettingsPanel(self, _shown=False)
        self.settings._keeper = self.keeper
        self.tabs: dict[str, Panel] = {
            "solver": SolverPanel(self),
            "game": GamePanel(self, _shown=False),
            "data": DataPanel(self, _shown=False),
            "compare": ComparePanel(self, _shown=False),
            "settings": self.settings,
        }
        self._tab = "solver"
        # An app served with another list keeps its data apart, so that it opens on that list.
        own = "" if visitor.home == Setup() else f"{visitor.home_words.fingerprint[:12]}:"
        self._storage = {"prefix": f"cowsbulls:{own}", "kinds": list(KINDS)}
        visitor.observe(self.keeper.save)

    def _view(self) -> dict[str, Any]:
        self._theme = self._visitor.settings.theme
        return {"tab": self._tab, "unreadable": self.keeper.unreadable}

    def _show(self, name: str) -> None:
        if name not in self.tabs:
            return
        if name == "settings" and self._tab != name:
            self.settings._on_cancel(Form({}))
            self.settings._message = ""
        if name in ("solver", "game"):
            self._visitor.followed = name
        self._tab, self.tabs[name]._width = name, self._width
        for panel in self.tabs.values():
            if panel is not self.tabs[name]:
                panel._shown = False
        # Fresh content and its unveiling go in one message, so that nothing stale flashes by.
        with self.tabs[name].hold_sync():
            self.tabs[name]._shown = True
            self.tabs[name]._refresh()

    def _on_tab(self, form: Form) -> None:
        self._show(form.text("name"))

    def _on_hello(self, form: Form) -> None:
        if not self.keeper.started:
            self.keeper.start(Form(form.values.get("stored")).values)
            visitor = self._visitor
            if visitor.game.position.turns and not visitor.solver.position.turns:
                visitor.followed = "game"
            self._show(form.text("tab") or self._tab)
        if form.text("link"):
            self._show("game")
            self.tabs["game"]._receive(self, {"action": "challenge", "values": form.values})

    def _on_stored(self, form: Form) -> None:
        self.keeper.changed_elsewhere(form.text("kind"), form.values.get("text"))

    def _on_download_unreadable(self, form: Form) -> None:
        if kept := self.keeper.unreadable.get(kind := form.text("kind")):
            self._download(f"cowsbulls-{kind}.json", kept[0].encode("utf-8", "backslashreplace"))

    def _on_discard_unreadable(self, form: Form) -> None:
        self.keeper.discard(form.text("kind"))
