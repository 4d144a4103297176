"""How well slips are repaired, and how long repairs, hints and reviews take.

    python benchmarks/coach.py [--games 1000] [--reviews 20] [--words FILE | --game digits]

Times are the processor's, each beside one scoring of the list against itself.
"""

import functools
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import click

from cowsbulls.cli.options import with_words
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.hints import guess_hint, letter_hint
from cowsbulls.coach.repairs import repairs
from cowsbulls.coach.review import review
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.rules import score
from cowsbulls.core.table import BLOCK, reply_table
from cowsbulls.core.words import WordList
from cowsbulls.strategies.best import warm_up
from cowsbulls.strategies.registry import find_strategy

LIMITS = {"repairs": 0.2, "play_on": 0.1, "letter_hint": 0.2, "guess_hint": 0.2, "review": 2.0}
seconds: dict[str, list[float]] = defaultdict(list)


def timed(function: Callable[..., Any], *args: Any) -> Any:
    start = time.process_time()
    result = function(*args)
    seconds[function.__name__].append(time.process_time() - start)
    return result


def honest(position: Position, guess: str, secret: str) -> Position:
    return position.after(guess, *score(guess, secret, position.rules.repeats))


def play(position: Position, strategy: Strategy, secret: str) -> Position:
    """Play with honest replies until the game is won or no word fits."""
    while position.candidates and not position.solved:
        position = honest(position, strategy(position), secret)
    return position


def slips(words: WordList, strategy: Strategy, games: int, rng: random.Random) -> None:
    """Each game has one wrong reply, on a random turn of the honest game, never a false win."""
    ranks, costs = [], []
    stuck = plain_hits = 0
    for _ in range(games):
        secret = rng.choice(words.secrets)
        clean = play(Position.replay(words), strategy, secret)
        turn = rng.randrange(len(clean.turns))
        guess, right = clean.turns[turn]
        wrong = rng.choice([reply for reply in words.rules.replies[:-1] if reply != right])
        game = play(clean.history()[turn].after(guess, *wrong), strategy, secret)
        stuck += not game.candidates
        found = timed(repairs, game)
        for true in (r for r in found if (r.turn, r.reply) == (turn + 1, right)):
            ranks.append(found.index(true))
            plain = [r for r in found if r.kind == "reply"]
            plain.sort(key=lambda r: (-len(r.candidates), r.turn, r.reply))
            plain_hits += true in plain[:3]
        while not game.solved:
            game = honest(game, timed(play_on, game), secret)
        costs.append(len(game.turns) - len(clean.turns))
    print(f"{games:,} games with one wrong reply; no word fitted in {stuck:,}")
    print(f"  true correction among the repairs: {len(ranks):,}")
    for places in (1, 3):
        print(f"  among the first {places}: {sum(rank < places for rank in ranks) / stuck:.1%}")
    print(f"  among the first 3 `reply` repairs by size, then turn: {plain_hits / stuck:.1%}")
    print(f"  playing on found {len(costs):,} words", end=", ")
    print(f"for {statistics.mean(costs):.2f} more guesses on average and {max(costs)} at most")


def coaching(words: WordList, games: int, rng: random.Random) -> None:
    """Hints and a review for a player who guesses any candidate."""
    for _ in range(games):
        secret = rng.choice(words.familiar)
        game = play(Position.replay(words), lambda at: rng.choice(at.candidates), secret)
        for position in game.history()[:-1]:
            timed(letter_hint, position)
            timed(guess_hint, position)
        timed(review, secret, [turn.guess for turn in game.turns], words)


def score_all_pairs(words: WordList) -> None:
    for start in range(0, len(words), 8 * BLOCK):
        reply_table(words.letters[start : start + 8 * BLOCK], words.letters, words.rules.repeats)


@click.command(help=__doc__)
@click.option("--games", default=1000, help="Games with a wrong reply.")
@click.option("--reviews", default=20, help="Games to hint at and review.")
@click.option("--strategy", default="best", help="Plays until no word fits.")
@click.option("--seed", default=0)
@with_words
def main(games: int, reviews: int, strategy: str, seed: int, words: WordList) -> None:
    print(words)
    player = find_strategy(strategy, allow_import=True)
    timed(warm_up)
    print(f"Loading the search, once a process, takes {seconds.pop('warm_up')[0]:.1f} s")
    if games:
        slips(words, functools.cache(player), games, random.Random(seed))
    coaching(words, reviews, random.Random(seed))
    timed(score_all_pairs, words)
    (unit,) = seconds.pop("score_all_pairs")
    print(f"Scoring every pair takes {1000 * unit:.1f} ms")
    print(
        f"{'':12}{'calls':>7}{'median ms':>11}{'worst ms':>10}{'/ all pairs':>13}{'limit ms':>10}"
    )
    for name, times in seconds.items():
        median, worst = 1000 * statistics.median(times), max(times)
        print(
            f"{name:12}{len(times):7,}{median:11.1f}{1000 * worst:10.1f}{worst / unit:13.1f}"
            f"{1000 * LIMITS[name]:10.0f}{'  over' if worst > LIMITS[name] else ''}"
        )


if __name__ == "__main__":
    main()
