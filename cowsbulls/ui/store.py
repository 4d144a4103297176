"""The browser's copy of a visitor.

The browser holds the truth. Each action brings what other tabs have written since the last one,
and its answer takes back what changed. If another tab wrote in between, the browser drops that
answer and sends the action again, with the documents as they now stand (static/store.js).
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cowsbulls.core.errors import SavedDataError
from cowsbulls.play.solving import DEFAULT_STRATEGY
from cowsbulls.storage import saved
from cowsbulls.ui.visitor import Visitor


class Store:
    """Writes a document only when it has changed here, and never over one it could not read."""

    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self.prefix = saved.key_prefix(visitor.home_words)
        self.unreadable: dict[str, tuple[str, str]] = {}  # kind: (its text, why)
        self._texts: dict[str, str | None] = {}  # as the browser has them
        self._saved: dict[str, str] = {}  # the same, as this version would write them
        self._dumped: dict[str, tuple[object, str]] = {}

    @property
    def started(self) -> bool:
        """Nothing is written before the browser has said what it holds."""
        return len(self._texts) == len(saved.KINDS)

    def catch_up(self, stored: Mapping[str, object]) -> None:
        """Take up these documents, by kind, where they differ from the ones we know."""
        first, values = not self.started, {}
        for kind in saved.KINDS:
            text = given if isinstance(given := stored.get(kind), str) else None
            if first or (kind in stored and text != self._texts[kind]):
                self._texts[kind] = text
                value = self._read(kind, text)
                if first or kind not in self.unreadable:
                    values[kind] = value
        if not values:
            return
        shelf, mine = values.get("game"), self._visitor.solving
        read = self._dump("game", shelf) if shelf else ""
        self._visitor.restore(self._under_python(values) if first else values)
        now = self._visitor.values()
        self._saved |= {kind: self._dump(kind, now[kind]) for kind in values}
        # Only these are written with no further change: tabs must agree on a fresh game's secret.
        if "game" in values:
            self._saved["game"] = read
        if first and mine.past:
            self._saved["solver"] = ""

    def changes(self) -> dict[str, str]:
        """The documents that differ from the browser's."""
        values = self._visitor.values() if self.started else {}
        texts = {k: self._dump(k, value) for k, value in values.items() if k not in self.unreadable}
        return {kind: text for kind, text in texts.items() if text != self._saved[kind]}

    def hand_over(self) -> dict[str, str]:
        changes = self.changes()
        self._saved |= changes
        self._texts |= changes
        return changes

    def discard(self, kind: str) -> None:
        """The visitor lets an unreadable document go, so that saving can resume."""
        if self.unreadable.pop(kind, None):
            self._saved[kind] = ""

    def _under_python(self, values: dict[str, Any]) -> dict[str, Any]:
        """What a notebook set before the app was shown comes before what was stored."""
        mine = self._visitor.solving
        if mine.past:
            return {**values, "solver": mine}
        if values["solver"] and mine.strategy != DEFAULT_STRATEGY:
            return {**values, "solver": replace(values["solver"], strategy=mine.strategy)}
        return values

    def _dump(self, kind: str, value: object) -> str:
        # Only a game changes in place; the statistics can be long, and seldom change.
        if kind == "game" or self._dumped.get(kind, (None,))[0] is not value:
            self._dumped[kind] = value, saved.dumps(kind, value)
        return self._dumped[kind][1]

    def _read(self, kind: str, text: str | None) -> Any:
        self.unreadable.pop(kind, None)
        if text is None:
            return None
        try:
            return saved.loads(kind, text)
        except SavedDataError as error:
            self.unreadable[kind] = (text, str(error))
            return None
