"""The Data panel: tables and plots that follow either game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cowsbulls.coach.hints import guess_hint
from cowsbulls.core.position import Position
from cowsbulls.strategies.greedy import Greedy
from cowsbulls.strategies.registry import find_strategy
from cowsbulls.ui.panels.panel import Form, Panel
from cowsbulls.ui.render import Names

if TYPE_CHECKING:
    from pandas import DataFrame

# More candidates than this wait for a tap; more than the second are left to the download.
_FEW_WORDS = 60
_MOST_WORDS = 2_500


@dataclass(frozen=True)
class _Tables:
    turns: "DataFrame"
    guesses: "DataFrame | None"
    split: tuple[str, ...]


class DataPanel(Panel):
    """Follows the games of the panel that it is given: `DataPanel(solver)`."""

    _template = "data.html"

    def _prepare(self) -> None:
        self._listed: Position | None = None
        self._what_if: tuple[Position, str] | None = None

    @property
    def _position(self) -> Position:
        visitor = self._visitor
        return visitor.game.position if visitor.followed == "game" else visitor.solver.position

    @property
    def _guarded(self) -> bool:
        """Whether naming a word here might give away the secret of a Game."""
        return self._visitor.followed == "game" and not self._visitor.game.over

    def _view(self) -> dict[str, Any]:
        visitor, position = self._visitor, self._position
        job = visitor.next_guess() if visitor.followed == "solver" else None
        guess = job.value if job and len(position.indices) else None
        what_if = self._what_if[1] if self._what_if and self._what_if[0] is position else None
        strategy = visitor.strategy
        tables = visitor.later.get(
            f"{id(self)} tables",
            (position, guess, what_if, strategy),
            lambda: _tables(position, guess, what_if, strategy),
            grace=0.02,
        )
        ready = tables.value
        listed = self._listed is position or (
            len(position.indices) <= _FEW_WORDS and not self._guarded
        )
        return {
            "followed": visitor.followed,
            "position": position,
            "guarded": self._guarded,
            "tables": tables,
            "guess": guess,
            "what_if": what_if,
            "shrinkage": ready and self._chart("shrinkage", position, _shrinkage(position)),
            "split": ready
            and ready.split
            and self._chart("split", (position, ready.split), _split(position, ready.split)),
            "candidates": position.candidates[:_MOST_WORDS] if listed else None,
        }

    def _on_follow(self, form: Form) -> None:
        self._visitor.followed = "game" if form.text("name") == "game" else "solver"

    def _peek(self) -> None:
        if self._guarded:
            self._visitor.game.take_hint("peek")

    def _on_list(self, form: Form) -> None:
        self._peek()
        self._listed = self._position

    def _on_what_if(self, form: Form) -> None:
        position = self._position
        word = position.words.check_word(form.text("word"))
        position.require_candidates()
        self._peek()
        self._what_if = (position, word)

    def _on_download_turns(self, form: Form) -> None:
        from cowsbulls.analysis.game_tables import turn_table

        names = Names.of(self._visitor.settings.classic)
        labels = {"cows": f"{names.right}s", "bulls": f"{names.wrong}s"}
        self._send_csv("turns", turn_table(self._position).rename(columns=labels))

    def _on_download_candidates(self, form: Form) -> None:
        import pandas as pd

        self._peek()
        self._send_csv("candidates", pd.DataFrame({"candidate": self._position.candidates}))

    def _send_csv(self, name: str, frame: "DataFrame") -> None:
        from cowsbulls.analysis.game_tables import csv_file

        self._download(f"cowsbulls-{name}.csv", csv_file(frame))


def _tables(position: Position, guess: str | None, what_if: str | None, name: str) -> _Tables:
    from cowsbulls.analysis.game_tables import guess_table, turn_table

    shown: list[str] = []
    if what_if:
        shown = [what_if, guess or guess_hint(position)]
    elif guess:
        shown = [guess]
    split = tuple(dict.fromkeys(shown))
    if guess:
        strategy = find_strategy(name)
        ranked_by = strategy if isinstance(strategy, Greedy) else None
        shown += guess_table(position, count=5, strategy=ranked_by)["guess"].tolist()
    guesses = guess_table(position, list(dict.fromkeys(shown))[:6]) if shown else None
    return _Tables(turn_table(position), guesses, split)


def _shrinkage(position: Position) -> Any:
    def draw(ax: Any) -> None:
        from cowsbulls.analysis.plots.game import plot_shrinkage

        plot_shrinkage(position, ax)

    return draw


def _split(position: Position, guesses: tuple[str, ...]) -> Any:
    def draw(ax: Any) -> None:
        from cowsbulls.analysis.plots.game import plot_split

        plot_split(position, *guesses, ax=ax)

    return draw
