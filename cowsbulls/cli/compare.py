"""`cowsbulls compare`: strategies against every secret."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from cowsbulls.analysis.compare import compare
from cowsbulls.analysis.result import Score
from cowsbulls.cli.options import json_option, print_json, with_words
from cowsbulls.core.letters import capitals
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
    help="A name, or module:function; give it once for each.  [default: the first eight below]",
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
@with_words
@json_option
def command(
    strategies: Sequence[str],
    out: Path | None,
    move_seconds: float | None,
    words: WordList,
    as_json: bool,
) -> None:
    """Play each strategy against every secret."""
    # What a user's strategy prints is not part of the result.
    with contextlib.redirect_stdout(sys.stderr):
        results = compare(strategies or None, words, move_seconds=move_seconds)
    # The result comes first, so that a folder that cannot be written does not lose it.
    if as_json:
        print_json([row._asdict() for row in results.scores])
    else:
        click.echo(f"Guesses needed for {plural(len(words), words.noun)}:\n")
        click.echo(_table(results.scores))
    if out is not None:
        click.echo(f"Wrote {plural(len(results.save(out)), 'file')} to {out}", err=True)


def _table(scores: Sequence[Score]) -> str:
    rows = [Score._fields] + [
        (row.strategy, capitals(row.opener), str(row.total), f"{row.mean:.3f}", str(row.worst))
        for row in scores
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>>", widths, strict=True)
        )
        for row in rows
    )
