"""What a visitor keeps in the browser: four documents, and an export that holds them all.

A saved game holds its own secret and turns, so that a change to the lists cannot change it.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import convert

from cowsbulls.core.errors import CowsBullsError, SavedDataError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game, Hint, Mode
from cowsbulls.play.notes import Notes
from cowsbulls.play.settings import THEMES, Settings
from cowsbulls.play.shelf import Shelf, Side
from cowsbulls.play.solving import DEFAULT_STRATEGY, Solving, Step
from cowsbulls.play.stats import Result, Stats
from cowsbulls.storage import documents
from cowsbulls.storage.documents import Document, Schema, seal, unseal
from cowsbulls.storage.parts import Turns, dump_recipe, dump_turns, load_recipe, load_turns


class _Settings(Schema):
    list: str
    classic: bool
    theme: str
    own: str | None
    added: tuple[tuple[str, str], ...]
    hard: bool = False
    taught: bool = False


class _Step(Schema, kw_only=True):
    list: str = ""  # that of the step after, if it is the same
    turns: Turns
    own: str = ""
    added: str = ""


class _Solver(_Step, kw_only=True):
    strategy: str
    back: _Step | None = None


class _Game(Schema):
    list: str
    turns: Turns
    id: str
    mode: Mode
    day: datetime.date | None
    secret: str
    gave_up: bool
    hints: tuple[Hint, ...]
    notes: dict[str, bool]
    places: tuple[tuple[int, str], ...] = ()
    hard: bool = False
    late: bool = False
    room: str = ""


class _Shelf(Schema):
    other: _Game
    daily: _Game | None
    on_daily: bool
    offer: _Game | None
    dealt: str
    followed: Side
    unfinished: tuple[_Game, ...] = ()


class _Stats(Schema):
    results: tuple[Result, ...]


def _dump_list(recipe: Recipe, played: Iterable[str]) -> str:
    return _seal_list(recipe, frozenset(word for word in played if not word.isascii()))


@lru_cache(maxsize=4)
def _seal_list(recipe: Recipe, played: frozenset[str]) -> str:
    # Sealed, since an own list or an added word may give the secret away.
    return seal(dump_recipe(recipe, played), "list")


def _dump_words(position: Position, own: str = "") -> str:
    words, played = position.words, (own, *(guess for guess, _ in position.turns))
    # Leaving out the listed guesses keeps a long list from being sealed again at each move.
    return _dump_list(Recipe.of(words), set(played) - words.accepted)


def _load_words(sealed: str, version: int, turns: Turns, own: str = "") -> WordList:
    return load_recipe(unseal(sealed), version, [own, *(guess for guess, _, _ in turns)]).words()


def _dump_settings(settings: Settings) -> _Settings:
    def dump(recipe: Recipe) -> str:
        return _dump_list(recipe, settings.choosing(recipe).added_here)

    own = dump(settings.own) if settings.own and settings.own != settings.recipe else None
    return _Settings(
        list=dump(settings.recipe),
        classic=settings.classic,
        theme=settings.theme,
        own=own,
        added=settings.added,
        hard=settings.hard,
        taught=settings.taught,
    )


def _load_settings(document: Document, version: int) -> Settings:
    stored = convert(document, _Settings)
    if stored.theme not in THEMES:
        raise SavedDataError("its theme is not one that this version knows.")
    recipe = _for_new_games(load_recipe(unseal(stored.list), version))
    own = _for_new_games(load_recipe(unseal(stored.own), version)) if stored.own else None
    settings = Settings(
        recipe, stored.classic, stored.theme, own, stored.added, stored.hard, stored.taught
    ).choosing(recipe)
    settings.with_added().words()
    return settings


def _for_new_games(recipe: Recipe) -> Recipe:
    """New games count letters as today does, unless the list would then have other words."""
    today = replace(recipe, letters=None)
    try:
        new, old = today.words(), recipe.words()
    except CowsBullsError:
        return recipe
    return today if (new.secrets, new.accepted) == (old.secrets, old.accepted) else recipe


def _dump_solver(solving: Solving) -> _Solver:
    position, own = solving.position, solving.own_guess
    words, back = _dump_words(position, own), None
    if solving.past:
        step = solving.past[-1]
        before = _dump_words(step.position, step.own_guess)
        back = _Step(
            list="" if before == words else before,
            turns=dump_turns(step.position),
            own=step.own_guess,
            added=step.added,
        )
    # A function of the user's has no name that another process would know.
    strategy = solving.strategy if isinstance(solving.strategy, str) else DEFAULT_STRATEGY
    return _Solver(list=words, turns=dump_turns(position), own=own, strategy=strategy, back=back)


def _load_solver(document: Document, version: int) -> Solving:
    stored = convert(document, _Solver)

    def load(step: _Step) -> Step:
        words = _load_words(step.list or stored.list, version, step.turns, step.own)
        own = step.own and words.as_typed(step.own, any_repeats=True)
        return Step(load_turns(words, step.turns), own, step.added)

    now, past = load(stored), (load(stored.back),) if stored.back else ()
    return Solving(now.position, stored.strategy, now.own_guess, past)


def _dump_shelf(shelf: Shelf) -> _Shelf:
    return _Shelf(
        other=_dump_game(shelf.other),
        daily=_dump_game(shelf.daily) if shelf.daily else None,
        on_daily=shelf.on_daily,
        offer=_dump_game(shelf.offer) if shelf.offer else None,
        dealt=_seal_dealt(shelf.dealt),
        followed=shelf.followed,
        unfinished=tuple(map(_dump_game, shelf.unfinished)),
    )


@lru_cache(maxsize=1)
def _seal_dealt(dealt: tuple[str, ...]) -> str:
    return seal(dealt, "dealt")


def _load_shelf(document: Document, version: int) -> Shelf:
    if version == 1:  # it held one game
        game = _load_game(convert(document, _Game), version)
        return replace(Shelf.of(game), followed="game" if game.in_progress else "solver")
    stored = convert(document, _Shelf)
    if any(game and game.mode != "daily" for game in (stored.daily, *stored.unfinished)):
        raise SavedDataError("its daily game is damaged.")
    if any(game and game.room for game in (stored.daily, stored.offer, *stored.unfinished)):
        raise SavedDataError("its game in a room is damaged.")
    return Shelf(
        other=_load_game(stored.other, version),
        daily=_load_game(stored.daily, version) if stored.daily else None,
        on_daily=stored.on_daily,
        offer=_load_game(stored.offer, version) if stored.offer else None,
        dealt=convert(unseal(stored.dealt), tuple[str, ...]),
        followed=stored.followed,
        unfinished=tuple(_load_game(game, version) for game in stored.unfinished),
    )


def _dump_game(game: Game) -> _Game:
    return _Game(
        list=_dump_words(game.position),
        turns=dump_turns(game.position),
        id=game.id,
        mode=game.mode,
        day=game.day,
        secret=seal(game.secret, game.id),
        gave_up=game.gave_up,
        hints=tuple(game.hints),
        notes=game.notes.letters,
        places=tuple(game.notes.places.items()),
        hard=game.hard,
        late=game.late,
        room=game.room,
    )


def _load_game(stored: _Game, version: int) -> Game:
    words = _load_words(stored.list, version, stored.turns)
    secret = convert(unseal(stored.secret), str)
    withheld = bool(stored.room) and not secret  # a room keeps it until the game is over
    game = Game(words, None if withheld else secret, mode=stored.mode, day=stored.day)
    game.position = load_turns(game.position.words, stored.turns)
    game.room = stored.room
    if withheld:
        game.secret = ""
    elif game.secret not in game.position.candidates:
        raise SavedDataError("its replies do not fit its secret.")
    if game.mode == "daily":
        _check_daily_guesses(turn.guess for turn in game.position.turns)
    game.id, game.gave_up = stored.id, stored.gave_up
    game.hints, game.notes = list(stored.hints), Notes(stored.notes, dict(stored.places))
    game.hard, game.late = stored.hard, stored.late
    return game


def _check_daily_guesses(played: Iterable[str]) -> None:
    """The daily board is rebuilt from these words, so they must be playable."""
    words = [Rules().check_word(word) for word in played]
    if len(set(words)) < len(words) or not all(word.isalpha() for word in words):
        raise SavedDataError("its daily game is damaged.")


def _dump_stats(stats: Stats) -> _Stats:
    return _Stats(stats.results)


def _load_stats(document: Document, version: int) -> Stats:
    results = convert(document, _Stats).results
    for result in results:
        if not 0 <= result.guesses < 1_000_000:
            raise SavedDataError("its count of guesses is damaged.")
        if (result.mode == "daily") != bool(result.day):
            raise SavedDataError("the date of one of its games is damaged.")
        if result.day:
            _check_daily_guesses(result.played)
    # Before version 3 a result has no kind, but every daily is of the default one.
    usual = Recipe().game, Recipe().length
    return Stats().including(replace(r, kind=usual) if r.day else r for r in results)


class _Kind(NamedTuple):
    title: str
    dump: Callable[[Any], Schema]
    load: Callable[[Document, int], Any]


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


def check_storable(recipe: Recipe) -> None:
    """Refuse a list that would be stored, and then be too large to open."""
    documents.readable_json(dump_recipe(recipe), "This list")


def _document(kind: str, value: object) -> Document:
    return documents.stamp(kind, KINDS[kind].dump(value))


def _value(kind: str, document: Any) -> Any:
    return KINDS[kind].load(document, documents.version_of(document, kind))


def dumps(kind: str, value: object) -> str:
    return documents.to_json(_document(kind, value))


def loads(kind: str, text: str) -> Any:
    """The value that `dumps` wrote, or `SavedDataError`."""
    with documents.reading(KINDS[kind].title):
        return _value(kind, documents.from_json(text))


def export(values: Mapping[str, object]) -> str:
    parts = {kind: _document(kind, values[kind]) for kind in KINDS}
    return documents.readable_json(documents.stamp("export", parts), "Your data")


def read_export(text: str | bytes) -> dict[str, Any]:
    """Every part of an export, or `SavedDataError` if any one is bad."""
    with documents.reading("This file"):
        document = documents.from_json(text)
        documents.version_of(document, "export")
        return {kind: _value(kind, document.get(kind)) for kind in KINDS}
