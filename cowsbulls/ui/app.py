"""The whole app, as one widget."""

from typing import Any

import ipywidgets

from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.storage.served import served_words
from cowsbulls.ui.form import Form
from cowsbulls.ui.panels.compare import ComparePanel
from cowsbulls.ui.panels.data import DataPanel
from cowsbulls.ui.panels.game import GamePanel
from cowsbulls.ui.panels.header import Header
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.panels.settings import SettingsPanel
from cowsbulls.ui.panels.solver import SolverPanel
from cowsbulls.ui.store import Store
from cowsbulls.ui.switchboard import Switchboard
from cowsbulls.ui.traits import check_keywords
from cowsbulls.ui.visitor import Visitor


class App(ipywidgets.VBox):  # type: ignore[misc]
    """Every panel under one row of tabs, with the visitor's data kept in their browser.

    Its panels are `solver`, `game`, `data` and `compare`. Each also shows on its own.

    Parameters
    ----------
    words : WordList, optional
        The list to open with; by default, the one that `cowsbulls serve` was given.
    **kwargs
        As for any widget, such as `layout`.

    Examples
    --------
    >>> app = App()
    >>> app.solver.position = app.solver.position.after("sate", 0, 2)
    >>> app.data.position
    <Position sate=0/2: 257 candidates>
    """

    def __init__(self, words: WordList | None = None, **kwargs: Any) -> None:
        check_keywords(type(self), kwargs)
        visitor = Visitor(or_default(served_words() if words is None else words))
        self._switchboard = switchboard = Switchboard(visitor, Store(visitor))
        self.solver = SolverPanel(switchboard, _name="solver")
        self.game = GamePanel(switchboard, _name="game", _shown=False)
        self.data = DataPanel(switchboard, _name="data", _shown=False)
        self.compare = ComparePanel(switchboard, _name="compare", _shown=False)
        self._settings = SettingsPanel(switchboard, _name="settings", _shown=False)
        panels = (self.solver, self.game, self.data, self.compare, self._settings)
        self._tabs: dict[str, Panel] = {panel._line["panel"]: panel for panel in panels}
        self._header = Header(
            switchboard, self._show, self.game._words, lambda: self._settings.unapplied
        )
        super().__init__([self._header, *panels], **kwargs)
        self.add_class("cb-app")
        self._header.on_msg(self._mend_views)

    def __repr__(self) -> str:
        return "App()"

    def close(self) -> None:
        """Remove the app and its panels from the page."""
        for panel in self.children:
            panel.close()
        super().close()

    def _mend_views(self, _: object, content: object, buffers: object) -> None:
        """A box makes a view only for a child that is new to it. static/panel.js says when."""
        if Form(content).text("views") == "failed":
            children = tuple(self.children)
            self.set_trait("children", ())
            self.set_trait("children", children)

    def _show(self, name: str) -> None:
        """Open one tab. A hidden panel does no work."""
        for panel in self._tabs.values():
            if panel is not self._tabs[name]:
                panel._shown = False
        panel = self._tabs[name]
        # Fresh content and its unveiling go in one message, so that nothing stale flashes by.
        with panel.hold_sync():
            panel._shown = True
            panel._redraw()
