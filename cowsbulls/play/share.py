"""A game's result as text to pass on, with no letter in it."""

from typing import TYPE_CHECKING

from cowsbulls.core.text import plural
from cowsbulls.lists.builtin import CODE_GAMES
from cowsbulls.lists.recipe import OWN, Recipe

if TYPE_CHECKING:
    from cowsbulls.play.game import Game

# The emoji that come nearest to the board's colours and shapes.
COW, BULL, MISS = "🟢", "🔶", "⬜"

_REPEATS = {"no": "no repeats", "once": "repeats count once", "every": "repeats count every time"}


def share_text(game: "Game") -> str:
    turns, length = game.position.turns, game.position.rules.length
    ending = "found in" if game.won else "gave up after" if game.over else "after"
    result = f"{ending} {plural(len(turns), 'guess', 'guesses')}"
    hints = f", {plural(len(game.hints), 'hint')}" if game.hints else ""
    rows = [(COW * cows + BULL * bulls).ljust(length, MISS) for _, (cows, bulls) in turns]
    return "\n".join([f"Cows and Bulls ({', '.join(_terms(game))}): {result}{hints}", *rows])


def _terms(game: "Game") -> list[str]:
    """The kind of game, and each rule that is not the usual one for that kind."""
    recipe = Recipe.of(game.position.words)
    code, rules = CODE_GAMES.get(recipe.game), game.position.rules
    symbols = len(rules.alphabet or "")
    terms = [
        (code, recipe.game.title()),
        (recipe.game == OWN, "own list"),
        (True, f"daily {game.day}" if game.day else game.mode),
        (game.late, "played later"),
        (rules.length != Recipe().length, plural(rules.length, "place" if symbols else "letter")),
        (code and symbols != code.usual_count, plural(symbols, "symbol")),
        (rules.repeats != (code.usual_repeats if code else "no"), _REPEATS[rules.repeats]),
        (game.hard, "hard mode"),
    ]
    return [term for applies, term in terms if applies]
