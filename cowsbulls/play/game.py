"""A game in which the computer holds the word."""

import datetime
import uuid
import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from cowsbulls.core.display import BOARD, cell, line, strong, table, tiles
from cowsbulls.core.errors import IllegalGuess, RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Reply, Rules, check_flag
from cowsbulls.core.text import plural
from cowsbulls.core.words import MAX_WORDS, WordList, as_word_list
from cowsbulls.lists.builtin import unsaid_words
from cowsbulls.play.hosts import dodge, random_secret
from cowsbulls.play.notes import Notes
from cowsbulls.play.share import share_text

Mode = Literal["random", "daily", "challenge", "evil"]
MODES: tuple[Mode, ...] = get_args(Mode)

HintKind = Literal["count", "in", "out", "guess", "peek"]
HINT_KINDS: tuple[HintKind, ...] = get_args(HintKind)


class Hint(NamedTuple):
    """Help given after so many turns: a count, a letter in or out, a guess, or a look at Data."""

    turns: int
    kind: HintKind
    text: str = ""


# Kept outside the games, so that a game can still be copied and pickled.
_WATCHERS: "weakref.WeakKeyDictionary[Game, list[weakref.WeakMethod[Callable[[], None]]]]"
_WATCHERS = weakref.WeakKeyDictionary()


@lru_cache(maxsize=2)
def _as_secrets(accepted: frozenset[str], rules: Rules, name: str) -> WordList:
    return WordList(accepted, rules, name=name)


class Game:
    """The computer's word and a person's guesses. A refused guess costs no turn.

    Parameters
    ----------
    words : WordList
        The list to play on.
    secret : str, optional
        By default, a familiar word at random.
    mode : {"random", "daily", "challenge", "evil"}
        In `evil` mode the secret changes with each guess, but always fits every reply given.
    day : datetime.date, optional
        The date of a daily game.
    hard : bool
        Whether each guess must fit all replies so far.

    Examples
    --------
    >>> game = Game(WordList(["bond", "cold"]), "bond")
    >>> game.guess("cold"), game.over
    (Reply(cows=2, bulls=0), False)
    """

    def __init__(
        self,
        words: WordList,
        secret: str | None = None,
        *,
        mode: Mode = "random",
        day: datetime.date | None = None,
        hard: bool = False,
    ) -> None:
        words = as_word_list(words)
        check_flag("hard", hard)
        if mode not in MODES:
            raise RulesError(f"The mode is one of {', '.join(MODES)}, not {mode!r}.")
        if not (isinstance(day, datetime.date) if mode == "daily" else day is None):
            raise RulesError("A daily game, and no other, has a date.")
        self.secret = random_secret(words) if secret is None else words.check_word(secret)
        # A secret from a link or a saved game stays playable even if the list has dropped it.
        self.position = Position.replay(words.with_secrets(self.secret))
        self.mode = mode
        self.day = day
        self.hard = hard
        self.late = False  # whether it is a daily that was begun after its day
        self.room = ""  # the code of the room that holds the true game, if one does
        self.id = uuid.uuid4().hex[:12]
        self.gave_up = False
        self.hints: list[Hint] = []
        self.notes = Notes()
        self._account: Position | None = None  # as it was last worked out

    def __repr__(self) -> str:
        return f"<Game {self.mode}: {self.position.describe()}>"

    def _repr_html_(self) -> str:
        # Not the position's own board: its candidates would give the secret away.
        words, turns = self.position.words, self.position.turns
        board = table(BOARD, ((tiles(words, guess), *reply) for guess, reply in turns), len(turns))
        guesses = plural(len(turns), "guess", "guesses")
        if not self.over:
            return cell(board, line(f"{guesses} so far. The {words.noun} is still hidden."))
        ending = f"Found in {guesses}: " if self.won else f"Gave up after {guesses}. It was "
        return cell(board, line(ending, strong(words.capitals(self.secret)), "."))

    @property
    def won(self) -> bool:
        return self.position.solved

    @property
    def over(self) -> bool:
        return self.won or self.gave_up

    @property
    def in_progress(self) -> bool:
        return bool(self.position.turns or self.hints) and not self.over

    @property
    def under_way(self) -> bool:
        """Whether it would be a loss to drop. Nobody can deal a challenge again."""
        return self.in_progress or (self.mode == "challenge" and not self.over)

    @property
    def hints_allowed(self) -> tuple[HintKind, ...]:
        return HINT_KINDS

    @property
    def account(self) -> Position:
        """What the secret can be, for all that the player knows. Every figure shown comes from it.

        A challenger may hold any accepted word.
        """
        words = self.position.words
        if not self._is_wide:
            return self.position
        wide = _as_secrets(words.accepted, words.rules, words.name)
        if self._account is None or self._account.words is not wide:
            self._account = Position.replay(wide)
        self._account = self._account.at(self.position.turns)
        return self._account

    @property
    def unsaid(self) -> frozenset[str]:
        """The words that count in the account, but that the computer does not say."""
        told = {self.secret} if self.over else set()
        return unsaid_words() - told if self._is_wide else frozenset()

    @property
    def _is_wide(self) -> bool:
        words = self.position.words
        return self.mode == "challenge" and len(words) < len(words.accepted) <= MAX_WORDS

    def guess(self, text: str) -> Reply:
        """Play a word and get its reply, or `IllegalGuess` with the reason."""
        position, word = self.position, self._checked(text)
        if self.mode == "evil":
            self.secret = dodge(position, word)
        reply = position.rules.score(word, self.secret)
        self.position = position.after(word, *reply)
        self._tell()
        return reply

    def _checked(self, text: str) -> str:
        position = self.position
        if self.over:
            raise IllegalGuess("This game is over. Start a new one to play again.")
        word = position.words.check_guess(text)
        for number, turn in enumerate(position.turns, 1):
            if turn.guess == word:
                raise IllegalGuess(
                    f"You already played {position.words.quote(word)}, as guess {number}."
                )
        if self.hard:
            self._check_fit(word)
        return word

    def _check_fit(self, word: str) -> None:
        words = self.position.words
        for number, (guess, reply) in enumerate(self.position.turns, 1):
            if words.rules.score(guess, word) != reply:
                raise IllegalGuess(
                    f"Hard mode: {words.capitals(word)} does not fit the reply to guess {number}, "
                    f"{words.capitals(guess)}."
                )

    def give_up(self) -> None:
        self.gave_up = not self.won
        self._tell()

    def watch(self, method: Callable[[], None]) -> None:
        """Call this method after each move, for as long as its object lives."""
        _WATCHERS.setdefault(self, []).append(weakref.WeakMethod(method))

    def _tell(self) -> None:
        for watcher in _WATCHERS.get(self, ()):
            if method := watcher():
                method()

    def take_hint(self, kind: HintKind, text: str = "") -> None:
        hint = Hint(len(self.position.turns), kind, text)
        if not self.over and hint not in self.hints:
            self.hints.append(hint)
            if kind in ("in", "out"):
                self.notes = self.notes.knowing(text, kind == "in")

    def mark(self, letter: str, column: int) -> None:
        """Step the player's note on a tile."""
        self.notes = self.notes.tapped(letter, column, self.position)

    def share(self) -> str:
        """The result with no letter in it: a green disc for each cow, a diamond for each bull."""
        return share_text(self)
