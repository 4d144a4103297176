"""How well playing on and repairs do, and how long they, hints and reviews take.

    python benchmarks/coach.py [--games 1000] [--reviews 20] [--words FILE | --game digits]

Times are the processor's. The targets are for Best on the default list, over 1,000 games a row or
more; there, a miss exits with 1.
"""

import functools
import itertools
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import click

from cowsbulls.cli.options import with_words
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.hints import guess_hint, letter_hint
from cowsbulls.coach.reach import reach_of
from cowsbulls.coach.repairs import repairs
from cowsbulls.coach.review import review
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.table import BLOCK, reply_table
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import word_list
from cowsbulls.strategies.best import warm_up
from cowsbulls.strategies.registry import find_strategy

LIMITS = {"repairs": 0.2, "play_on": 0.1, "letter_hint": 0.2, "guess_hint": 0.2, "review": 2.0}
MOST_GUESSES = 14
MOST_TIMES_ADVANCED = 2
# A new process, with the list read and nothing else done. With turns, it plays on from them.
COLD_MOVE = """
import sys, time
import cowsbulls as cb
position = cb.start()
for turn in sys.argv[1:]:
    guess, reply = turn.split("=")
    position = position.after(guess, *map(int, reply.split("/")))
strategy = cb.play_on if position.turns else cb.find_strategy("advanced")
began = time.thread_time()
strategy(position)
print(time.thread_time() - began)
"""
seconds: dict[str, list[float]] = defaultdict(list)


def timed(function: Callable[..., Any], *args: Any) -> Any:
    start = time.process_time()
    result = function(*args)
    seconds[function.__name__].append(time.process_time() - start)
    return result


def honest(position: Position, guess: str, secret: str) -> Position:
    return position.after(guess, *position.rules.score(guess, secret))


def play(position: Position, strategy: Strategy, secret: str) -> Position:
    """Play with honest replies until the game is won or no word fits."""
    while position.candidates and not position.solved:
        position = honest(position, strategy(position), secret)
    return position


def report(text: str, met: bool) -> bool:
    print(text + ("" if met else "  MISSED"))
    return met


def find(
    words: WordList, strategy: Strategy, secret: str, slip: bool, rng: random.Random
) -> Position:
    """A game with a person who counts repeats either way, and may slip in the first three turns."""
    rules = replace(words.rules, repeats=rng.choice(["once", "every"]))
    wrong_turn = rng.randrange(3) if slip else None
    game = Position.replay(words)
    while not game.solved:
        guess = strategy(game) if game.candidates else timed(play_on, game)
        reply = rules.score(guess, secret)
        if len(game.turns) == wrong_turn:
            reply = rng.choice([other for other in words.rules.replies[:-1] if other != reply])
        game = game.after(guess, reply)
    return game


def playing_on(words: WordList, strategy: Strategy, games: int, seed: int, judged: bool) -> bool:
    reach = reach_of(words)
    sayable = itertools.compress(reach.words, reach.sayable)
    unlisted = [word for word in sayable if word not in words]
    rows: list[tuple[str, Sequence[str], bool, float]] = [
        ("wide list or repeat, honest", unlisted, False, 7.5),
        ("wide list or repeat, one slip", unlisted, True, 8.3),
        ("listed, one slip", words.secrets, True, 6.7),
    ]
    print(f"Guesses to find the word, over {games:,} games a row")
    met = True
    for name, pool, slip, target in rows:
        rng = random.Random(seed)
        if pool:
            ends = (find(words, strategy, rng.choice(pool), slip, rng) for _ in range(games))
            lengths = [len(game.turns) for game in ends]
            mean, worst = statistics.mean(lengths), max(lengths)
            text = f"  {name:30} mean {mean:.2f}, worst {worst}"
            text += f" (at most {target} and {MOST_GUESSES})" if judged else ""
            met &= report(text, not judged or (mean <= target and worst <= MOST_GUESSES))
    return met


def move_times() -> bool:
    """Playing on beside Advanced's first move, on the default list."""
    starts = {
        "Advanced's first move": "",
        "playing on at turn 5": "pats=0/0 lode=1/1 ford=2/0 foil=1/1",
        "playing on among every word": "jinx=0/4",
    }
    cold: dict[str, list[float]] = defaultdict(list)
    for _, (name, turns) in itertools.product(range(7), starts.items()):
        command = [sys.executable, "-c", COLD_MOVE, *turns.split()]
        cold[name].append(float(subprocess.check_output(command)))
    times = {f"{name}, from cold": statistics.median(runs) for name, runs in cold.items()}
    times["the slowest move of the games above"] = max(seconds["play_on"])
    unit, met = next(iter(times.values())), True
    print("The time of a move")
    for name, taken in times.items():
        text = f"  {name:40}{1000 * taken:6.1f} ms{taken / unit:6.2f} ({MOST_TIMES_ADVANCED})"
        met &= report(text, taken <= MOST_TIMES_ADVANCED * unit)
    return met


def slips(words: WordList, strategy: Strategy, games: int, rng: random.Random) -> None:
    """Each game has one wrong reply, on a random turn of the honest game, never a false win."""
    ranks, stuck = [], 0
    for _ in range(games):
        secret = rng.choice(words.secrets)
        clean = play(Position.replay(words), strategy, secret)
        turn = rng.randrange(len(clean.turns))
        guess, right = clean.turns[turn]
        wrong = rng.choice([reply for reply in words.rules.replies[:-1] if reply != right])
        game = play(clean.history()[turn].after(guess, *wrong), strategy, secret)
        stuck += not game.candidates
        found = timed(repairs, game)
        ranks += [rank for rank, r in enumerate(found) if (r.turn, r.reply) == (turn + 1, right)]
    print(f"{games:,} games with one wrong reply; no word fitted in {stuck:,}")
    print(f"  true correction among the repairs: {len(ranks):,}")
    for places in (1, 3):
        print(f"  among the first {places}: {sum(rank < places for rank in ranks) / stuck:.1%}")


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
@click.option("--games", default=1000, help="Games a row.")
@click.option("--reviews", default=20, help="Games to hint at and review.")
@click.option("--strategy", default="best", help="Plays until no word fits.")
@click.option("--seed", default=0)
@with_words
def main(games: int, reviews: int, strategy: str, seed: int, words: WordList) -> None:
    print(words)
    player = find_strategy(strategy, allow_import=True)
    timed(warm_up)
    print(f"Loading the search, once a process, takes {seconds.pop('warm_up')[0]:.1f} s")
    met, usual = True, words is word_list() and player is find_strategy("best")
    if games:
        player = functools.cache(player)
        met = playing_on(words, player, games, seed, usual and games >= 1000)
        if usual:
            met &= move_times()
        slips(words, player, games, random.Random(seed))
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
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
