"""The Game's pages for rooms: making one, joining one, and the maker's view."""

import datetime
import threading
import time
import uuid
from functools import lru_cache, partial
from importlib import import_module
from typing import Any

from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.rooms import desk
from cowsbulls.rooms.file import RoomError
from cowsbulls.rooms.game import RoomGame
from cowsbulls.rooms.room import Room
from cowsbulls.storage.links import link_address
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.panel import Panel

# Seconds between looks for news. A room may have hundreds of players, and the maker's news is a
# chart that takes as long as ten of their moves.
_MAKER_LOOKS, _PLAYER_LOOKS = 2.0, 6.0


class RoomPages(Panel):
    """The page that is open is in the tab's draft, and so outlasts a reload.

    It is `make FORM`, `join CODE` or `results CODE`, and gives no right: the desk checks those.
    """

    _charts: dict[str, tuple[str, Job[str]]] | None = None
    _drawn: Room | str = ""  # the maker's room as it was last shown, or what was wrong with it
    _found: Room | None = None  # the last that was looked up
    _watcher: threading.Thread | None = None

    @property
    def _page(self) -> tuple[str, str]:
        page, _, subject = self._draft.get("room", "").partition(" ")
        return (page, subject) if page in ("make", "join", "results") else ("", "")

    def _turn_to(self, page: str = "", subject: str = "") -> None:
        self._drawer = ""
        self._draft.pop("room", None)
        if page:
            self._draft["room"] = f"{page} {subject}"

    # What is shown

    def _words(self) -> WordList:
        """While a room is being joined, How to play is about that room."""
        if self._found and self._page == ("join", self._found.code):
            return self._found.words
        return self._visitor.game.position.words

    def _rooms_view(self) -> dict[str, Any]:
        """What the board and its drawers show of rooms."""
        self._keep_watch()
        made, problem = [], ""
        if self._drawer == "modes" and self._visitor.desk.is_open:
            try:
                made = self._visitor.desk.made()
            except RoomError as error:
                problem = str(error)
        return {
            "open": self._visitor.desk.is_open,
            "made": [(code, datetime.date.fromtimestamp(when)) for code, when in made],
            "problem": problem,
            "address": link_address(self._switchboard.address),
        }

    def _page_view(self) -> dict[str, Any]:
        page, subject = self._page
        other = self._visitor.shelf.other
        return {
            "page": page,
            "subject": subject,
            "rooms": self._rooms_view(),
            "words": self._visitor.settings.recipe.words(),
            "ending": other if other.under_way and other.room != subject else None,
            "limits": desk,
            **(self._results_view(subject) if page == "results" else {}),
        }

    def _results_view(self, code: str) -> dict[str, Any]:
        self._drawn = room = self._own_room(code)
        if isinstance(room, str) or not room.tally:
            return {"room": None, "problem": room}
        tally, link = room.tally, f"{link_address(self._switchboard.address).url}#room={code}"
        view = {"room": room, "tally": tally, "link": link, "qr": _qr_code(link)}
        # pandas is slow to load, and the code must not wait for that.
        loading = self._job("results", None, partial(import_module, "cowsbulls.rooms.results"))
        play_best = partial(self._visitor.desk.play_best, code)
        best = None if tally.best else self._job("best", code, play_best)
        histogram = candidates = table = None
        if (results := loading.value) and tally.found:
            histogram = self._live_chart("tally", tally.bars, partial(results.plot_tally, tally))
        if results and room.players:
            candidates = self._live_chart("left", room, partial(results.plot_candidates, room))
            table = results.player_table(room)
        return view | {
            "loading": loading,
            "best": best,
            "histogram": histogram,
            "candidates": candidates,
            "table": table,
        }

    def _own_room(self, code: str) -> Room | str:
        """A room that this browser made, or else what is wrong."""
        try:
            return self._visitor.desk.oversee(code)
        except RoomError as error:
            return str(error)

    def _live_chart(self, name: str, key: object, draw: Any) -> Job[str]:
        """The last picture stays until the next is drawn, so that a projected view keeps still."""
        self._charts, code = self._charts or {}, self._page[1]
        job = self._chart(name, (code, key), draw, most=564)
        if not job.pending or self._charts.get(name, ("",))[0] != code:
            self._charts[name] = code, job
        return self._charts[name][1]

    # News from other kernels

    def _keep_watch(self) -> None:
        if self._pause and not self._watcher:
            self._watcher = threading.Thread(target=self._watch, daemon=True)
            self._watcher.start()

    @property
    def _pause(self) -> float:
        """The seconds between looks at the room on show, or 0 if there is none."""
        if not (self._shown and self in self._switchboard.panels):
            return 0
        if self._page[0] == "results":
            return _MAKER_LOOKS
        # Once a player has the secret, only the histogram can change.
        game = self._visitor.game
        return _PLAYER_LOOKS if game.room and (self._drawer == "room" or not game.secret) else 0

    def _watch(self) -> None:
        """The kernel looks, and not the page, so that a tab with no news still counts as idle."""
        looked = time.monotonic()
        while True:
            time.sleep(_MAKER_LOOKS)
            with self._visitor.lock:
                if not self._pause:
                    self._watcher = None
                    return
                if time.monotonic() - looked >= self._pause:
                    looked = time.monotonic()
                    if self._has_news():
                        self._visitor.catch_up_with_room()

    def _has_news(self) -> bool:
        page, code = self._page
        if page == "results":
            return self._own_room(code) != self._drawn
        game = self._visitor.game
        return isinstance(game, RoomGame) and game.is_behind()

    # Actions

    def _on_room_form(self, form: Form) -> None:
        self._visitor.set_taught()  # a first visit's example would push the code off the screen
        self._turn_to("make", uuid.uuid4().hex)

    def _on_make_room(self, form: Form) -> None:
        # Without the words that its maker has added, one of which would be the likely secret.
        words = self._visitor.settings.recipe.words()
        code = self._visitor.desk.make(
            words, form.text("word"), hints=bool(form.text("hints")), form=form.text("form")
        )
        self._turn_to("results", code)

    def _on_room(self, form: Form) -> None:
        """A code that was typed, or came in a link."""
        room, other = self._visitor.desk.look_up(form.text("word")), self._visitor.shelf.other
        self._found = room
        if not room.own:
            if not room.is_maker:
                desk.check_open(room)
            self._turn_to("results" if room.is_maker else "join", room.code)
        elif not other.under_way or other.room == room.code:
            self._enter(room)
        elif room.own.state == "playing":
            self._turn_to("join", room.code)
        else:
            self._turn_to()
            ending = "found the word in" if room.own.state == "found" else "stopped after"
            guesses = plural(len(room.turns), "guess", "guesses")
            self._message = f"You have played in room {room.code}, and {ending} {guesses}."

    def _on_room_page(self, form: Form) -> None:
        self._turn_to(form.text("page"), form.text("code"))

    def _on_join_room(self, form: Form) -> None:
        other, code = self._visitor.shelf.other, form.text("code")
        if other.under_way and other.room != code and other.id != form.text("ending"):
            raise RoomError("You have begun another game meanwhile. Join again to end it.")
        self._enter(self._visitor.desk.join(code, form.text("name")))

    def _enter(self, room: Room) -> None:
        self._visitor.set_taught()  # a first visit's example stood above the form
        self._visitor.enter_room(room)
        self._turn_to()

    def _on_reveal_room(self, form: Form) -> None:
        self._visitor.desk.reveal(form.text("code"))
        self._visitor.catch_up_with_room()
        self._drawer = ""

    def _on_delete_room(self, form: Form) -> None:
        self._visitor.desk.delete(form.text("code"))
        self._visitor.catch_up_with_room()
        self._turn_to()
        self._message = f"Room {form.text('code')} is deleted."

    def _on_download_room(self, form: Form) -> None:
        from cowsbulls.analysis.game_tables import csv_file
        from cowsbulls.rooms.results import turn_table

        room = self._visitor.desk.oversee(form.text("code"))
        if not room.revealed:
            raise RoomError(f"Reveal the {room.words.noun} first.")
        self._download(f"cowsbulls-room-{room.code}.csv", csv_file(turn_table(room), by_place=True))


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    import segno

    # Dark on white in either theme, since not every camera reads the reverse.
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
