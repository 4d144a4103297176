"""Settings: the rules, a word list of one's own, the look, and the visitor's data."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast

from cowsbulls.core.errors import CowsBullsError, RulesError, worded
from cowsbulls.core.rules import MAX_LENGTH, Repeats, Rules, score
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import CODE_GAMES, WORD_LENGTHS
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.reading import read_words
from cowsbulls.lists.reader.report import WordReport
from cowsbulls.lists.recipe import OWN, Recipe
from cowsbulls.play.settings import THEMES, Settings
from cowsbulls.storage import documents, saved
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.render import REPEATS_LABELS, as_control

_MOST_UPLOAD = max(MAX_FILE_BYTES, documents.MAX_BYTES)


@dataclass(frozen=True)
class _Upload:
    content: bytes = field(repr=False)
    name: str
    column: str | None = None
    encoding: str | None = None
    skip_capitalised: bool = False


class _Preview(NamedTuple):
    """What a draft would give, or why it gives no list."""

    recipe: Recipe
    words: WordList | None = None
    report: WordReport | None = None
    fault: CowsBullsError | None = None


def _preview(draft: Recipe, file: _Upload | None, settings: Settings) -> _Preview:
    report = None
    try:
        if file:
            report = read_words(
                file.content,
                length=draft.length,
                repeats=draft.repeats,
                column=file.column,
                encoding=file.encoding,
                name=file.name,
                skip_capitalised=file.skip_capitalised,
            )
            draft = Recipe.of(report.words)
        return _Preview(draft, settings.choosing(draft).with_added().words(), report)
    except CowsBullsError as error:
        return _Preview(draft, None, report, error)


class SettingsPanel(Panel):
    """Rules are drafted here, and touch no game until they are applied."""

    _template = "settings.html"
    _draft: Recipe | None  # None: the rules in force
    _file: _Upload | None
    _import: dict[str, Any] | None

    def _prepare(self, source: object) -> None:
        self._received = bytearray()
        self._on_cancel(Form({}))

    def _keep_up(self) -> None:
        if not self._shown:  # a question that was left must not come back in a later game
            self._on_keep_playing(Form({}))

    @property
    def unapplied(self) -> str:
        """The name of an upload that is not in force."""
        return self._file.name if self._file and self._draft and self._draft.game == OWN else ""

    @property
    def _drafted(self) -> Recipe:
        return self._draft or self._visitor.settings.recipe

    def _previewed(self) -> Job[_Preview]:
        """In a job, since a large file takes seconds and no move should wait for it."""
        file = self._file if self.unapplied else None
        asked = (self._drafted, file, self._visitor.settings)
        key = (self._drafted, file, self._visitor.settings.added)
        return self._job("preview", key, lambda: _preview(*asked), grace=0.1)

    def _view(self) -> dict[str, Any]:
        settings, draft, job = self._visitor.settings, self._drafted, self._previewed()
        preview = job.value or _Preview(draft)
        example = ("1123", "3241") if draft.symbols else ("eels", "sale")
        notes = preview.report.notes if preview.report else ()
        return {
            "settings": settings,
            "in_force": self._visitor.words(),
            "draft": draft,
            "changed": bool(self.unapplied) or draft != settings.recipe,
            "has_own": bool(self._file or self._kept_list()),
            "lengths": self._lengths(),
            "repeats_labels": REPEATS_LABELS,
            "job": job,
            "preview": preview,
            "fault": preview.fault and worded(preview.fault, as_control),
            "notes": [worded(note, as_control) for note in notes],
            "file": self._file if draft.game == OWN else None,
            "example": (*example, score(*example, draft.repeats)),
            "asking": self._asking and self._visitor.would_lose_a_game,
            "importing": self._import is not None,
            "max_list": MAX_FILE_BYTES,
            "max_export": documents.MAX_BYTES,
        }

    def _words(self) -> WordList:
        preview = self._previewed().value
        return (preview and preview.words) or self._visitor.words()

    def _kept_list(self) -> Recipe | None:
        home = self._visitor.home
        return self._visitor.settings.own or (home if home.game == OWN else None)

    def _lengths(self) -> range:
        draft = self._drafted
        if draft.game != OWN:
            return WORD_LENGTHS if draft.game == "words" else range(2, 7)
        return range(2, MAX_LENGTH + 1) if self._file else range(draft.length, draft.length + 1)

    def _on_draft(self, form: Form) -> None:
        draft, game = self._drafted, form.text("game")
        if game == draft.game:
            rules = Rules(form.number("length"), cast(Repeats, form.text("repeats")))
            symbols = form.number("symbols") if game in CODE_GAMES else None
            draft = replace(draft, length=rules.length, symbols=symbols, repeats=rules.repeats)
        elif preset := CODE_GAMES.get(game):
            draft = Recipe(game, symbols=preset.usual_count, repeats=preset.usual_repeats)
        else:
            draft = (self._kept_list() or Recipe(OWN)) if game == OWN else Recipe()
        self._draft, self._asking = draft, False

    def _on_remove_word(self, form: Form) -> None:
        self._visitor.remove_word(form.text("word"))

    def _take_piece(self, form: Form, content: bytes) -> None:
        if form.text("start") == "0":
            self._received.clear()
        if len(self._received) <= _MOST_UPLOAD:  # the readers refuse what is longer
            self._received += content

    def _on_upload(self, form: Form) -> None:
        name = "".join(c for c in form.text("name") if c.isprintable())[-80:]
        self._file = _Upload(bytes(self._received), name or "list")
        self._received.clear()
        self._draft = Recipe(OWN, self._drafted.length, None, self._drafted.repeats)
        self._asking = False

    def _on_reread(self, form: Form) -> None:
        """Read the file again, with each option that the form has."""
        if self._file:
            given: dict[str, Any] = {
                name: form.text(name).strip() or None
                for name in ("column", "encoding")
                if name in form.values
            }
            if "capitalised" in form.values:
                given["skip_capitalised"] = bool(form.text("skip_capitalised"))
            self._file, self._draft = replace(self._file, **given), self._drafted
            self._asking = False

    def _on_apply(self, form: Form) -> None:
        preview = self._previewed().value
        if not preview or preview.fault:
            return
        if preview.recipe != self._visitor.settings.recipe:
            self._asking = self._visitor.would_lose_a_game and not form.text("sure")
            if self._asking:
                return
            self._visitor.change_rules(preview.recipe)
        self._draft, self._message = None, "The new rules are in force."

    def _on_cancel(self, form: Form) -> None:
        self._draft = None
        self._file = None
        self._asking = False
        self._import = None

    def _on_keep_playing(self, form: Form) -> None:
        """The draft stays, for when the game is over."""
        self._asking, self._import = False, None

    def _on_look(self, form: Form) -> None:
        if form.text("theme") not in THEMES:
            raise RulesError("The theme is auto, light or dark.")
        self._visitor.set_look(bool(form.text("classic")), form.text("theme"))

    def _on_export(self, form: Form) -> None:
        text = saved.export(self._visitor.values())
        self._download(f"cowsbulls-{self._switchboard.today}.json", text.encode())

    def _on_import(self, form: Form) -> None:
        self._import = saved.read_export(bytes(self._received))
        ours = self._visitor.settings
        if not (self._visitor.would_lose_a_game or ours.own or ours.added):
            self._on_take_import(form)

    def _on_take_import(self, form: Form) -> None:
        if values := self._import:
            only_stats = bool(form.text("stats"))
            self._visitor.take_import({"stats": values["stats"]} if only_stats else values)
            self._on_cancel(form)
            taken = "" if only_stats else "games and settings are now in use, and its "
            self._message = f"The file’s {taken}statistics are added to yours."
            if self._switchboard.store and self._switchboard.store.unreadable:
                self._message += " To have it all saved, discard the unreadable data above."
