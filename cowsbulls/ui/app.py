"""The whole app, as one widget."""

from typing import cast

import ipywidgets

from cowsbulls.core.words import WordList
from cowsbulls.storage.served import served_words
from cowsbulls.ui.panels.game import GamePanel
from cowsbulls.ui.panels.header import Header
from cowsbulls.ui.panels.solver import SolverPanel


class App(ipywidgets.VBox):  # type: ignore[misc]
    """Every panel under one row of tabs, with the visitor's data kept in their browser.

    `words` is the list to open with; by default, the one that `cowsbulls serve` was given.
    """

    def __init__(self, words: WordList | None = None) -> None:
        self._header = Header(served_words() if words is None else words)
        super().__init__([self._header, *self._header.tabs.values()])
        self.add_class("cb-app")

    def __repr__(self) -> str:
        return "App()"

    @property
    def solver(self) -> SolverPanel:
        return cast(SolverPanel, self._header.tabs["solver"])

    @property
    def game(self) -> GamePanel:
        return cast(GamePanel, self._header.tabs["game"])
