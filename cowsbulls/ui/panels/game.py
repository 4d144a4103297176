"""The Game: the computer holds a word and scores the person's guesses."""

import datetime
import math
from functools import partial
from typing import Any

import traitlets

from cowsbulls.analysis.turns import turn_rows
from cowsbulls.coach.explain import Slip, why_not
from cowsbulls.coach.hints import next_hint, polite_hint
from cowsbulls.coach.review import GuessReview, review_game, rival_line
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.play.game import Game
from cowsbulls.storage.links import challenge_code, link_address
from cowsbulls.treesearch.compiled import search_is_compiled
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job, limited
from cowsbulls.ui.panels.keyboard import key_rows
from cowsbulls.ui.panels.panel import WIDE, TooLate
from cowsbulls.ui.panels.rooms import RoomPages


def good_game(words: WordList) -> int:
    """How many guesses a good player needs: twice the least that could do, and two more."""
    least = math.log(len(words)) / math.log(len(words.rules.replies))
    return min(round(2 * least) + 2, len(words))


class GamePanel(RoomPages):
    """You guess the word that the computer holds. The secret never reaches the browser.

    Parameters
    ----------
    source : WordList, Game, panel or App, optional
        A list to play on, a game to play, or a panel whose games this one shares.
    **kwargs
        As for any widget. The traits `position` and `over` are read-only.

    Examples
    --------
    >>> import cowsbulls as cb
    >>> panel = GamePanel(cb.Game(cb.word_list(), "bond"))
    >>> panel.position.turns, panel.over
    ((), False)
    """

    _template = "game.html"
    _starts_from = (Game,)
    _stale = "Nothing was done, for that game has changed or is no longer on show."
    _followed = ("position", "over")

    position = traitlets.Instance(Position, read_only=True, help="The game so far.")
    over = traitlets.Bool(read_only=True, help="Whether the game is won or given up.")

    @traitlets.default("position")
    def _read_position(self) -> Position:
        return self._visitor.game.position

    @traitlets.default("over")
    def _read_over(self) -> bool:
        return self._visitor.game.over

    def _prepare(self, source: object) -> None:
        self._seen: object = None
        self._link: tuple[WordList, str, str] | None = None  # its list, its word, its address

    def _keep_up(self) -> None:
        self._template = "room.html" if self._page[0] else "game.html"
        game = self._visitor.game
        if self._seen != (now := (game.id, game.position, game.over)):
            self._seen, self._drawer = now, ""
            self._asked: tuple[str, Slip | None] | None = None
        if self._link and self._link[0] != self._visitor.words():
            self._link = None

    def _step(self) -> str:
        return self._visitor.game.id

    def _view(self) -> dict[str, Any]:
        if self._page[0]:
            return self._page_view()
        visitor, game = self._visitor, self._visitor.game
        account, today = game.account, self._switchboard.today
        played = len(account.turns)
        rated = self._review() if game.over and self._drawer == "review" else None
        # In a room Best plays once, for everyone.
        rival = self._rival() if rated or (game.over and not game.room) else None
        return {
            "game": game,
            "shelf": visitor.shelf,
            "position": account,
            "notes": game.notes.shown(game.position),
            "height": max(1, played) if game.over else max(good_game(account.words), played + 1),
            "older": self._older_daily(),
            "hard": visitor.settings.hard,
            "keys": key_rows(account.words),
            "rows": turn_rows(account) if game.over and self._room >= WIDE else None,
            "next_hint": None if game.over else next_hint(game)[0],
            "asked": self._asked,
            "link": self._link,
            "link_words": visitor.words(),
            "rooms": self._rooms_view(),
            "stats": visitor.stats,
            "today": today,
            "yesterday": today - datetime.timedelta(1),
            "rival": rival,
            "review": rated,
            "compiled": not (rated and rated.pending) or search_is_compiled(),
            "curve": self._curve(rival.value) if rated and rival and rival.value else None,
        }

    def _older_daily(self) -> datetime.date | None:
        """The daily of another day to keep in sight: the one on show, or the last unfinished."""
        shelf = self._visitor.shelf
        days = (shelf.current.day, *(d for d, game in shelf.dailies.items() if game.in_progress))
        return next((day for day in days if day and day != self._switchboard.today), None)

    def _rival(self) -> Job[Position]:
        game = self._visitor.game
        key = (Position.replay(game.position.words), game.secret, game.mode, game.hard)
        return self._job("rival", key, partial(rival_line, game), grace=0.02)

    def _review(self) -> Job[list[GuessReview]]:
        game = self._visitor.game
        key = (game.account, game.secret, game.hard)
        return self._job("review", key, partial(review_game, game))

    def _curve(self, line: Position) -> Job[str]:
        position = self._visitor.game.account

        def draw(ax: Any) -> None:
            from cowsbulls.analysis.plots.game import plot_shrinkage

            plot_shrinkage(position, ax, label="You", others={"Best": line})

        return self._chart("curve", (position, line), draw, most=444)

    def _on_guess(self, form: Form) -> None:
        self._visitor.guess(form.text("word"))

    def _on_give_up(self, form: Form) -> None:
        if self._visitor.game.over:
            raise TooLate
        self._visitor.give_up()

    def _on_hint(self, form: Form) -> None:
        game = self._visitor.game
        kind, text = next_hint(game)
        if not kind or game.over or form.text("taken") not in ("", str(len(game.hints))):
            raise TooLate
        with limited():
            if kind == "guess":
                text = polite_hint(game.account, game.unsaid, hard=game.hard) or ""
        if text:
            self._visitor.take_hint(kind, text)
        else:
            self._message = "All that is left is a word that I don’t say."

    def _on_mark(self, form: Form) -> None:
        position, tile = self._visitor.game.position, (form.number("column"), form.text("letter"))
        if any(tile in enumerate(position.rules.fold(guess)) for guess, _ in position.turns):
            self._visitor.mark(form.text("letter"), form.number("column"))

    def _on_why_not(self, form: Form) -> None:
        if self._visitor.game.over:
            raise TooLate
        self._asked = None
        account = self._visitor.game.account
        word = account.words.check_word(form.text("word"))
        self._asked = (word, why_not(account, word))

    def _on_new(self, form: Form) -> None:
        mode, self._drawer = form.text("mode"), ""
        if mode in ("random", "evil"):
            self._visitor.open_game("evil" if mode == "evil" else "random")
        else:
            raise RulesError("Choose one of the games on offer.")

    def _on_daily(self, form: Form) -> None:
        today, text = self._switchboard.today, form.text("day")
        try:
            day = datetime.date.fromisoformat(text) if text else today
        except ValueError:
            raise RulesError(f"“{text[:20]}” is not a date. Write one as {today}.") from None
        self._visitor.open_daily(day, today)
        self._turn_to()

    def _on_greet(self, form: Form) -> None:
        """The browser sends this once for each visit and each day."""
        self._visitor.greet(self._switchboard.today)

    def _on_hard(self, form: Form) -> None:
        self._visitor.set_hard(bool(form.text("hard")))

    def _on_show(self, form: Form) -> None:
        mode, self._drawer = form.text("mode"), ""
        if mode in ("other", self._visitor.shelf.other.mode):
            self._visitor.show_other()
        else:
            raise TooLate

    def _on_challenge(self, form: Form) -> None:
        self._turn_to()
        if result := self._visitor.open_link(form.text("link")):
            ending = "found its word in" if result.won else "gave it up after"
            guesses = plural(result.guesses, "guess", "guesses")
            self._message = f"You have played that challenge, and {ending} {guesses}."

    def _on_answer(self, form: Form) -> None:
        offer = self._visitor.shelf.offer
        if form.text("take") and not (offer and offer.id == form.text("offer")):
            raise TooLate
        self._visitor.answer_offer(bool(form.text("take")))

    def _on_make_link(self, form: Form) -> None:
        self._link, words = None, self._visitor.words()
        word = words.check_guess(form.text("word"))
        address = link_address(self._switchboard.address).url
        self._link = words, word, f"{address}#{challenge_code(words, word)}"
