"""The Data panel: tables and plots that follow either game."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets

from cowsbulls.coach.account import as_played
from cowsbulls.coach.hints import polite_hint
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.words import WordList
from cowsbulls.play.shelf import Side
from cowsbulls.strategies.greedy import Greedy
from cowsbulls.strategies.registry import entry_of
from cowsbulls.ui.form import Form
from cowsbulls.ui.panels.game import GamePanel
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.panels.solver import SolverPanel
from cowsbulls.ui.traits import BadValue, Checked

if TYPE_CHECKING:
    from pandas import DataFrame

# More candidates than this wait for a tap; more than the second are left to the download.
_FEW_WORDS = 60
_MOST_WORDS = 2_500


class _Guesses(NamedTuple):
    split: tuple[str, ...]  # those in the chart
    table: "DataFrame"


class DataPanel(Panel):
    """Tables and plots of a game, live.

    Parameters
    ----------
    source : panel, App, Position or WordList, optional
        A Solver or a Game to follow; an App, to follow the one last played; or a position to show.
    **kwargs
        As for any widget. The trait `position` can be set, unless the panel follows a Game.
        The trait `table` is read-only.

    Examples
    --------
    >>> import cowsbulls as cb
    >>> DataPanel(cb.start().after("sate", 0, 2)).table[["guess", "before", "after"]]
      guess  before  after
    0  sate    1854    257
    """

    _template = "data.html"
    _starts_from = (Position,)
    _table: "tuple[Position, DataFrame] | None" = None
    _stale = "Nothing was done, for the game had changed meanwhile."
    _followed = ("position", "table")

    position = Checked(as_played, "The game that is followed. Setting it moves the Solver's game.")
    table = traitlets.Any(read_only=True, help="The turns on show, as `turn_table` gives them.")

    @traitlets.default("position")
    def _read_position(self) -> Position:
        visitor = self._visitor
        return visitor.game.position if self._side == "game" else visitor.solving.position

    def _write_position(self, position: Position) -> None:
        if self._pinned == "game":
            raise BadValue("The position cannot be set, for this panel follows a Game.")
        self._visitor.move_solver(position)
        self._visitor.follow("solver")

    @traitlets.default("table")
    def _read_table(self) -> "DataFrame":
        from cowsbulls.analysis.game_tables import turn_table

        account = self._account
        if self._table is None or self._table[0] != account:
            self._table = account, turn_table(account)
        return self._table[1]

    def _prepare(self, source: object) -> None:
        self._pinned: Side | None = None
        if isinstance(source, SolverPanel | GamePanel):
            self._pinned = "game" if isinstance(source, GamePanel) else "solver"
        self._seen = ""

    def _keep_up(self) -> None:
        if self._seen != (step := self._step()) or self._wordless:
            self._seen, self._listed, self._what_if = step, False, ""

    @property
    def _side(self) -> Side:
        return self._pinned or self._visitor.shelf.followed

    @property
    def _account(self) -> Position:
        return self._visitor.game.account if self._side == "game" else self._switchboard.account()

    @property
    def _unsaid(self) -> frozenset[str]:
        return self._visitor.game.unsaid if self._side == "game" else frozenset()

    @property
    def _guarded(self) -> bool:
        """Whether what is shown here might help in a Game."""
        return self._side == "game" and not self._visitor.game.over

    @property
    def _wordless(self) -> bool:
        """Whether no word may be named, since it could be the secret of a room."""
        return self._guarded and "guess" not in self._visitor.game.hints_allowed

    @property
    def _veiled(self) -> bool:
        """Whether the counts are still a hint that the player has not taken this turn."""
        game = self._visitor.game
        turns = len(game.position.turns)
        return self._guarded and turns > 0 and all(hint.turns < turns for hint in game.hints)

    def _words(self) -> WordList:
        return self._account.words

    def _step(self) -> str:
        position = self._read_position()
        game = self._visitor.game.id if self._side == "game" else position.words.fingerprint[:8]
        return f"{game} {position.describe()}"

    def _view(self) -> dict[str, Any]:
        account, guarded = self._account, self._guarded
        veiled = self._veiled
        job = self._switchboard.next_guess() if self._side == "solver" else None
        guess = job.value if job and len(account.indices) else None
        entry = entry_of(self._visitor.solving.strategy)
        hard = self._side == "game" and self._visitor.game.hard
        asked = (_allowing(account, guess), guess, self._what_if, entry.play, self._unsaid, hard)
        guesses = split = shrinkage = loading = table = None
        if guess or self._what_if:
            guesses = self._job("guesses", asked, partial(_guesses, *asked), grace=0.02)
        if account.turns and not veiled:
            # pandas is slow to load, and no move should wait for that.
            loading = self._job("pandas", None, _load_tables)
            table = self._read_table() if loading.value else None
            shrinkage = self._chart("shrinkage", account, partial(_shrinkage, account))
        if guesses and guesses.value:
            drawn = (asked[0], guesses.value.split)
            split = self._chart("split", drawn, partial(_split, *drawn))
        listed = self._listed or (len(account.indices) <= _FEW_WORDS and not guarded)
        return {
            "followed": self._side,
            "position": account,
            "guarded": guarded,
            "veiled": veiled,
            "may_peek": "peek" in self._visitor.game.hints_allowed,
            "wordless": self._wordless,
            "loading": loading,
            "table": table,
            "guess": guess,
            "ranked_by": entry.title if isinstance(entry.play, Greedy) else "information",
            "what_if": self._what_if,
            "guesses": guesses,
            "shrinkage": shrinkage,
            "split": split,
            "unsaid": len(self._unsaid.intersection(account.candidates)),
            "candidates": list(self._candidates().items())[:_MOST_WORDS] if listed else None,
        }

    def _candidates(self) -> dict[str, float]:
        unsaid = self._unsaid
        return {word: p for word, p in self._account.likeliest.items() if word not in unsaid}

    def _on_follow(self, form: Form) -> None:
        side: Side = "game" if form.text("name") == "game" else "solver"
        if self._pinned:
            self._pinned = side
        else:
            self._visitor.follow(side)

    def _on_peek(self, form: Form) -> None:
        if self._guarded:
            self._visitor.take_hint("peek")

    def _peek_at_words(self, form: Form) -> None:
        if self._wordless:
            raise RulesError("In a room, Data names no word until your game is over.")
        self._on_peek(form)

    def _on_list(self, form: Form) -> None:
        self._peek_at_words(form)
        self._listed = True

    def _on_what_if(self, form: Form) -> None:
        self._what_if, account = "", self._account
        word = account.words.check_word(form.text("word"))
        account.require_candidates()
        self._peek_at_words(form)
        self._what_if = word

    def _on_download_turns(self, form: Form) -> None:
        if self._veiled:
            self._on_peek(form)
        self._send_csv("turns", self._read_table())

    def _on_download_candidates(self, form: Form) -> None:
        import pandas as pd

        self._peek_at_words(form)
        frame = pd.DataFrame(list(self._candidates().items()), columns=["candidate", "chance"])
        self._send_csv("candidates", frame if self._words().weights else frame[["candidate"]])

    def _send_csv(self, name: str, frame: "DataFrame") -> None:
        from cowsbulls.analysis.game_tables import csv_file

        self._download(f"cowsbulls-{name}.csv", csv_file(frame, by_place=True))


def _load_tables() -> ModuleType:
    return import_module("cowsbulls.analysis.game_tables")


def _allowing(position: Position, guess: str | None) -> Position:
    """The same candidates, under a rule that allows a guess which waited over a correction."""
    if not guess or position.rules.allows(guess):
        return position
    words = position.words.but(rules=replace(position.rules, repeats="every"))
    return Position(words, position.turns, position.indices)


def _guesses(
    position: Position,
    guess: str | None,
    what_if: str,
    strategy: Strategy,
    unsaid: frozenset[str],
    hard: bool,
) -> _Guesses:
    from cowsbulls.analysis.game_tables import guess_table

    beside = guess or polite_hint(position, unsaid, hard=hard)
    split = tuple(dict.fromkeys(filter(None, [what_if, beside])))
    ranker = strategy if isinstance(strategy, Greedy) else None
    leaders = guess_table(position, count=5, strategy=ranker)["guess"].tolist() if guess else []
    return _Guesses(split, guess_table(position, list(dict.fromkeys([*split, *leaders]))[:6]))


def _shrinkage(position: Position, ax: Any) -> None:
    from cowsbulls.analysis.plots.game import plot_shrinkage

    plot_shrinkage(position, ax)


def _split(position: Position, guesses: tuple[str, ...], ax: Any) -> None:
    from cowsbulls.analysis.plots.game import plot_split

    plot_split(position, *guesses, ax=ax)
