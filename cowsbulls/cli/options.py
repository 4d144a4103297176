"""Options that several commands share."""

import functools
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cowsbulls.cli import as_flag
from cowsbulls.core.errors import RulesError, worded
from cowsbulls.core.rules import REPEATS, Repeats
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import GAMES, word_list

if TYPE_CHECKING:
    from cowsbulls.lists.reader.report import WordReport

Callback = Callable[..., Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


@dataclass(frozen=True)
class RulesChoice:
    """The rules options as given; None where one was left out."""

    game: str | None = None
    file: Path | None = None
    length: int | None = None
    symbols: int | None = None
    repeats: Repeats | None = None
    column: str | None = None
    encoding: str | None = None
    skip_capitalised: bool = False
    weights: str | None = None

    @property
    def given(self) -> bool:
        return self != RulesChoice()

    def inputs(self, *others: Path | None) -> list[Path]:
        """The word files that are read, these `others` among them, where the reader finds them."""
        files: list[object] = [self.file, *others]
        if self.weights is not None:
            from cowsbulls.lists.reader.weights import file_and_column

            files.append(file_and_column(self.weights)[0])
        # Path.expanduser would raise for an unknown user, which is for the reader to report.
        return [Path(os.path.expanduser(str(file))) for file in files if file]  # noqa: PTH111

    def read(self, file: Path) -> "WordReport":
        """Read a word file under these rules, with its notes on standard error."""
        from cowsbulls.lists.reader.reading import read_words

        if self.game not in (None, "words") or self.symbols is not None:
            raise RulesError("A list of your own goes with neither --game nor --symbols.")
        report = read_words(
            file,
            length=4 if self.length is None else self.length,
            repeats=self.repeats or "no",
            column=self.column,
            encoding=self.encoding,
            skip_capitalised=self.skip_capitalised,
            weights=self.weights,
        )
        return _noted(report)

    def word_list(self, other_file: bool = False) -> WordList:
        """The list. If the command reads an `other_file`, --encoding may be meant for that."""
        if self.file is not None:
            report = self.read(self.file)
            if report.skipped:
                click.echo(
                    f"Kept {len(report.words):,} and left out {len(report.skipped):,}; "
                    "`cowsbulls words` says why.",
                    err=True,
                )
            return report.words
        if self.skip_capitalised:
            raise RulesError("--skip-capitalised goes with --words.")
        encoding = None if other_file else self.encoding
        if self.weights is None and (self.column is not None or encoding is not None):
            raise RulesError("--column and --encoding go with --words or --weights.")
        words = word_list(
            self.game or "words",
            length=4 if self.length is None else self.length,
            symbols=self.symbols,
            repeats=self.repeats,
        )
        if self.weights is None:
            return words
        from cowsbulls.lists.reader.weights import weigh

        return _noted(weigh(words, self.weights, self.column, self.encoding)).words


def _noted(report: "WordReport") -> "WordReport":
    for note in report.notes:
        click.echo(worded(note, as_flag), err=True)
    return report


_RULES = (
    click.option("--game", type=click.Choice(GAMES), help="The game.  [default: words]"),
    click.option(
        "--words", "file", type=click.Path(path_type=Path), help="A word list of your own."
    ),
    click.option("--length", type=int, metavar="N", help="Letters in a word.  [default: 4]"),
    click.option("--symbols", type=int, metavar="N", help="How many digits or colours."),
    click.option("--repeats", type=click.Choice(REPEATS), help="How repeated letters count."),
    click.option("--column", metavar="NAME|N", help="The column of the list to read."),
    click.option("--encoding", metavar="NAME", help="Of word files that are not Unicode."),
    click.option("--skip-capitalised", is_flag=True, help="Leave out names, such as Ohio."),
    click.option(
        "--weights",
        metavar="FILE|COLUMN",
        help="How likely each word is: a file of words and counts, or a column of the list.",
    ),
)


def rules_options(callback: Callback) -> Callback:
    """Add the rules options to a command, which gets them as `rules: RulesChoice`."""

    @functools.wraps(callback)
    def gathered(*args: Any, **options: Any) -> Any:
        rules = RulesChoice(**{item.name: options.pop(item.name) for item in fields(RulesChoice)})
        return callback(*args, rules=rules, **options)

    decorated: Callback = gathered
    for option in reversed(_RULES):
        decorated = option(decorated)
    return decorated


def with_words(callback: Callback) -> Callback:
    """Add the rules options to a command, which gets their list as `words: WordList`."""

    @functools.wraps(callback)
    def loaded(*args: Any, rules: RulesChoice, **options: Any) -> Any:
        return callback(*args, words=rules.word_list(), **options)

    return rules_options(loaded)
