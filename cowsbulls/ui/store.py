"""Keeping a visitor's settings, statistics and games in their browser."""

from collections.abc import Callable, Mapping
from typing import Any

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.position import Position
from cowsbulls.play.game import Game
from cowsbulls.storage import saved
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.ui.visitor import DEFAULT_STRATEGY, Visitor


class Keeper:
    """Writes a document only when it has changed here, and never over one it could not read."""

    def __init__(self, visitor: Visitor, write: Callable[[str, str], None]) -> None:
        self._visitor = visitor
        self._write = write
        self._written: dict[str, str] = {}
        self.unreadable: dict[str, tuple[str, str]] = {}  # kind: (its text, why)

    @property
    def started(self) -> bool:
        return bool(self._written)

    def values(self) -> dict[str, Any]:
        visitor = self._visitor
        solver = saved.SavedSolver(visitor.solver.position, visitor.strategy, visitor.playing_on)
        return {
            "settings": visitor.settings,
            "stats": visitor.stats,
            "solver": solver,
            "game": visitor.game,
        }

    def start(self, stored: Mapping[str, object]) -> None:
        """Take up what the browser holds. Until then, nothing is written."""
        values = {kind: self._read(kind, stored.get(kind)) for kind in saved.KINDS}
        self.adopt({kind: value for kind, value in values.items() if value is not None})
        self._written = {kind: saved.dumps(kind, value) for kind, value in self.values().items()}

    def adopt(self, values: Mapping[str, Any]) -> None:
        """Statistics are merged; anything else given replaces what is here."""
        visitor = self._visitor
        if "settings" in values:
            changed = values["settings"].recipe() != visitor.settings.recipe()
            visitor.settings = values["settings"]
            if changed:
                visitor.restart_solver(Position.replay(visitor.words()))
                visitor.game = Game(visitor.words())
        if "stats" in values:
            visitor.stats = visitor.stats.including(values["stats"].results)
        if "solver" in values:
            position, strategy, playing_on = values["solver"]
            visitor.restart_solver(position)
            visitor.strategy = strategy if strategy in STRATEGIES else DEFAULT_STRATEGY
            visitor.playing_on = playing_on
        if "game" in values:
            visitor.game = values["game"]

    def changed_elsewhere(self, kind: str, text: object) -> None:
        """Another tab wrote a document. We take up its results and settings, but not its games."""
        if kind in saved.KINDS and self.started:
            self.unreadable.pop(kind, None)
            value = self._read(kind, text)
            if value is None or kind not in ("stats", "settings"):
                return
            if kind == "stats":
                self.adopt({kind: value})
            else:
                self._visitor.settings = value
            self._written[kind] = saved.dumps(kind, value)

    def discard(self, kind: str) -> None:
        """The visitor lets an unreadable document go, so that saving can resume."""
        if self.unreadable.pop(kind, None):
            self._written[kind] = ""

    def save(self) -> None:
        if not self.started:
            return
        for kind, value in self.values().items():
            text = saved.dumps(kind, value)
            if kind not in self.unreadable and text != self._written[kind]:
                self._written[kind] = text
                self._write(kind, text)

    def _read(self, kind: str, text: object) -> Any:
        if not isinstance(text, str):
            return None
        try:
            return saved.loads(kind, text)
        except SavedDataError as error:
            self.unreadable[kind] = (text, str(error))
            return None
