"""`cowsbulls compare`: strategies against every secret."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cowsbulls.analysis.compare import TRIALS, compare
from cowsbulls.analysis.result import check_folder
from cowsbulls.cli import BadInput
from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.core.errors import StrategyError
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES, entry_of
from cowsbulls.strategies.running import MOVE_SECONDS, MOVE_SECONDS_VARIABLE, move_limit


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
    metavar="N",
    help="The seed of its draws.  [default: 0]",
)
@click.option(
    "--keep-going",
    is_flag=True,
    help="If a strategy fails, say why, compare the others, and end with status 2.",
)
@rules_options
@json_option
def command(
    strategies: Sequence[str],
    out: Path | None,
    move_seconds: float | None,
    trials: int | None,
    seed: int | None,
    keep_going: bool,
    rules: RulesChoice,
    as_json: bool,
) -> None:
    """Play each strategy against every secret."""
    of_chance = "--trials" if trials is not None else "--seed" if seed is not None else ""
    _check_uses(strategies, of_chance, move_seconds)
    if out is not None:
        check_folder(out, rules.inputs())
    words = rules.word_list()
    # What a user's strategy prints is not part of the result.
    with contextlib.redirect_stdout(sys.stderr):
        results = compare(
            strategies or None,
            words,
            move_seconds=move_seconds,
            trials=trials,
            seed=seed or 0,
            keep_going=keep_going,
        )
    if of_chance and not any(record.chance for record in results.records.values()):
        click.echo(f"No strategy drew from chance(), so {of_chance} changed nothing.", err=True)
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


def _check_uses(strategies: Sequence[str], of_chance: str, move_seconds: float | None) -> None:
    """Refuse an option that none of these strategies could use. One's own may use any."""
    try:
        entries = [entry_of(name) for name in strategies]
    except StrategyError:
        return
    if move_seconds is not None:
        move_limit(move_seconds)  # a bad value is the plainer fault
        raise click.UsageError("--move-seconds goes with a --strategy of your own.")
    if of_chance and all(entry.stateless for entry in entries):
        raise click.UsageError(f"{of_chance} goes with a --strategy with chance, such as random.")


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
