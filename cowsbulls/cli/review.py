"""`cowsbulls review`: skill and luck for each guess of a game."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from cowsbulls.cli.options import json_option, print_json, with_words
from cowsbulls.cli.solve import warn_of_compiling
from cowsbulls.coach.review import GuessReview, best_line, review
from cowsbulls.core.position import Position
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.strategies.best import best


@click.command("review")
@click.argument("secret")
@click.argument("guesses", nargs=-1, required=True, metavar="GUESS...")
@with_words
@json_option
def command(secret: str, guesses: Sequence[str], words: WordList, as_json: bool) -> None:
    """Rate each guess of a game for skill and luck.

    For example: cowsbulls review bond sate coil word bond
    """
    rated = review(secret, guesses, words, best=_best)
    if any(row.estimated for row in rated):
        click.echo("The list is large, so skill is estimated from a sample.", err=True)
    if as_json:
        print_json([asdict(row) for row in rated])
        return
    for number, row in enumerate(rated, 1):
        _show(number, row, words)
    line = [words.capitals(turn.guess) for turn in best_line(secret, words, best=_best).turns]
    click.echo(f"Best takes {plural(len(line), 'guess', 'guesses')}: {' '.join(line)}")


def _best(position: Position) -> str:
    warn_of_compiling(best, position)
    return best(position)


def _show(number: int, row: GuessReview, words: WordList) -> None:
    capitals, noun = words.capitals, words.noun
    click.echo(
        f"{number}. {capitals(row.guess)}  {plural(row.cows, 'cow')}, {plural(row.bulls, 'bull')}"
        f"  {plural(row.before, noun)} -> {row.after:,}\n"
        f"   Skill {row.skill:3.0f}  {row.skill_reason}\n"
        f"   Luck  {row.luck:3.0f}  {row.luck_reason}\n"
        f"   Best would play {capitals(row.best_guess)}.\n"
    )
