"""`cowsbulls words`: what a list holds under the rules, and what was left out."""

from pathlib import Path

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.core.text import plural
from cowsbulls.lists.reader.report import WordReport
from cowsbulls.lists.reader.table import cite

# A dictionary has hundreds of thousands of words of other lengths.
SHOWN_PER_REASON = 10


@click.command("words")
@click.argument("path", metavar="[FILE]", required=False, type=click.Path(path_type=Path))
@rules_options
@json_option
def command(path: Path | None, rules: RulesChoice, as_json: bool) -> None:
    """Show what a word list holds, and what was left out and why.

    With no FILE, shows the built-in list. The words go to standard output, one a line, and the
    rest to standard error; --json has every entry that was left out.
    """
    if path and rules.file:
        raise click.UsageError("Give the list once: as FILE or with --words.")
    file = path or rules.file
    report = rules.read(file) if file else WordReport(rules.word_list())
    if as_json:
        skipped = [entry._asdict() for entry in report.skipped]
        weights = {"weights": dict(report.words.weights)} if report.words.weights else {}
        print_json({"words": report.words.secrets, "skipped": skipped, **weights})
    else:
        click.echo("\n".join(report.words.secrets))
        click.echo(summary(report), err=True)


def summary(report: WordReport) -> str:
    kept = plural(len(report.words), report.words.noun)
    lines = [
        f"Kept {kept}" + (f" and left out {len(report.skipped):,}." if report.skipped else ".")
    ]
    for why, entries in report.by_reason().items():
        lines.append(f"{why.capitalize()} ({len(entries):,}):")
        lines += [f"  line {line:,}: {cite(text)}" for line, text, _ in entries[:SHOWN_PER_REASON]]
        if len(entries) > SHOWN_PER_REASON:
            lines.append(f"  and {len(entries) - SHOWN_PER_REASON:,} more")
    return "\n".join(lines)
