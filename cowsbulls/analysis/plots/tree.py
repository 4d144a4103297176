"""The top of one strategy's tree."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.core.letters import capitals

if TYPE_CHECKING:
    from cowsbulls.analysis.result import Comparison


def tree(results: "Comparison", name: str, ax: Axes | None) -> Axes:
    """A branch for each reply to the opener. Its bar is cut up by the reply to the second guess,
    and each piece that has room names the third."""
    walk, words = results.walks[name], results.words

    def children(position: int) -> list[int]:
        found = np.flatnonzero(walk.parent == position)
        return sorted(found.tolist(), key=lambda child: walk.code[child])

    def move(position: int) -> str:
        guess = capitals(words.secrets[walk.guess[position]])
        return f"{words.rules.reply(walk.code[position])} {guess}" if position else guess

    branches = children(0)
    narrow = ax is not None and style.is_narrow(ax)
    ax, theme = style.prepare(ax, (110 if narrow else 90) + 26 * (len(branches) + 1))
    colour = style.strategy_colours(list(results.walks), theme)[name]
    # The tree stands left of zero, laid out in pixels; the bars stand right of it.
    letter, width = 8.6, style.width_of(ax) - 14
    trunk = 22 + letter * (words.rules.length + 4)
    largest = max((walk.size[branch] for branch in branches), default=1)
    pixel = largest / max(40, width - trunk - 10 - letter * len(f"{largest:,}"))
    text: dict[str, Any] = {"va": "center", "color": theme.text}
    ax.text(-trunk * pixel, 0, move(0), size=style.TITLE, weight="bold", **text)
    caption = style.shorten(f"Strategy: {name}", (width - trunk) / 6.5)
    ax.text(0, 0, caption, va="center", color=theme.muted, size=style.TEXT)
    stem, twig = (6 - trunk) * pixel, (15 - trunk) * pixel
    for row, branch in enumerate(branches, 1):
        ax.plot([stem, stem, twig], [max(0.45, row - 1), row, row], color=theme.muted, lw=0.9)
        ax.text((19 - trunk) * pixel, row, move(branch), size=style.TEXT, **text)
        pieces = sorted(children(branch), key=lambda piece: -walk.size[piece])
        sizes = walk.size[pieces]
        starts = np.cumsum(sizes) - sizes
        ax.barh(row, walk.size[branch], 0.76, color=colour, alpha=0.4)
        cuts = (starts + sizes)[sizes > 2 * pixel]
        ax.vlines(cuts, row - 0.38, row + 0.38, color=theme.page, linewidth=1)
        for piece, start, size in zip(pieces, starts, sizes, strict=True):
            labels = move(piece), move(piece).split(" ", 1)[1]
            if fitting := [label for label in labels if 7 * len(label) + 6 < size / pixel]:
                ax.text(start + size / 2, row, fitting[0], ha="center", size=7.5, **text)
        total = f"{walk.size[branch]:,}"
        ax.text(walk.size[branch] + 4 * pixel, row, total, size=style.SMALL, **text)
    ticks = MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(0, largest)
    ax.set_xticks([tick for tick in ticks if tick <= largest])
    ax.spines["left"].set_visible(False)
    ax.spines["bottom"].set_bounds(0, largest)
    ax.set(
        xlim=(-trunk * pixel, (width - trunk) * pixel),
        ylim=(len(branches) + 0.7, -0.5),
        yticks=[],
        xlabel=style.wrap(
            ax,
            f"{words.noun.title()}s left after each reply (right place/wrong place) and the guess "
            "that follows. The bars split by the next reply, and name the third guess.",
            margin=30,
        ),
    )
    return style.finish(ax)
