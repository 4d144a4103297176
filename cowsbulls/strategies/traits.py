"""What can be told of any callable that plays: its name, whose it is, and if it has a memory."""

from dataclasses import dataclass
from functools import partial

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, Strategy, check_position
from cowsbulls.strategies.greedy import Greedy


@dataclass(frozen=True, eq=False)
class Declared:
    """A strategy that states its own traits."""

    play: Strategy
    name: str
    stateless: bool
    ours: bool = False

    def __call__(self, position: Position) -> str:
        check_position(position)
        return self.play(position)

    def __repr__(self) -> str:
        return f"<strategy {self.name}>"


def stateless(strategy: Strategy) -> Strategy:
    """Declare that a strategy has no memory: it goes by the position alone.

    `compare` then asks it once for each position, and not at each turn of each game. A false
    declaration gives false figures.

    Parameters
    ----------
    strategy : any callable from a position to a guess.

    >>> import cowsbulls as cb
    >>> @cb.stateless
    ... def last(position):
    ...     return position.candidates[-1]
    >>> cb.compare(last, cb.WordList(["band", "bond", "fond"])).summary["total"].item()
    5
    """
    if not callable(strategy):
        raise StrategyError(f"A strategy is a function, not {type(strategy).__name__}.")
    return Declared(strategy, name_of(strategy), True, is_ours(strategy))


def name_of(strategy: Strategy) -> str:
    """What tables and messages call a strategy."""
    if isinstance(strategy, partial):
        return name_of(strategy.func)
    name = getattr(strategy, "name", None)
    if isinstance(name, str) and name:
        return name
    name = str(getattr(strategy, "__name__", type(strategy).__name__))
    return name.replace("_", "-") if is_ours(strategy) else name


def is_ours(strategy: object) -> bool:
    """Whether a strategy is all our own code, which needs no watching."""
    if type(strategy) is Declared:
        return strategy.ours
    code = strategy.metric if type(strategy) is Greedy else strategy
    # `functools.wraps` lends our module's name to someone else's function.
    borrowed = hasattr(code, "__wrapped__")
    return str(getattr(code, "__module__", "")).startswith("cowsbulls.") and not borrowed


def is_stateless(strategy: object) -> bool:
    """Whether a strategy is known to go by the position alone."""
    if type(strategy) is Declared:
        return strategy.stateless
    return type(strategy) is Greedy or is_ours(strategy)
