"""A strategy with a first guess of someone's choosing."""

from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.text import quote
from cowsbulls.strategies.registry import entry_of
from cowsbulls.strategies.traits import Declared, is_ours


def with_opener(word: str, strategy: Strategy | str = "entropy") -> Strategy:
    """A strategy that opens with `word`, and then plays as `strategy` does.

    Parameters
    ----------
    word : any word that a person may guess on the list that is played.
    strategy : a name or a callable.

    >>> import cowsbulls as cb
    >>> cb.compare([cb.with_opener("quiz", "simple")]).summary[["strategy", "opener"]]
               strategy opener
    0  simple from QUIZ   quiz
    """
    if not isinstance(word, str):
        raise IllegalGuess(f"An opener is a word, not {type(word).__name__}.")
    entry = entry_of(strategy)

    def play(position: Position) -> str:
        if position.turns:
            return entry.play(position)
        if not entry.stateless:
            entry.play(position)  # this is how a strategy with a memory learns of a new game
        return position.words.check_guess(word)

    name = f"{entry.name} from {quote(word.strip())}"
    return Declared(play, name, entry.stateless, is_ours(entry.play))
