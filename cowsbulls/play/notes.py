"""What a player has marked on the tiles."""

from dataclasses import dataclass, field, replace
from typing import Literal

from cowsbulls.core.position import Position

Note = Literal["", "in", "placed", "out"]


@dataclass(frozen=True)
class Notes:
    """`letters` says which are in the secret, and `places` which belongs in a column (from 0)."""

    letters: dict[str, bool] = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)

    def on_tile(self, letter: str, column: int) -> Note:
        return "placed" if self.places.get(column) == letter else self._on_letter(letter)

    def on_key(self, letter: str) -> Note:
        return "placed" if letter in self.places.values() else self._on_letter(letter)

    def _on_letter(self, letter: str) -> Note:
        return "" if letter not in self.letters else "in" if self.letters[letter] else "out"

    def knowing(self, letter: str, present: bool) -> "Notes":
        places = {column: held for column, held in self.places.items() if present or held != letter}
        return Notes({**self.letters, letter: present}, places)

    def shown(self, position: Position) -> "Notes":
        """These marks, over the letters that a reply of nothing rules out."""
        blanks = [guess for guess, reply in position.turns if not any(reply)]
        out = {letter: False for guess in blanks for letter in position.rules.fold(guess)}
        return replace(self, letters=out | self.letters)

    def tapped(self, letter: str, column: int, position: Position) -> "Notes":
        """A tile's next mark: in, in this place, out, then none unless a reply rules it out."""
        note = self.shown(position).on_tile(letter, column)
        if note == "in":
            return replace(self, places={**self.places, column: letter})
        if note == "out" and letter not in Notes().shown(position).letters:
            return replace(self, letters={k: v for k, v in self.letters.items() if k != letter})
        return self.knowing(letter, note != "placed")
