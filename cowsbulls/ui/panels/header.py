"""The top of the app: its name, the tabs, How to play, and what must be said of the saved data."""

import hashlib
from collections.abc import Callable
from typing import Any

import traitlets

from cowsbulls.coach.example import worked_example
from cowsbulls.core.words import WordList
from cowsbulls.ui.form import Form
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.switchboard import Switchboard

TABS = ("solver", "game", "data", "compare", "settings")
_BOARDS = TABS[:2]


class Header(Panel):
    """`show` opens a tab, `playing` gives the Game's list, and `unapplied` a file in Settings."""

    _template = "header.html"
    _stale = "Nothing was done, for the saved data had changed meanwhile."

    _theme = traitlets.Unicode("auto").tag(sync=True)

    def __init__(
        self,
        switchboard: Switchboard,
        show: Callable[[str], None],
        playing: Callable[[], WordList],
        unapplied: Callable[[], str],
    ):
        self._show, self._playing, self._unapplied = show, playing, unapplied
        self._tab = TABS[0]
        super().__init__(switchboard, _name="header")

    def _keep_up(self) -> None:
        self._theme = self._visitor.settings.theme

    @property
    def _unreadable(self) -> dict[str, tuple[str, str]]:
        return self._switchboard.store.unreadable if self._switchboard.store else {}

    def _step(self) -> str:
        return hashlib.sha256(ascii(sorted(self._unreadable.items())).encode()).hexdigest()[:12]

    def _words(self) -> WordList:
        return self._playing() if self._tab == "game" else self._visitor.words()

    def _view(self) -> dict[str, Any]:
        store, words = self._switchboard.store, self._words()
        first_visit = store and store.started and self._visitor.is_new
        teaching = self._tab in _BOARDS and (self._drawer == "how" or first_visit)
        return {
            "example": worked_example(words.familiar, words.rules) if teaching else None,
            "boards": _BOARDS,
            "tab": self._tab,
            "tabs": TABS,
            "unreadable": self._unreadable,
            "unsaved": self._switchboard.unsaved,
            "unapplied": self._unapplied(),
        }

    def _on_tab(self, form: Form) -> None:
        if form.text("name") in TABS:
            self._tab = form.text("name")
            self._show(self._tab)
            # The address opens a tab too, and that is no sign that the example was seen.
            if self._tab in _BOARDS and not form.text("by_address"):
                self._on_drawer(Form({}))

    def _on_drawer(self, form: Form) -> None:
        super()._on_drawer(form)
        if self._visitor.is_new:
            self._visitor.set_taught()

    def _on_download_unreadable(self, form: Form) -> None:
        if kept := self._unreadable.get(kind := form.text("kind")):
            self._download(f"cowsbulls-{kind}.json", kept[0].encode("utf-8", "backslashreplace"))

    def _on_discard_unreadable(self, form: Form) -> None:
        if self._switchboard.store:
            self._switchboard.store.discard(form.text("kind"))
