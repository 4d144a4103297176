"""`cowsbulls search`."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cowsbulls.cli.keeping import Targets
from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.cli.stopping import ctrl_c_event
from cowsbulls.core.constraints import GUESSES
from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.treesearch.compiled import COMPILING, search_is_compiled
from cowsbulls.treesearch.driver import (
    DEFAULT_SECONDS,
    SearchResult,
    search,
)
from cowsbulls.treesearch.memory import DEFAULT_MEMORY
from cowsbulls.treesearch.watch import Progress

_COUNT = click.IntRange(min=1)
_FILE = click.Path(dir_okay=False, path_type=Path)
_QUIET_SECONDS = 5


def _figure(value: float | None) -> str:
    """A total is whole, and a weighted mean is not."""
    return f"{value:.4f}" if isinstance(value, float) else str(value)


class Reporter:
    """A line for each better tree, and one now and then to show that the search is alive."""

    def __init__(self) -> None:
        self.begun = False
        self._last = Progress(0, None, None, "")

    def __call__(self, now: Progress) -> None:
        self.begun = True
        better = (now.total, now.weighted_mean) != (self._last.total, self._last.weighted_mean)
        if better or now.seconds >= self._last.seconds + _QUIET_SECONDS:
            self._last = now
            total = "no tree yet" if now.total is None else f"total {now.total}"
            if now.weighted_mean:
                total = f"weighted mean {_figure(now.weighted_mean)}"
            bound = "" if now.lower_bound is None else f", lower bound {_figure(now.lower_bound)}"
            stage = now.stage
            if now.refuted is not None:
                stage = f"{now.refuted} of {plural(now.openers or 0, 'opener')} refuted"
            if left := now.seconds_left:
                stage += (
                    f", about {left / 60:.0f} min left" if left > 90 else f", {left:.0f} s left"
                )
            click.echo(f"{now.seconds:7.1f} s  {total}{bound}  ({stage})", err=True)


@contextmanager
def _client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise CowsBullsError("--scheduler needs Dask: pip install 'cowsbulls[cluster]'") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CowsBullsError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client


def _accepted(file: Path, words: WordList, encoding: str | None) -> WordList:
    length, repeats = words.rules.length, words.rules.repeats
    report = RulesChoice(length=length, repeats=repeats, encoding=encoding).read(file)
    if report.skipped:
        kept, skipped = len(report.words), len(report.skipped)
        click.echo(f"From {file}, accepted {kept:,} and left out {skipped:,}.", err=True)
    return report.words


def _show_warning(message: object, *where: object, **more: object) -> None:
    click.echo(f"Warning: {message}", err=True)


def _summary(result: SearchResult, max_guesses: int | None) -> str:
    tree, took = result.tree, f"{result.seconds:.2f} s"
    within = "" if max_guesses is None else f" within {plural(max_guesses, 'guess', 'guesses')}"
    if tree is None and result.proved:
        return f"No tree finds every secret{within}: proved in {took}."
    if tree is None:
        return f"No tree{within} was found in {took}. One may still exist."
    standing = (
        "proved the least" if result.proved else f"none is below {_figure(result.lower_bound)}"
    )
    if limits := tree.constraints.describe():
        within += f", {limits}"
    least = f"Total {tree.total} ({standing}{within})"
    if tree.weighted_mean:
        least = f"Weighted mean {tree.weighted_mean:.4f} ({standing}{within}), total {tree.total}"
    return (
        f"{least}, mean {tree.mean:.4f}, worst {tree.worst}.\n"
        f"It opens with {tree.words.capitals(tree.opener)}. The search took {took}."
    )


@click.command("search")
@rules_options
@click.option("--max-guesses", type=_COUNT, metavar="N", help="The most guesses for any secret.")
@click.option("--opener", metavar="WORD", help="The first guess.")
@click.option(
    "--guesses",
    type=click.Choice(GUESSES),
    help="Guess any secret, only those that still fit (hard mode), or any word that a person may."
    "  [default: secrets]",
)
@click.option("--accept", type=_FILE, help="Guess the secrets and the words of this file.")
@click.option("--width", type=_COUNT, metavar="K", help="Try K guesses for each set.")
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help=f"Improve for so long.  [default: {DEFAULT_SECONDS:g}]",
)
@click.option("--exact", is_flag=True, help="Prove the least total, or that no tree fits.")
@click.option("--start-from", type=_FILE, help="A saved tree to beat.")
@click.option("--jobs", type=_COUNT, metavar="N", help="Threads.  [default: one a core]")
@click.option(
    "--memory",
    type=_COUNT,
    metavar="MB",
    help=f"Room for the table and the cache.  [default: {DEFAULT_MEMORY}, or what it needs]",
)
@click.option("--checkpoint", type=_FILE, help="Keep progress in this file, and resume from it.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--out", type=_FILE, help="Save the tree as JSON.")
@click.option("--sheet", type=_FILE, help="Save the tree as a text cheat sheet.")
@json_option
def command(
    rules: RulesChoice,
    scheduler: str | None,
    out: Path | None,
    sheet: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Search for the tree with the least total of guesses, or the least weighted mean.

    Ctrl-C ends the search with the best tree so far.
    """
    if (options["width"] is not None) + (options["seconds"] is not None) + options["exact"] > 1:
        raise click.UsageError("Choose one of --width, --seconds and --exact.")
    if scheduler is not None and options["jobs"] is not None:
        raise click.UsageError("With --scheduler, the cluster sets the threads: leave out --jobs.")
    targets = Targets(out, sheet)
    targets.check(options["checkpoint"], rules.inputs(options["accept"]))
    words = rules.word_list(other_file=options["accept"] is not None)
    if options["accept"] is not None:
        options["accept"] = _accepted(options["accept"], words, rules.encoding)
    if not search_is_compiled():
        click.echo(COMPILING, err=True)
    reporter = Reporter()
    # It lasts until the command ends, so that the tree is saved and printed too.
    cancel = click.get_current_context().with_resource(ctrl_c_event(lambda: reporter.begun))
    with _client(scheduler) as client, warnings.catch_warnings():
        warnings.filterwarnings("always", category=RuntimeWarning)
        warnings.showwarning = _show_warning
        result = search(words, progress=reporter, cancel=cancel, client=client, **options)
    tree = result.tree
    if result.cancelled:
        click.echo("Stopped early.", err=True)
    try:
        if tree:
            targets.save(tree, options["max_guesses"])
    finally:
        if as_json:
            keys = ["total", "worst", "lower_bound", "proved", "seconds"]
            keys += ["weighted_mean"] if words.weights else []
            paths = dict(tree.paths) if tree else {}
            print_json({**{key: getattr(result, key) for key in keys}, "paths": paths})
        else:
            click.echo(_summary(result, options["max_guesses"]))
    if tree is None:
        sys.exit(1)
