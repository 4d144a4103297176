"""Regenerate the charts in docs/charts and the results tables in README.md and docs/.

A table stands between `<!-- table:NAME -->` and `<!-- /table -->`. With --check, nothing is
written, and the exit status is 1 if a table differs from what the code gives.
"""

import argparse
import difflib
import re
import sys
from functools import cache, partial
from pathlib import Path

import cowsbulls as cb
from cowsbulls.analysis.compare import compare
from cowsbulls.analysis.result import CHARTS, Comparison
from cowsbulls.storage.trees import proof_of, shipped_tree, surest_tree
from cowsbulls.strategies.registry import STRATEGIES

ROOT = Path(__file__).resolve().parent.parent

# `likely` is left out, as the built-in lists have no weights.
MAIN = tuple(name for name, entry in STRATEGIES.items() if entry.usual(cb.word_list()))
MAIN += ("surest", "random")
HEADLINE = ("simple", "advanced", "entropy", "best", "surest")
CLASSIC = ("simple", "minimax", "expected-size", "most-parts", "entropy")

OPENING = re.compile(r"<!-- table:(\S*) -->")
TABLE = re.compile(rf"{OPENING.pattern}(?:(?!<!-- table:).)*?<!-- /table -->", re.DOTALL)


@cache
def results(names: tuple[str, ...], game: str = "words") -> Comparison:
    return compare(names, cb.word_list(game))


def markdown(head: list[str], rows: list[list[object]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(head))]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, rule, *rows))


def summary() -> str:
    rows: list[list[object]] = []
    for row in results(MAIN).ranked().scores:
        mean = f"{row.mean:.3f}" + (f" ± {row.interval[1] - row.mean:.3f}" if row.interval else "")
        opener = row.opener.upper() or "varies"
        rows.append([f"`{row.strategy}`", opener, f"{row.total:,}", mean, row.worst])
    words = cb.word_list()
    total = f"Total for {len(words):,} {words.noun}s"
    return markdown(["Strategy", "Opener", total, "Mean", "Worst"], rows, 2)


def headline() -> str:
    rows: list[list[object]] = [
        [STRATEGIES[row.strategy].title, f"{row.mean:.2f}", row.worst]
        for row in results(HEADLINE).scores
    ]
    return markdown(["Strategy", "Guesses on average", "At worst"], rows)


def codes() -> str:
    games = [results(CLASSIC, game) for game in ("mastermind", "digits")]
    rows: list[list[object]] = [
        [f"`{name}`", *(f"{row.opener}: {row.total:,} ({row.worst})" for row in scores)]
        for name, *scores in zip(CLASSIC, *(game.scores for game in games), strict=True)
    ]
    sizes = [f"{len(game.words):,} codes" for game in games]
    head = [
        "Opener: total (worst)",
        f"Mastermind, {sizes[0]}",
        f"Four different digits, {sizes[1]}",
    ]
    return markdown(head, rows)


def trees() -> str:
    lists = {
        "Words": cb.word_list(),
        "Words, `--repeats once`": cb.word_list(repeats="once"),
        "Words, `--repeats every`": cb.word_list(repeats="every"),
        "Digits": cb.word_list("digits"),
        "Mastermind": cb.word_list("mastermind"),
    }
    rows: list[list[object]] = []
    for name, words in lists.items():
        for tree in dict.fromkeys(filter(None, (shipped_tree(words), surest_tree(words)))):
            title = name if tree == shipped_tree(words) else f"{name}, within {tree.worst}"
            standing = f"not proved: least found within {tree.worst}"
            if proof := proof_of(tree):
                limit = proof.max_guesses if tree == shipped_tree(words) else None
                standing = f"proved within {limit}" if limit else "proved"
            figures = [f"{len(words):,}", f"{tree.total:,}", f"{tree.mean:.3f}", tree.worst]
            rows.append([title, standing, tree.opener.upper(), *figures])
    return markdown(["List", "Standing", "Opener", "Secrets", "Total", "Mean", "Worst"], rows, 3)


TABLES = {"headline": headline, "words": summary, "codes": codes, "trees": trees}


def filled(page: Path, text: str) -> str:
    names = [match[1] for match in TABLE.finditer(text)]
    if len(names) != len(OPENING.findall(text)):
        sys.exit(f"{page}: a table has no <!-- /table --> after it.")
    if unknown := set(names) - TABLES.keys():
        sys.exit(f"{page}: there is no table {min(unknown)!r}; choose from {', '.join(TABLES)}.")
    return TABLE.sub(lambda m: f"<!-- table:{m[1]} -->\n{TABLES[m[1]]()}\n<!-- /table -->", text)


def draw_charts(folder: Path) -> None:
    from cowsbulls.analysis.plots.style import render

    folder.mkdir(parents=True, exist_ok=True)
    for name, (title, plot) in CHARTS.items():
        # Ten strategies on one pair of axes would hide one another.
        draw = partial(plot, results(MAIN), strategies=HEADLINE if name == "shrinkage" else None)
        if name == "openers":  # this takes most of a minute
            draw = partial(plot, results(("best",)), table=cb.opener_table(strategy="best"))
        image = render(draw, format="png", title=title, opaque=True)
        (folder / f"{name}.png").write_bytes(image)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only compare the tables")
    parser.add_argument("--root", type=Path, default=ROOT, help="the checkout to work on")
    options = parser.parse_args(arguments)
    stale = False
    for page in (*options.root.glob("README.md"), *sorted(options.root.glob("docs/**/*.md"))):
        old = page.read_text("utf-8")
        new = filled(page, old)
        if new != old and options.check:
            stale = True
            lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
            sys.stderr.writelines(difflib.unified_diff(*lines, str(page), "the code", n=0))
        elif new != old:
            page.write_text(new, "utf-8", newline="\n")
    if stale:
        print("A table differs from what the code gives. Run `make charts`.", file=sys.stderr)
    if not options.check:
        draw_charts(options.root / "docs" / "charts")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
