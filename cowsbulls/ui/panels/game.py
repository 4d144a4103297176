"""The Game: the computer holds a word and scores the person's guesses."""

from typing import Any

from cowsbulls.coach.explain import Slip, why_not
from cowsbulls.coach.hints import guess_hint, letter_hint
from cowsbulls.coach.review import GuessReview, best_line, review
from cowsbulls.core.errors import RulesError
from cowsbulls.core.letters import spell
from cowsbulls.core.position import Position
from cowsbulls.play.daily import remembered_daily
from cowsbulls.play.game import Game, HintKind
from cowsbulls.storage.links import challenge_code, open_challenge
from cowsbulls.strategies.best import is_compiled
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.panel import Form, Panel

# A larger alphabet would fill the screen, so the notes then offer only the letters played.
_MOST_NOTES = 64


class GamePanel(Panel):
    """You guess the word that the computer holds."""

    _template = "game.html"

    @property
    def position(self) -> Position:
        """The game so far. It does not know the secret."""
        return self._visitor.game.position

    def _prepare(self) -> None:
        self._asked: tuple[Position, str, Slip | None] | None = None
        self._waiting: Game | None = None
        self._link = ""

    def _view(self) -> dict[str, Any]:
        visitor, game = self._visitor, self._visitor.game
        asked = self._asked if self._asked and self._asked[0] is game.position else None
        rated = self._review() if game.over and self._drawer == "review" else None
        return {
            "game": game,
            "position": game.position,
            "next_hint": None if game.over else self._next_hint()[0],
            "letters": self._letters() if self._drawer == "notes" else (),
            "asked": asked and asked[1:],
            "waiting": self._waiting if game.in_progress else None,
            "link": self._link,
            "link_words": visitor.words(),
            "own_list": visitor.settings.setup.game == "own",
            "stats": visitor.stats,
            "today": visitor.today,
            "review": rated,
            "compiled": not (rated and rated.pending) or is_compiled(),
            "curve": self._curve(rated.value[1]) if rated and rated.value else None,
        }

    def _letters(self) -> list[str]:
        alphabet = self.position.words.alphabet
        played = {letter for guess, _ in self.position.turns for letter in spell(guess)}
        return sorted(played.union(alphabet if len(alphabet) <= _MOST_NOTES else ()))

    def _next_hint(self) -> tuple[HintKind | None, str]:
        """Each turn offers the count, then a letter, then a guess (which is worked out late)."""
        game, position = self._visitor.game, self.position
        given = {hint.kind for hint in game.hints if hint.turns == len(position.turns)}
        if "count" not in given:
            return "count", str(len(position.indices))
        known = [hint.text for hint in game.hints if hint.kind in ("in", "out")]
        if not given & {"in", "out"} and (hint := letter_hint(position, known)):
            return "in" if hint.present else "out", hint.letter
        return None if "guess" in given else "guess", ""

    def _review(self) -> Job[tuple[list[GuessReview], Position]]:
        position, secret = self.position, self._visitor.game.secret

        def work() -> tuple[list[GuessReview], Position]:
            rows = review(secret, [guess for guess, _ in position.turns], position.words)
            return rows, best_line(secret, position.words)

        return self._visitor.later.get("review", (position, secret), work)

    def _curve(self, line: Position) -> Job[str]:
        position = self.position

        def draw(ax: Any) -> None:
            from cowsbulls.analysis.plots.game import plot_shrinkage

            plot_shrinkage(position, ax, label="You", others={"Best": line})

        return self._chart("curve", (position, line), draw)

    def _on_guess(self, form: Form) -> None:
        self._visitor.game.guess(form.text("word"))
        self._played()

    def _on_give_up(self, form: Form) -> None:
        self._visitor.game.give_up()
        self._played()

    def _played(self) -> None:
        self._visitor.record_game()
        self._visitor.followed, self._waiting = "game", None
        if self._visitor.game.over or self._drawer != "notes":
            self._drawer = ""

    def _on_hint(self, form: Form) -> None:
        game = self._visitor.game
        kind, text = self._next_hint()
        if kind and not game.over:
            game.take_hint(kind, guess_hint(game.position) if kind == "guess" else text)
            if kind in ("in", "out"):
                game.notes[text] = kind == "in"

    def _on_mark(self, form: Form) -> None:
        if form.text("letter") in self._letters():
            self._visitor.game.mark(form.text("letter"))

    def _on_why_not(self, form: Form) -> None:
        word = self.position.words.check_word(form.text("word"))
        self._asked = (self.position, word, why_not(self.position, word))

    def _on_new(self, form: Form) -> None:
        visitor, mode = self._visitor, form.text("mode")
        if mode == "daily":
            if visitor.game.day == visitor.today:
                self._drawer = ""
            else:
                self._offer(remembered_daily(visitor.today, visitor.stats))
        elif mode in ("random", "evil"):
            self._offer(Game(visitor.words(), mode="evil" if mode == "evil" else "random"))
        else:
            raise RulesError("Choose one of the games on offer.")

    def _on_challenge(self, form: Form) -> None:
        visitor = self._visitor
        self._offer(open_challenge(form.text("link"), visitor.words(), visitor.home_words))

    def _offer(self, game: Game) -> None:
        """Start a game, asking first if that would end one in progress."""
        self._waiting, self._drawer = game, ""
        if not self._visitor.game.in_progress:
            self._on_leave(Form({}))

    def _on_leave(self, form: Form) -> None:
        if self._waiting:
            self._visitor.start_game(self._waiting)
            self._visitor.followed, self._waiting = "game", None

    def _on_stay(self, form: Form) -> None:
        self._waiting = None

    def _on_make_link(self, form: Form) -> None:
        self._link = ""
        code = challenge_code(self._visitor.words(), form.text("word"))
        self._link = f"{self._visitor.address}#{code}"
