"""A player's game in a room: a copy of what the server holds."""

from cowsbulls.core.position import Position
from cowsbulls.core.rules import Reply
from cowsbulls.core.words import WordList
from cowsbulls.play.game import Game, Hint, HintKind
from cowsbulls.rooms.desk import Desk, NoRoom
from cowsbulls.rooms.file import RoomError
from cowsbulls.rooms.room import Room


class RoomGame(Game):
    """Every move goes to the room. `secret` is empty until the game is over, and so cannot leak.

    While the room cannot be had, `problem` says why and the game is over, with no result.
    """

    def __init__(self, desk: Desk, code: str, words: WordList) -> None:
        super().__init__(words, mode="challenge")
        self.secret, self.room, self.problem = "", code, ""
        self.seen: Room | None = None
        self._desk = desk
        self._scored_unseen = ""

    @classmethod
    def of(cls, desk: Desk, room: Room) -> "RoomGame":
        game = cls(desk, room.code, room.words)
        game._take(room)
        return game

    @classmethod
    def resumed(cls, desk: Desk, stored: Game) -> "RoomGame":
        """The browser's copy, of which only the marks and hard mode outlast `catch_up`."""
        game = cls(desk, stored.room, stored.position.words)
        vars(game).update(vars(stored))
        return game

    @property
    def over(self) -> bool:
        return super().over or bool(self.problem)

    @property
    def has_result(self) -> bool:
        """Whether the room says that the player ended it."""
        return bool(self.seen) and self.over and not self.cut_short

    @property
    def cut_short(self) -> bool:
        """Whether the maker revealed the word before this game's end."""
        return bool(self.seen and self.seen.own and self.seen.own.state == "unfinished")

    @property
    def hints_allowed(self) -> tuple[HintKind, ...]:
        """No hint names a word, since that may be the secret."""
        return ("count", "in", "out", "peek") if self.seen and self.seen.hints else ()

    def is_behind(self) -> bool:
        try:
            return self._desk.view(self.room) != self.seen
        except RoomError:
            return not self.problem

    def catch_up(self) -> None:
        known = self.position.turns
        try:
            self._take(self._desk.view(self.room))
        except RoomError as error:
            self._lose(error)
        turns = self.position.turns
        self._scored_unseen = turns[-1].guess if turns and turns[:-1] == known else ""

    def guess(self, text: str) -> Reply:
        if self.problem:
            raise RoomError(self.problem)
        # A page sends a guess again if its answer was lost, though the room may have scored it.
        if self.position.words.check_guess(text) != self._scored_unseen:
            word = self._checked(text)
            self._take(self._desk.guess(self.room, word))
            if word not in dict(self.position.turns):
                raise RoomError("This game ended just before that guess.")
        return self.position.turns[-1].reply

    def give_up(self) -> None:
        # A room that is out of order must not keep its player from other games.
        try:
            self._take(self._desk.give_up(self.room))
        except RoomError as error:
            self._lose(error)

    def take_hint(self, kind: HintKind, text: str = "") -> None:
        self._desk.take_hint(self.room, Hint(len(self.position.turns), kind, text))
        super().take_hint(kind, text)

    def _take(self, room: Room) -> None:
        if room.own is None:
            raise NoRoom(room.code)
        before, self.seen, self.problem = self.seen, room, ""
        self.id, self.hints = room.own.game, list(room.own.hints)
        self.gave_up = room.own.state in ("gave up", "unfinished")
        if not before or before.secret != room.secret:
            self.secret = room.secret
            self.position = Position.replay(room.words.with_secrets(*filter(None, [room.secret])))
        if self.position.turns != room.turns:
            self.position = self.position.at(room.turns)

    def _lose(self, error: RoomError) -> None:
        self.seen = None
        self.problem = str(error)
        if isinstance(error, NoRoom):
            self.problem = (
                f"Room {error.code} has been deleted or has expired, or it was joined in another "
                "browser or at another address."
            )
