"""What a visitor keeps in the browser: four documents, and an export that holds them all.

A saved game holds its own secret and turns, so that a change to the lists cannot change it.
"""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import HINT_KINDS, MODES, Game, Hint
from cowsbulls.play.settings import THEMES, Settings
from cowsbulls.play.shelf import Shelf, Side
from cowsbulls.play.solving import DEFAULT_STRATEGY, Solving, Step
from cowsbulls.play.stats import Result, Stats
from cowsbulls.storage import documents
from cowsbulls.storage.documents import Document, checked, field, one_of, short_text


@lru_cache(maxsize=4)
def _dump_list(recipe: Recipe) -> str:
    # Sealed, since an own list or an added word may give the secret away.
    return documents.seal(documents.dump_recipe(recipe), "list")


def _load_list(document: Document, key: str = "list") -> Recipe:
    return documents.load_recipe(documents.unseal(field(document, key, str)))


def _dump_position(position: Position) -> Document:
    turns = [[guess, *reply] for guess, reply in position.turns]
    return {"list": _dump_list(Recipe.of(position.words)), "turns": turns}


def _load_position(document: Document, words: WordList) -> Position:
    position = Position.replay(words)
    for turn in field(document, "turns", list):
        guess, cows, bulls = checked(turn, list, "turn")
        position = position.after(short_text(guess, "guess"), cows, bulls, any_repeats=True)
    return position


def _load_hints(document: Document) -> list[Hint]:
    rows = [checked(hint, list, "hint") for hint in field(document, "hints", list)]
    return [
        Hint(
            checked(turns, int, "hint"), one_of(kind, HINT_KINDS, "hint"), short_text(text, "hint")
        )
        for turns, kind, text in rows
    ]


def _load_day(document: Document) -> datetime.date | None:
    if document["mode"] != "daily":
        return None
    return datetime.date.fromisoformat(field(document, "day", str))


def _dump_settings(settings: Settings) -> Document:
    own = settings.own if settings.own != settings.recipe else None
    return {
        "list": _dump_list(settings.recipe),
        "classic": settings.classic,
        "theme": settings.theme,
        "own": own and _dump_list(own),
        "added": settings.added,
    }


def _load_settings(document: Document) -> Settings:
    pairs = [checked(pair, list, "added word") for pair in field(document, "added", list)]
    # New games count letters as today does; a game in progress keeps its own way.
    recipe = _load_list(document).lettered()
    settings = Settings(
        recipe,
        field(document, "classic", bool),
        one_of(document.get("theme"), THEMES, "theme"),
        None if document.get("own") is None else _load_list(document, "own").lettered(),
        tuple((short_text(name, "list name"), short_text(word, "word")) for name, word in pairs),
    ).choosing(recipe)
    settings.with_added().words()
    return settings


def _dump_solver(solving: Solving) -> Document:
    # A function of the user's has no name that another process would know.
    strategy = solving.strategy if isinstance(solving.strategy, str) else DEFAULT_STRATEGY
    document = _dump_step(Step(solving.position, solving.own_guess))
    back = _dump_step(solving.past[-1]) if solving.past else None
    if back and back["list"] == document["list"]:
        del back["list"]
    return {**document, "strategy": strategy, "back": back}


def _dump_step(step: Step) -> Document:
    added = {"added": step.added} if step.added else {}
    return {**_dump_position(step.position), "own": step.own_guess, **added}


def _load_solver(document: Document) -> Solving:
    position, own, _ = _load_step(document)
    back = None if document.get("back") is None else field(document, "back", dict)
    past = () if back is None else (_load_step({"list": document["list"], **back}),)
    return Solving(position, short_text(document.get("strategy"), "strategy"), own, past)


def _load_step(document: Document) -> Step:
    position = _load_position(document, _load_list(document).words())
    own, added = (short_text(document.get(key, ""), "word") for key in ("own", "added"))
    return Step(position, own and position.words.check_word(own, any_repeats=True), added)


def _dump_shelf(shelf: Shelf) -> Document:
    return {
        "other": _dump_game(shelf.other),
        "daily": shelf.daily and _dump_game(shelf.daily),
        "on_daily": shelf.on_daily,
        "offer": shelf.offer and _dump_game(shelf.offer),
        "dealt": _seal_dealt(shelf.dealt),
        "followed": shelf.followed,
    }


@lru_cache(maxsize=1)
def _seal_dealt(dealt: tuple[str, ...]) -> str:
    return documents.seal(dealt, "dealt")


def _load_shelf(document: Document) -> Shelf:
    if document["version"] == 1:  # it held one game
        game = _load_game(document)
        return replace(Shelf.of(game), followed="game" if game.in_progress else "solver")
    daily, offer = (
        None if document.get(key) is None else _load_game(field(document, key, dict))
        for key in ("daily", "offer")
    )
    if daily and daily.mode != "daily":
        raise SavedDataError("its daily game is damaged.")
    dealt = checked(documents.unseal(field(document, "dealt", str)), list, "list of secrets")
    return Shelf(
        _load_game(field(document, "other", dict)),
        daily,
        field(document, "on_daily", bool),
        offer,
        tuple(short_text(word, "secret") for word in dealt),
        one_of(document.get("followed"), get_args(Side), "followed game"),
    )


def _dump_game(game: Game) -> Document:
    return {
        **_dump_position(game.position),
        "id": game.id,
        "mode": game.mode,
        "day": game.day and game.day.isoformat(),
        "secret": documents.seal(game.secret, game.id),
        "gave_up": game.gave_up,
        "hints": game.hints,
        "notes": game.notes,
    }


def _load_game(document: Document) -> Game:
    secret = short_text(documents.unseal(field(document, "secret", str)), "secret")
    mode = one_of(document.get("mode"), MODES, "mode")
    game = Game(_load_list(document).words(), secret, mode=mode, day=_load_day(document))
    game.position = _load_position(document, game.position.words)
    if game.secret not in game.position.candidates:
        raise SavedDataError("its replies do not fit its secret.")
    if mode == "daily":
        _check_daily_guesses([turn.guess for turn in game.position.turns])
    game.id = short_text(document.get("id"), "id")
    game.gave_up = field(document, "gave_up", bool)
    game.hints = _load_hints(document)
    game.notes = {
        short_text(letter, "note"): checked(mark, bool, "note")
        for letter, mark in field(document, "notes", dict).items()
    }
    return game


def _check_daily_guesses(played: list[Any]) -> tuple[str, ...]:
    """The daily board is rebuilt from these words, so they must be playable."""
    words = tuple(Rules().check_word(short_text(word, "guess")) for word in played)
    if len(set(words)) < len(words) or not all(word.isalpha() for word in words):
        raise SavedDataError("its daily game is damaged.")
    return words


def _dump_stats(stats: Stats) -> Document:
    rows = [{**vars(result), "day": result.day and str(result.day)} for result in stats.results]
    return {"results": rows}


def _load_stats(document: Document) -> Stats:
    return Stats().including(
        Result(
            short_text(field(row, "id", str), "id"),
            one_of(row.get("mode"), MODES, "mode"),
            field(row, "won", bool),
            _count(field(row, "guesses", int)),
            tuple(_load_hints(row)),
            _load_day(row),
            _load_played(row),
        )
        for row in field(document, "results", list)
    )


def _load_played(row: Document) -> tuple[str, ...]:
    played = field(row, "played", list)
    if row["mode"] == "daily":
        return _check_daily_guesses(played)
    return tuple(short_text(word, "guess") for word in played)


def _count(guesses: int) -> int:
    if not 0 <= guesses < 1_000_000:
        raise SavedDataError("its count of guesses is damaged.")
    return guesses


class _Kind(NamedTuple):
    title: str
    dump: Callable[[Any], Document]
    load: Callable[[Document], Any]


KINDS = {
    "settings": _Kind("Your saved choice of settings", _dump_settings, _load_settings),
    "stats": _Kind("Your saved record of games", _dump_stats, _load_stats),
    "solver": _Kind("Your saved Solver game", _dump_solver, _load_solver),
    "game": _Kind("Your saved Game", _dump_shelf, _load_shelf),
}


def key_prefix(words: WordList | None) -> str:
    """An app served with another list keeps its data apart, so that it opens on that list."""
    if words is None or Recipe.of(words) == Recipe():
        return "cowsbulls:"
    return f"cowsbulls:{words.fingerprint[:12]}:"


def _document(kind: str, value: object) -> Document:
    return documents.stamp(kind, **KINDS[kind].dump(value))


def dumps(kind: str, value: object) -> str:
    return documents.to_json(_document(kind, value))


def loads(kind: str, text: str) -> Any:
    """The value that `dumps` wrote, or `SavedDataError`."""
    with documents.reading(KINDS[kind].title):
        return KINDS[kind].load(documents.check_stamp(documents.from_json(text), kind))


def export(values: Mapping[str, object]) -> str:
    parts = {kind: _document(kind, values[kind]) for kind in KINDS}
    return documents.to_json(documents.stamp("export", **parts))


def read_export(text: str | bytes) -> dict[str, Any]:
    """Every part of an export, or `SavedDataError` if any one is bad."""
    with documents.reading("This file"):
        document = documents.check_stamp(documents.from_json(text), "export")
        return {
            kind: entry.load(documents.check_stamp(document.get(kind), kind))
            for kind, entry in KINDS.items()
        }
