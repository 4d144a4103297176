"""The top of one strategy's tree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.plots.replies import WIDTH, draw_replies
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.walk import Walk
from cowsbulls.core.rules import Reply
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList

SHOWN = (4, 2)  # the commonest replies to the first guess, and to each second
_INDENT = 16  # pixels


class _Row(NamedTuple):
    depth: int
    label: str
    size: int
    is_move: bool = True
    # Drawn apart from the label: in one text, a Hebrew guess would turn the whole row round.
    reply: Reply | None = None

    @property
    def lead(self) -> float:
        """The pixels before its label."""
        return WIDTH + 4 if self.reply else 0


def _rows(walk: Walk, words: WordList, move: int = 0, depth: int = 0) -> Iterator[_Row]:
    guess = words.capitals(walk.guess[move])
    reply = words.rules.reply(walk.code[move]) if depth else None
    yield _Row(depth, guess, walk.size[move], reply=reply)
    if depth == len(SHOWN):
        return
    following = np.flatnonzero(walk.parent == move)
    following = following[np.lexsort((walk.code[following], -walk.size[following]))]
    won = int(move in walk.won)
    for child in following[: SHOWN[depth]]:
        yield from _rows(walk, words, child, depth + 1)
    # With the win among them, the parts add up to the whole.
    rest = following[SHOWN[depth] :]
    if len(rest):
        label = plural(len(rest) + won, "other reply", "other replies")
        yield _Row(depth + 1, label, walk.size[rest].sum() + won, False)
    elif won and len(following):
        yield _Row(depth + 1, "found", 1, False, words.rules.win)


def tree(results: Comparison, ax: Axes | None) -> Axes:
    """An outline of the first strategy that has a tree, with a bar for the words at each part."""
    words = results.words
    name = next((name for name, record in results.records.items() if record.is_tree), None)
    if name is None:
        ax, _ = style.prepare(ax, 30)
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(False)
        varying = ", ".join(results.records)
        return style.finish(
            ax, results, f"There is no tree to draw: the guesses of {varying} vary."
        )
    rows = list(_rows(results.records[name].walks[0], words))
    ax, theme = style.prepare(ax, 50 + 20 * len(rows))
    colour = style.strategy_colours(results, theme)[name]
    # The outline stands left of zero, laid out in pixels; the bars stand right of it.
    width = style.width_of(ax) - 14
    outline = 12 + max(
        _INDENT * r.depth + r.lead + (8.2 if r.is_move else 6.2) * len(r.label) for r in rows
    )
    pixel = len(words) / max(40, width - outline - 10 - 7 * len(f"{len(words):,}"))
    above: dict[int, int] = {}
    replies = []
    for place, row in enumerate(rows):
        start = (_INDENT * row.depth - outline) * pixel
        above[row.depth] = place
        if row.depth:
            stem, top = start - (_INDENT - 5) * pixel, above[row.depth - 1] + 0.45
            twig = [stem, stem, start - 3 * pixel]
            ax.plot(twig, [top, place, place], color=theme.muted, linewidth=0.8)
        if row.reply:
            replies.append((start, place, row.reply))
        ax.text(
            start + row.lead * pixel,
            place,
            row.label,
            va="center",
            size=theme.normal if row.is_move else theme.small,
            color=theme.text if row.is_move else theme.muted,
            weight="bold" if row.is_move and row.depth < 2 else "normal",
        )
    draw_replies(ax, replies, ax.transData)
    bars = ax.barh(range(len(rows)), [row.size for row in rows], 0.7, color=colour)
    for bar, row in zip(bars, rows, strict=True):
        bar.set(color=colour if row.is_move else theme.muted, alpha=0.9 if row.depth < 2 else 0.45)
        bar.set_linewidth(0)
    counts = [f"{row.size:,}" for row in rows]
    ax.bar_label(bars, counts, padding=3, color=theme.text, size=theme.small)
    ax.spines[:].set_visible(False)
    ax.set(xticks=[], yticks=[], ylim=(len(rows) - 0.4, -0.6))
    ax.set_xlim(-outline * pixel, (width - outline) * pixel)
    style.add_heading(ax, f"Strategy: {style.shorten(name, 60)}")
    return style.finish(
        ax,
        results,
        "A row is a reply (● right place, ◆ wrong place), the guess that follows, and how many "
        f"{words.noun}s give that reply. The commonest replies come first.",
    )
