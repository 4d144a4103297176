"""Settings: the rules, a word list of one's own, the look, and the visitor's data.

What is chosen and not yet applied is the draft. The browser keeps it and sends it with each action
(static/line.js), so a new kernel carries on where the last one stopped. It holds only what the
visitor changed, so that it cannot bring back rules that another tab has replaced:

    game, length, symbols, repeats               the rules
    file, name, column, encoding, capitalised    a word file, by its id, and how to read it
    question                                     "apply", or the id of a file to import
"""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

import traitlets

from cowsbulls.core.errors import AmbiguousFile, CowsBullsError, RulesError, worded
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
from cowsbulls.ui.jobs import Job, limited
from cowsbulls.ui.panels.panel import Panel
from cowsbulls.ui.render import REPEATS_LABELS, as_control

_MOST_UPLOAD = max(MAX_FILE_BYTES, documents.MAX_BYTES)
_RULES = ("game", "length", "symbols", "repeats")
_READING = ("column", "encoding", "capitalised")
_LOST = "The page had to reload, and the browser had no room to keep the file. Choose it again."


class _Preview(NamedTuple):
    """What a draft would give, or why it gives no list."""

    recipe: Recipe
    words: WordList | None = None
    report: WordReport | None = None
    fault: CowsBullsError | None = None


def _preview(
    recipe: Recipe, file: Mapping[str, str], content: bytes | None, settings: Settings
) -> _Preview:
    report = None
    try:
        if file:
            if content is None:
                raise RulesError(_LOST)
            report = read_words(
                content,
                length=recipe.length,
                repeats=recipe.repeats,
                column=file["column"] or None,
                encoding=file["encoding"] or None,
                name=file["name"],
                skip_capitalised=bool(file["capitalised"]),
            )
            saved.check_storable(recipe := Recipe.of(report.words))
        return _Preview(recipe, settings.choosing(recipe).with_added().words(), report)
    except CowsBullsError as error:
        return _Preview(recipe, None, report, error)


class SettingsPanel(Panel):
    """Rules are drafted here, and touch no game until they are applied."""

    _template = "settings.html"

    def _prepare(self, source: object) -> None:
        self._arriving = bytearray()
        self._files: dict[str, bytes] = {}  # copies of the browser's, by id

    def _forget(self, *names: str) -> None:
        for name in names:
            self._draft.pop(name, None)

    @traitlets.observe("_shown")
    def _left(self, change: traitlets.Bunch) -> None:
        if not change.new:  # a question that was left must not come back in a later game
            self._forget("question")

    @property
    def unapplied(self) -> str:
        """The name of an upload that is not in force."""
        return self._file.get("name", "")

    @property
    def _file(self) -> dict[str, str]:
        """The word file that the drafted list comes from, if it does."""
        if self._draft.get("game") != OWN or "file" not in self._draft:
            return {}
        return {name: self._draft.get(name, "") for name in ("file", "name", *_READING)}

    @property
    def _drafted(self) -> Recipe:
        """The rules in force, or the usual ones of another game, with the draft's changes."""
        draft, recipe = Form(self._draft), self._visitor.settings.recipe
        game = draft.text("game") or recipe.game
        if game != recipe.game:
            if preset := CODE_GAMES.get(game):
                recipe = Recipe(game, symbols=preset.usual_count, repeats=preset.usual_repeats)
            else:
                recipe = (self._kept_list() or Recipe(OWN)) if game == OWN else Recipe()
        return replace(
            recipe,
            length=draft.number("length") if draft.text("length") else recipe.length,
            symbols=draft.number("symbols") if draft.text("symbols") else recipe.symbols,
            repeats=cast(Repeats, draft.text("repeats")) or recipe.repeats,
        )

    @property
    def _changed(self) -> bool:
        return bool(self._file) or self._drafted != self._visitor.settings.recipe

    def _stamp(self) -> str:
        """Names the lists that a draft builds on, in the same way in every kernel."""
        lists = (self._visitor.settings.recipe, self._kept_list())
        # Not the whole recipe: it may hold a set, whose order differs between processes.
        told = [(r.game, r.length, r.symbols, r.repeats, r.extra) for r in lists if r]
        return hashlib.sha256(ascii(told).encode()).hexdigest()[:12]

    def _previewed(self) -> Job[_Preview]:
        """In a job, since a large file takes seconds and no move should wait for it."""
        file, settings = self._file, self._visitor.settings
        asked = (self._drafted, file, self._files.get(file.get("file", "")))
        key = (*asked, settings.added)
        return self._job("preview", key, lambda: _preview(*asked, settings), grace=0.1)

    def _view(self) -> dict[str, Any]:
        draft, job = self._drafted, self._previewed()
        preview = job.value or _Preview(draft)
        example = ("1123", "3241") if draft.symbols else ("eels", "sale")
        notes = preview.report.notes if preview.report else ()
        question = self._draft.get("question", "")
        return {
            "settings": self._visitor.settings,
            "in_force": self._visitor.words(),
            "stamp": self._stamp(),
            "draft": draft,
            "changed": self._changed,
            "has_own": bool("file" in self._draft or self._kept_list()),
            "lengths": self._lengths(),
            "repeats_labels": REPEATS_LABELS,
            "job": job,
            "preview": preview,
            "fault": preview.fault and worded(preview.fault, as_control),
            "examples": preview.fault.examples if isinstance(preview.fault, AmbiguousFile) else {},
            "notes": [worded(note, as_control) for note in notes],
            "file": self._file,
            "example": (*example, score(*example, draft.repeats)),
            "asking": question == "apply" and self._visitor.would_lose_a_game,
            "importing": "" if question == "apply" else question,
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
        Rules(form.number("length"), cast(Repeats, form.text("repeats")))  # refuses a bad one
        name = form.text("changed")
        if name == "game":
            self._forget(*_RULES)
        if name in ("length", "symbols"):  # these have a meaning only within the game on show
            self._draft[name] = str(form.number(name))
            self._draft.setdefault("game", form.text("game"))
        elif name in _RULES:
            self._draft[name] = form.text(name)
        self._forget("question", *(() if self._changed else _RULES))

    def _on_remove_word(self, form: Form) -> None:
        self._visitor.remove_word(form.text("word"))

    def _on_piece(self, form: Form) -> None:
        """Part of a file. The parts come in order, and one may come twice."""
        start = form.number("start")
        if start <= _MOST_UPLOAD:  # the readers refuse what is longer
            self._arriving[start:] = base64.b64decode(form.text("content"))
        if form.text("last"):
            wanted = self._draft.values()
            self._files = {key: file for key, file in self._files.items() if key in wanted}
            self._files[form.text("file")] = bytes(self._arriving)

    def _on_upload(self, form: Form) -> None:
        name = "".join(c for c in form.text("name") if c.isprintable())[-80:]
        rules = self._drafted
        self._draft.clear()
        self._draft.update(game=OWN, length=str(rules.length), repeats=rules.repeats)
        self._draft.update(file=form.text("file"), name=name or "list")

    def _on_reread(self, form: Form) -> None:
        """Read the file again, with each option that the form has."""
        for name in _READING:
            if name in form.values or name == form.text("changed"):
                self._draft[name] = form.text(name).strip()
        self._forget("question")

    def _on_apply(self, form: Form) -> None:
        self._forget("question")
        if not self._changed:
            self._message = "These rules are already in force."
            return
        if form.text("stamp") != self._stamp():
            raise RulesError("Nothing was applied, for the rules have changed meanwhile.")
        job = self._previewed()
        job.done.wait()  # a new kernel has yet to read the file
        if not job.value or job.value.fault:
            raise RulesError("Nothing was applied.")
        if job.value.recipe != self._visitor.settings.recipe:
            if self._visitor.would_lose_a_game and not form.text("sure"):
                self._draft["question"] = "apply"
                return
            self._visitor.change_rules(job.value.recipe)
        self._draft.clear()
        self._message = "The new rules are in force."

    def _on_cancel(self, form: Form) -> None:
        self._draft.clear()

    def _on_keep_playing(self, form: Form) -> None:
        """The draft stays, for when the game is over."""
        self._forget("question")

    def _on_look(self, form: Form) -> None:
        """Take only the control that changed: another tab may have set the other."""
        classic, theme = self._visitor.settings.classic, self._visitor.settings.theme
        if form.text("changed") == "classic":
            classic = bool(form.text("classic"))
        elif (theme := form.text("theme")) not in THEMES:
            raise RulesError("The theme is auto, light or dark.")
        self._visitor.set_look(classic, theme)

    def _on_export(self, form: Form) -> None:
        text = saved.export(self._visitor.values())
        self._download(f"cowsbulls-{self._switchboard.today}.json", text.encode())

    def _on_import(self, form: Form) -> None:
        """`take` is "all" or "stats". Without it, ask first if anything would be lost."""
        self._forget("question")
        key, take, ours = form.text("file"), form.text("take"), self._visitor.settings
        if key not in self._files:
            raise RulesError(f"Nothing was imported. {_LOST}")
        with limited():
            values = saved.read_export(self._files[key])
        if not take and (self._visitor.would_lose_a_game or ours.own or ours.added):
            self._draft["question"] = key
            return
        if take == "stats":
            self._visitor.take_import({"stats": values["stats"]})
        else:
            self._visitor.take_import(values)
            self._draft.clear()
        taken = "" if take == "stats" else "games and settings are now in use, and its "
        self._message = f"The file’s {taken}statistics are added to yours."
        if self._switchboard.store and self._switchboard.store.unreadable:
            self._message += " To have it all saved, discard the unreadable data above."
