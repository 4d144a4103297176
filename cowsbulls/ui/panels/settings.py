"""Settings: the rules, a word list of one's own, the look, and the visitor's data."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, cast

from cowsbulls.core.errors import CowsBullsError, RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import MAX_LENGTH, Repeats, Rules, score
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import CODE_GAMES, WORD_LENGTHS
from cowsbulls.lists.reader import MAX_FILE_BYTES, AmbiguousFile, WordReport, read_words
from cowsbulls.lists.recipe import OWN, Setup
from cowsbulls.play.settings import THEMES
from cowsbulls.storage import documents, saved
from cowsbulls.ui.panels.panel import Form, Panel
from cowsbulls.ui.store import Keeper

# The reader's messages name the command line's options; here each has a control instead.
_CONTROLS = {
    r"--length (\d+)": r"setting Length to \1",
    r"--length": "length",
    r"with --repeats once or --repeats every": "by allowing Repeats",
    r"--(column|encoding) (?=\w)(?!a number)": r"the \1 ",
    r"--(column|encoding)": r"the \1 field below",
}


def _without_flags(message: str) -> str:
    for flag, control in _CONTROLS.items():
        message = re.sub(flag, control, message)
    return message


@dataclass(frozen=True)
class _Upload:
    name: str
    content: bytes
    column: str | None = None
    encoding: str | None = None

    def read(self, length: int, repeats: Repeats) -> WordReport:
        return read_words(
            self.content,
            length=length,
            repeats=repeats,
            column=self.column,
            encoding=self.encoding,
            name=self.name,
        )


class SettingsPanel(Panel):
    """Rules are drafted here, and touch no game until they are applied."""

    _template = "settings.html"
    _keeper: Keeper

    def _prepare(self) -> None:
        self._file: _Upload | None = None
        self._discard_draft()

    def _discard_draft(self) -> None:
        self._draft = self._visitor.settings.setup
        self._report: WordReport | None = None
        self._fault: CowsBullsError | None = None
        self._asking = False
        self._import: dict[str, Any] | None = None

    def _view(self) -> dict[str, Any]:
        draft, report, fault = self._draft, self._report, self._fault
        example = ("1123", "3241") if draft.symbols else ("eels", "sale")
        in_force = self._visitor.settings.setup
        return {
            "settings": self._visitor.settings,
            "draft": draft,
            "changed": draft != in_force,
            "has_own": bool(self._file or self._kept_list()),
            "lengths": self._lengths(),
            "size": None if fault else len(self._drafted_words()),
            "fault": fault and _without_flags(str(fault)),
            "notes": [_without_flags(note) for note in report.notes] if report else [],
            "ambiguous": fault if isinstance(fault, AmbiguousFile) else None,
            "file": self._file if draft.game == OWN else None,
            "report": report,
            "example": (*example, score(*example, draft.repeats)),
            "asking": self._asking,
            "importing": self._import is not None,
            "max_list": MAX_FILE_BYTES,
            "max_export": documents.MAX_BYTES,
        }

    def _kept_list(self) -> Setup | None:
        home = self._visitor.home
        return self._visitor.settings.own or (home if home.game == OWN else None)

    def _drafted_words(self) -> WordList:
        return self._visitor.settings.choosing(self._draft).recipe().words()

    def _lengths(self) -> range:
        if self._draft.game != OWN:
            return WORD_LENGTHS if self._draft.game == "words" else range(2, 7)
        length = self._draft.length
        return range(2, MAX_LENGTH + 1) if self._file else range(length, length + 1)

    def _redraft(self, draft: Setup) -> None:
        """Show what the draft would give, or why it gives no list."""
        self._draft, self._report, self._fault, self._asking = draft, None, None, False
        try:
            if draft.game == OWN and self._file:
                self._draft = self._read_file(self._file, draft)
            self._drafted_words()
        except CowsBullsError as error:
            self._fault = error

    def _read_file(self, file: _Upload, draft: Setup) -> Setup:
        self._report = file.read(draft.length, draft.repeats)
        words = self._report.words
        if draft.repeats == "no":
            # Keep the words with a repeated letter too, for when the Solver allows them.
            with suppress(CowsBullsError):
                words = file.read(draft.length, "every").words
        return replace(draft, extra=words.secrets, name=file.name)

    def _on_draft(self, form: Form) -> None:
        draft, game = self._draft, form.text("game")
        if game == draft.game:
            rules = Rules(form.number("length"), cast(Repeats, form.text("repeats")))
            symbols = form.number("symbols") if game in CODE_GAMES else None
            draft = replace(draft, length=rules.length, symbols=symbols, repeats=rules.repeats)
        elif preset := CODE_GAMES.get(game):
            draft = Setup(game, symbols=preset.usual_count, repeats=preset.usual_repeats)
        else:
            draft = (self._kept_list() or Setup(OWN)) if game == OWN else Setup()
        self._redraft(draft)

    def _on_forget_added(self, form: Form) -> None:
        visitor = self._visitor
        visitor.settings = visitor.settings.without_added()
        if not visitor.solver.position.turns:
            visitor.restart_solver(Position.replay(visitor.words()))

    def _on_upload(self, form: Form) -> None:
        name = "".join(c for c in form.text("name") if c.isprintable())[-80:]
        self._file = _Upload(name, form.file)
        self._redraft(Setup(OWN, self._draft.length, None, self._draft.repeats))

    def _on_reread(self, form: Form) -> None:
        if self._file:
            column, encoding = form.values.get("column"), form.values.get("encoding")
            if isinstance(column, str):
                self._file = replace(self._file, column=column.strip() or None)
            if isinstance(encoding, str):
                self._file = replace(self._file, encoding=encoding.strip() or None)
            self._redraft(self._draft)

    def _on_apply(self, form: Form) -> None:
        if self._fault:
            return
        self._asking = self._visitor.games_in_progress and not form.text("sure")
        if not self._asking:
            self._visitor.change_rules(self._draft)
            self._message = "The new rules are in force."

    def _on_cancel(self, form: Form) -> None:
        self._file = None
        self._discard_draft()

    def _on_look(self, form: Form) -> None:
        if form.text("theme") not in THEMES:
            raise RulesError("The theme is auto, light or dark.")
        self._visitor.settings = replace(
            self._visitor.settings, classic=bool(form.text("classic")), theme=form.text("theme")
        )

    def _on_export(self, form: Form) -> None:
        text = saved.export(self._keeper.values())
        self._download(f"cowsbulls-{self._visitor.today}.json", text.encode())

    def _on_import(self, form: Form) -> None:
        self._import = saved.read_export(form.file)
        ours = self._visitor.settings
        if not (self._visitor.games_in_progress or ours.own or ours.added):
            self._on_take_import(form)

    def _on_take_import(self, form: Form) -> None:
        if values := self._import:
            only_stats = bool(form.text("stats"))
            self._keeper.adopt({"stats": values["stats"]} if only_stats else values)
            self._on_cancel(form)
            taken = "" if only_stats else "games and settings are now in use, and its "
            self._message = f"The file’s {taken}statistics are added to yours."
            if self._keeper.unreadable:
                self._message += " To have it all saved, discard the unreadable data above."
