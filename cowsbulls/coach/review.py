"""Rating each guess of a game for skill and for luck."""

import itertools
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cowsbulls.coach.outlook import Outlook, quick_guess
from cowsbulls.coach.symmetry import first_twin
from cowsbulls.core.display import cell, line, lines, strong, table
from cowsbulls.core.entropy import bits
from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.table import Sizes
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.play.game import Game
from cowsbulls.play.hosts import dodge
from cowsbulls.strategies.playing import play_out
from cowsbulls.strategies.registry import find_strategy
from cowsbulls.strategies.running import ask

# How many guesses lead under each of the three rankings: fewer when each costs more to play out.
MANY_CANDIDATES = 500
LEADERS_OF_MANY = 2
LEADERS = 5


@dataclass(frozen=True)
class GuessReview:
    """One guess, judged by what the player knew. `before` and `after` count candidates.

    `skill` and `luck` run from 0 to 100. `estimated` says that the list was too large to play
    out in full, so that `skill` rests on a sample.
    """

    guess: str
    cows: int
    bulls: int
    before: int
    after: int
    expected_bits: float
    actual_bits: float
    best_guess: str
    skill: float
    luck: float
    skill_reason: str
    luck_reason: str
    estimated: bool

    def _repr_html_(self) -> str:
        return Review([self])._repr_html_()


class Review(list[GuessReview]):
    """A game's guesses, in order."""

    def _repr_html_(self) -> str:
        head = "guess", "cows", "bulls", "before", "after", "skill", "luck", "why"
        rows = (
            (
                strong(row.guess),
                row.cows,
                row.bulls,
                row.before,
                row.after,
                round(row.skill),
                round(row.luck),
                lines(row.skill_reason, row.luck_reason),
            )
            for row in self
        )
        sampled = " The list is large, so skill is estimated." * any(r.estimated for r in self)
        note = f"Skill and luck run from 0 to 100.{sampled}" if self else "No guesses to review."
        return cell(table(head, rows), line(note))


def review(
    secret: str,
    guesses: Iterable[str],
    words: WordList | None = None,
    *,
    best: Strategy | None = None,
) -> list[GuessReview]:
    """Rate the `guesses` of a game against `secret`, won or not, for skill and for luck.

    `words` is the list, by default the built-in one, and every word must be one that a person may
    guess on it. A secret that is only on the wide list counts as one more candidate. `best` is a
    strategy to stand in for Best. Each row of the result has `skill` and `luck`, from 0 to 100.

    >>> import cowsbulls as cb
    >>> words = cb.WordList(["bond", "cold", "fish", "mint"])
    >>> rows = cb.review("bond", ["cold", "bond"], words, best=cb.guess_hint)
    >>> [(row.guess, row.before, row.after, round(row.skill)) for row in rows]
    [('cold', 4, 1, 75), ('bond', 1, 1, 100)]
    """
    if isinstance(guesses, str):
        raise IllegalGuess("Give the guesses as a list, not as one string.")
    if not isinstance(guesses, Iterable):
        raise IllegalGuess(f"Give the guesses as a list, not as {type(guesses).__name__}.")
    secret, game = _start(secret, words)
    # The whole game is checked before the slow part starts.
    for guess in guesses:
        guess = game.words.check_guess(guess)
        game = game.after(guess, *game.rules.score(guess, secret))
    return _rate_all(game, best or find_strategy("best"))


def review_game(game: Game) -> list[GuessReview]:
    """A finished game judged by its account. In hard mode, only guesses that fit are rivals."""
    return _rate_all(game.account, _best_for(game), game.unsaid, game.hard)


def rival_line(game: Game) -> Position:
    """The game that Best plays on the same list, against the same host, in the same mode."""
    played, best = Position.replay(game.position.words), _best_for(game)
    while not played.solved:
        guess = ask(best, played)
        secret = dodge(played, guess) if game.mode == "evil" else game.secret
        played = played.after(guess, played.rules.score(guess, secret))
    return Position.replay(game.account.words, played.turns)


def _best_for(game: Game) -> Strategy:
    return _best_that_fits if game.hard else find_strategy("best")


def _best_that_fits(position: Position) -> str:
    """Best's trees play words that cannot win, so in hard mode it looks ahead as a hint does."""
    return quick_guess(position.words, position.indices, hard=True)


def best_line(
    secret: str, words: WordList | None = None, *, best: Strategy | None = None
) -> Position:
    """The game that the strategy `best` plays on this secret."""
    secret, game = _start(secret, words)
    return play_out(best or find_strategy("best"), secret, game)


def _start(secret: str, words: WordList | None) -> tuple[str, Position]:
    words = or_default(words)
    secret = words.check_guess(secret)
    return secret, Position.replay(words.with_secrets(secret))


def _rate_all(
    game: Position, best: Strategy, unsaid: Container[str] = (), hard: bool = False
) -> list[GuessReview]:
    turns = itertools.pairwise(game.history())
    return Review(_rate(before, after, ask(best, before), unsaid, hard) for before, after in turns)


def _rate(
    before: Position, after: Position, best_guess: str, unsaid: Container[str], hard: bool
) -> GuessReview:
    guess, reply = after.turns[-1]
    count, left = len(before.indices), len(after.indices)
    codes, chances = before.words.replies(guess, before.indices), before.chances
    sizes = np.bincount(codes)
    odds = sizes if chances is None else np.bincount(codes, chances)
    luck = 100 * float(odds[sizes > left].sum() + odds[sizes == left].sum() / 2) / float(odds.sum())
    outlook = Outlook(before.words, before.indices, hard=hard)
    leaders = outlook.leaders(LEADERS_OF_MANY if count > MANY_CANDIDATES else LEADERS)
    rivals = [word for word in (best_guess, *leaders) if word not in unsaid]
    leader, cost = _shortfall(before, outlook, guess, rivals)
    return GuessReview(
        guess=guess,
        cows=reply.cows,
        bulls=reply.bulls,
        before=count,
        after=left,
        expected_bits=float(bits(odds)),
        actual_bits=before.bits_to(after.candidates),
        best_guess=best_guess,
        skill=100 * max(0.0, 1 - cost),
        luck=luck,
        skill_reason=_skill_reason(before, guess, sizes, leader, cost),
        luck_reason=_luck_reason(after, sizes) if chances is None else _odds(after, sizes, odds),
        estimated=not outlook.exact and count > 2,
    )


def _shortfall(
    position: Position, outlook: Outlook, guess: str, rivals: list[str]
) -> tuple[str, float]:
    """The rival with the least expected guesses, and how many more `guess` expects."""
    # The greedy strategy breaks ties by list order, which would set twins slightly apart.
    twins = {word: first_twin(position, word) for word in (*rivals, guess)}
    if len(moves := set(twins.values())) == 1:
        return guess, 0.0
    expected = {move: outlook.expected(move) for move in moves}
    leader = min(twins, key=lambda word: expected[twins[word]])
    return leader, expected[twins[guess]] - expected[twins[leader]]


def _skill_reason(position: Position, guess: str, sizes: Sizes, leader: str, cost: float) -> str:
    noun, count, better = (
        position.words.noun,
        len(position.indices),
        position.words.capitals(leader),
    )
    possible = guess in position.candidates
    if count == 1:
        if possible:
            return f"Only one {noun} was left, and you played it."
        return f"Only {better} was left, so this cost a whole guess."
    if not possible and sizes.max() == count:
        return f"All {count:,} {noun}s left give this guess the same reply, so it told you nothing."
    if cost == 0:
        return "None of the leading guesses finishes sooner on average."
    if cost < 0.005:
        return f"This is within a hair of {better}, the strongest of the leading guesses."
    how = ""
    if possible and leader not in position.candidates:
        how = f": it cannot win, but it sorts the {noun}s left better"
    elif not possible and leader in position.candidates:
        how = ": unlike this guess, it could still have won"
    return f"On average {better} finishes {cost:.2f} guesses sooner{how}."


def _odds(after: Position, sizes: Sizes, chances: NDArray[Any]) -> str:
    """`_luck_reason` where the candidates differ in weight."""
    left, count = len(after.indices), plural(int(sizes.sum()), after.words.noun)
    outcome = f"You hit one of {count}" if after.solved else f"The reply left {left:,} of {count}"
    more, fewer = chances[sizes > left].sum(), chances[sizes < left].sum()
    return (
        f"{outcome}. By the weights, {more:.0%} of games would leave more, and {fewer:.0%} fewer."
    )


def _luck_reason(after: Position, sizes: Sizes) -> str:
    noun, left, count = after.words.noun, len(after.indices), int(sizes.sum())
    more, fewer = int(sizes[sizes > left].sum()), int(sizes[sizes < left].sum())
    if count == 1:
        return f"With one {noun} left, luck had no part."
    if after.solved:
        if not more:
            return f"You hit one of {count:,} {noun}s, and a miss would have left just one."
        return f"You hit one of {count:,} {noun}s; {more:,} of them would have left you with more."
    if not more and not fewer:
        return f"Every possible reply would have left {plural(left, noun)}."
    outcome = f"The reply left {left:,} of {count:,} {noun}s"
    if not more:
        return f"{outcome}, and no reply could have left more."
    if not fewer:
        return f"{outcome}, and no reply could have left fewer."
    return f"{outcome}; {more:,} possible {noun}s would have left more, and {fewer:,} fewer."
