"""One whole game of a strategy."""

from contextlib import nullcontext

from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position, Strategy, check_position
from cowsbulls.lists.builtin import start
from cowsbulls.strategies.registry import entry_of
from cowsbulls.strategies.running import Player
from cowsbulls.strategies.trial import on_trial


def play_out(
    strategy: Strategy | str,
    secret: str,
    position: Position | None = None,
    *,
    seed: int | None = None,
) -> Position:
    """The position in which a strategy has found a secret.

    Parameters
    ----------
    strategy : a name or a callable.
    secret : one of the position's candidates.
    position : where to play on from; by default, the start on the English list.
    seed : makes a strategy with chance repeat its game.

    >>> import cowsbulls as cb
    >>> [turn.guess for turn in cb.play_out("advanced", "bond").turns]
    ['sate', 'lord', 'norm', 'bond']
    """
    position = start() if position is None else position
    check_position(position)
    words, player = position.words, Player(entry_of(strategy).play)
    secret = words.check_word(secret)
    if secret not in words:
        raise IllegalGuess(f"{words.quote(secret)} is not one of the list's secrets.")
    if words.index(secret) not in position.indices:
        raise IllegalGuess(f"{words.quote(secret)} does not fit {position.describe()}.")
    # With no seed, a game that a strategy plays in its head stays within that strategy's trial.
    with nullcontext() if seed is None else on_trial(seed):
        while not position.solved:
            player.check_progress(position)
            guess = player.move(position)
            position = position.after(guess, words.rules.score(guess, secret))
    return position
