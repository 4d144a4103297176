"""What the panels of one visitor share: the visitor, slow work, and the browser's end."""

import datetime
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from cowsbulls.coach.account import account
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.outlook import quick_guess
from cowsbulls.core.position import Position
from cowsbulls.strategies.registry import entry_of
from cowsbulls.strategies.running import ask
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job, Jobs
from cowsbulls.ui.store import Store
from cowsbulls.ui.visitor import Visitor

Answer = dict[str, Any]

_ANSWERS_KEPT = 32
_GRACE = 0.06  # a guess that comes within so many seconds is shown with no word of waiting


class Member(Protocol):
    def _redraw(self) -> None: ...
    def _follow(self) -> None: ...
    def send(self, content: Any, buffers: Any = None) -> None: ...


class Switchboard:
    def __init__(self, visitor: Visitor, store: Store | None = None) -> None:
        self.id = uuid.uuid4().hex
        self.visitor, self.store = visitor, store
        self.jobs = Jobs(self.refresh)
        self.panels: list[Member] = []
        self.untold: deque[Callable[[], None]] = deque()  # changes of traits, for their observers
        self._answers: dict[str, Answer] = {}
        self._acting = False
        # What the browser last said of itself.
        self.today = datetime.date.today()
        self.address = ""
        self.dark = False
        self.unsaved = False
        self.width = 0
        self.drafts: dict[str, dict[str, str]] = {}  # by panel
        visitor.observe(self._changed, "revision")

    def refresh(self) -> None:
        """Draw again after a change that is not the visitor's, such as the end of a job."""
        with self.visitor.changing():
            pass

    def act(self, message: Form, do: Callable[[], bool], send: Callable[[Answer], None]) -> None:
        """Catch up with the browser, `do` an action and answer it. A repeat is only answered."""
        key = message.text("id")
        with self.visitor.lock:
            if key and key in self._answers:
                return send(self._answers[key])
            self._acting, done = True, False
            try:
                with self.visitor.changing():
                    self._note_browser(message.part("browser"))
                    if "draft" in message.values:
                        drafts = message.part("draft")
                        self.drafts = {panel: drafts.part(panel).texts() for panel in drafts.values}
                    if self.store and "stored" in message.values:
                        self.store.catch_up(message.part("stored").values)
                    self.visitor.catch_up_with_room()
                    done = do()
            finally:  # a notebook's own observer may have raised
                self._acting = False
                changes = self.store.hand_over() if self.store else {}
                answer = {
                    "done": key,
                    "refused": not done,
                    "store": changes,
                    "draft": {panel: {**draft} for panel, draft in self.drafts.items() if draft},
                }
                self._answers = dict([*self._answers.items(), (key, answer)][-_ANSWERS_KEPT:])
                send(answer)

    def account(self) -> Position:
        """The Solver's game as its board and Data both tell it."""
        return account(self.visitor.solving.position)

    def next_guess(self) -> Job[str] | None:
        """The Solver's guess, or None when it has none to make."""
        solving = self.visitor.solving
        position = solving.position
        if solving.own_guess:
            return Job.finished(solving.own_guess)
        if position.solved or not len((game := self.account()).indices):
            return None
        # Without a guess the game could not go on, so one that is stopped gives way to a quick one.
        quick = partial(quick_guess, game.words, game.indices)
        if not len(position.indices):
            return self.jobs.get("play on", position, partial(play_on, game), _GRACE, quick)
        entry = entry_of(solving.strategy)
        # A slot for each strategy, so that a quick one never queues behind a search.
        slot, key = f"guess by {entry.name}", (position, entry.play)
        return self.jobs.get(slot, key, partial(ask, entry.play, position), _GRACE, quick)

    def _changed(self, _: object) -> None:
        # The page and the store come first, since a notebook's observers may be slow, or fail.
        for panel in list(self.panels):
            panel._redraw()
        if not self._acting and self.store and self.panels and self.store.changes():
            self.panels[0].send({"fetch": True})
        for panel in list(self.panels):
            panel._follow()
        while self.untold:
            self.untold.popleft()()

    def _note_browser(self, browser: Form) -> None:
        with suppress(ValueError):
            self.today = datetime.date.fromisoformat(browser.text("today"))
        with suppress(ValueError):
            self.width = int(browser.text("width"))
        self.address = browser.text("address") or self.address
        self.visitor.desk.key = browser.text("key")
        self.dark = bool(browser.values.get("dark", self.dark))
        self.unsaved = bool(browser.values.get("unsaved"))
