"""The top of a tree, as an outline."""

from collections.abc import Iterator
from typing import NamedTuple

from matplotlib.axes import Axes

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.plots.replies import WIDTH, draw_replies
from cowsbulls.analysis.result import Comparison
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import Reply, is_whole
from cowsbulls.core.text import plural
from cowsbulls.core.tree import Tree

# Below the first guess, rare replies are put together until the outline has about so many rows.
MOST_ROWS = 50
_INDENT, _ROW = 16, 19  # pixels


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


def _rows(tree: Tree, position: Position, depth: int, shown: int) -> Iterator[_Row]:
    """The replies to the guess here and to `depth` - 1 more: after the first guess of all, only
    the commonest that are `shown`."""
    level = len(position.turns) - len(tree.start.turns) + 1
    branches = sorted(tree.branches_at(position), key=lambda branch: -branch.words)
    # One reply alone is as short to name as to count.
    count = len(branches) if level == 1 or len(branches) == shown + 1 else shown
    for branch in branches[:count]:
        reply = Reply(branch.cows, branch.bulls)
        if not branch.guess:
            yield _Row(level, "found", 1, False, reply)
            continue
        yield _Row(level, tree.words.capitals(branch.guess), branch.words, reply=reply)
        if level < depth and branch.total > 1:
            yield from _rows(tree, position.with_turn(Turn(tree(position), reply)), depth, shown)
    if rest := branches[count:]:
        label = plural(len(rest), "other reply", "other replies")
        yield _Row(level, label, sum(branch.words for branch in rest), False)


def _outline(tree: Tree, depth: int) -> list[_Row]:
    """With as many replies to each later guess as there is room for, and at least one."""
    rows = list(_rows(tree, tree.start, depth, 1))
    for shown in range(2, len(tree.words.rules.replies)):
        more = list(_rows(tree, tree.start, depth, shown))
        if len(more) > MOST_ROWS or more == rows:
            break
        rows = more
    return [_Row(0, tree.words.capitals(tree.guess), len(tree.paths)), *rows]


def plot_tree(tree: Tree, ax: Axes | None, depth: int) -> Axes:
    if not is_whole(depth) or depth < 1:
        raise RulesError(f"depth must be a whole number from 1 up, not {depth!r}.", rule="depth")
    ax, theme = style.prepare(ax)
    return _draw(tree, ax, depth, theme.series[0], tree.scope)


def leading_tree(results: Comparison, ax: Axes | None) -> Axes:
    """The first three guesses of the first strategy that has a tree."""
    name = next((name for name, record in results.records.items() if record.is_tree), None)
    ax, theme = style.prepare(ax, 30)
    if name is None:
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(False)
        varying = ", ".join(results.records)
        return style.finish(
            ax, results, f"There is no tree to draw: the guesses of {varying} vary."
        )
    tree = results.records[name].walks[0].tree(Position.replay(results.words))
    colour = style.strategy_colours(results, theme)[name]
    return _draw(tree, ax, 2, colour, f"Strategy: {style.shorten(name, 60)}")


def _draw(tree: Tree, ax: Axes, depth: int, colour: str, heading: str) -> Axes:
    """The outline, with a bar for the words at each part."""
    rows, theme, size = _outline(tree, depth), style.theme_of(ax), len(tree.paths)
    style.set_height(ax, 50 + _ROW * len(rows))
    # The outline stands left of zero, laid out in pixels; the bars stand right of it.
    width = style.width_of(ax) - 14
    outline = 12 + max(
        _INDENT * r.depth + r.lead + (8.2 if r.is_move else 6.2) * len(r.label) for r in rows
    )
    pixel = size / max(40, width - outline - 10 - 7 * len(f"{size:,}"))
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
    style.add_heading(ax, heading)
    return style.finish(
        ax,
        tree,
        "A row is a reply (● right place, ◆ wrong place), the guess that follows, and how many "
        f"{tree.words.noun}s give that reply. The commonest replies come first.",
    )
