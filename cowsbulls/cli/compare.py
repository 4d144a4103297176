"""`cowsbulls compare`: strategies against every secret."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cowsbulls.analysis.compare import TRIALS, compare
from cowsbulls.cli import BadInput
from cowsbulls.cli.options import json_option, print_json, with_words
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.strategies.running import MOVE_SECONDS, MOVE_SECONDS_VARIABLE


@click.command("compare", epilog=f"\b\nStrategies:\n  {(chr(10) + '  ').join(STRATEGIES)}")
@click.option(
    "--strategy",
    "strategies",
    multiple=True,
    metavar="S",
    help="A name, module:function, path/to/file.py:function, or a folder whose files each define "
    "a function `strategy`; give it once for each.  "
    "[default: the eight main ones, and likely with --weights]",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write the tables (CSV) and charts (PNG, SVG) here.",
)
@click.option(
    "--move-seconds",
    type=float,
    metavar="S",
    help="The longest that a strategy of your own may take over one move; inf for no limit.  "
    f"[default: {MOVE_SECONDS_VARIABLE}, or {MOVE_SECONDS:g}]",
)
@click.option(
    "--trials",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How often a strategy with chance plays the whole list.  [default: {TRIALS}]",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The seed of its draws.  [default: 0]",
)
@click.option(
    "--keep-going",
    is_flag=True,
    help="If a strategy fails, say why, compare the others, and end with status 2.",
)
@with_words
@json_option
def command(
    strategies: Sequence[str],
    out: Path | None,
    move_seconds: float | None,
    trials: int | None,
    seed: int,
    keep_going: bool,
    words: WordList,
    as_json: bool,
) -> None:
    """Play each strategy against every secret."""
    # What a user's strategy prints is not part of the result.
    with contextlib.redirect_stdout(sys.stderr):
        results = compare(
            strategies or None,
            words,
            move_seconds=move_seconds,
            trials=trials,
            seed=seed,
            keep_going=keep_going,
        )
    for note in results.notes:
        click.echo(note, err=True)
    # The result comes first, so that a folder that cannot be written does not lose it.
    if as_json:
        print_json(results.rows())
    else:
        click.echo(f"Guesses needed for {plural(len(words), words.noun)}:\n")
        click.echo(_table(results.ranked().rows(), words))
    if out is not None:
        click.echo(f"Wrote {plural(len(results.save(out)), 'file')} to {out}", err=True)
    if results.failures:
        raise BadInput(f"Failed and left out: {', '.join(results.failures)}.")


def _cell(column: str, value: Any, words: WordList) -> str:
    if column == "opener":
        return words.capitals(value) or "varies"
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _table(scores: Sequence[dict[str, Any]], words: WordList) -> str:
    rows = [list(scores[0])] + [[_cell(*item, words) for item in row.items()] for row in scores]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "<<".ljust(len(widths), ">")
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)
        )
        for row in rows
    )
