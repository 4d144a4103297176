"""One game as matplotlib plots. Each returns its axes, and makes a figure if given none."""

import math
from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.plots.replies import WIDTH, draw_replies
from cowsbulls.analysis.turns import widened_at
from cowsbulls.core.errors import IllegalGuess, RulesError
from cowsbulls.core.position import Position, check_position

# A log scale has no zero, so "none left" is drawn just below 1.
_NONE_LEFT = 0.5


def plot_shrinkage(
    position: Position,
    ax: Axes | None = None,
    *,
    label: str = "",
    others: Mapping[str, Position] | None = None,
) -> Axes:
    """The candidates left after each turn, on a log scale, against a line that halves.

    Parameters
    ----------
    position : the game.
    ax : the axes to draw on; by default, those of a new figure. They are returned.
    label : the name of this game's curve.
    others : more games to draw beside it, by label.

    >>> import cowsbulls as cb
    >>> ax = cb.plot_shrinkage(cb.play_out("simple", "bond"), label="Simple")
    >>> ax.get_yscale()
    'log'
    """
    if not isinstance(others, Mapping | None):
        raise RulesError(f"The other games map labels to positions, not {type(others).__name__}.")
    games = [(str(label or "This game"), position), *(others or {}).items()]
    for _, game in games:
        check_position(game)
    ax, theme = style.prepare(ax)
    capitals = position.words.capitals
    last = max(4, *(len(game.turns) for _, game in games))
    step = math.ceil(last * 34 / (style.width_of(ax) - 60))
    room = (style.width_of(ax) - 70) / (last + 0.7)  # pixels for each turn
    curves = [[len(earlier.indices) for earlier in game.history()] for _, game in games]
    size = curves[0][0]
    looks = zip(games, curves, cycle(theme.series), cycle("os^Dv"))
    for number, ((name, _), left, colour, marker) in enumerate(looks):
        ax.plot(
            np.maximum(left, _NONE_LEFT),
            color=colour,
            marker=marker,
            markersize=4 if number else 6,
            linewidth=theme.stroke * (0.9 if number else 1.5),
            zorder=2 if number else 3,
            label=str(name),
        )
    halvings = min(last, math.log2(size))
    ax.plot([0, halvings], [size, size / 2**halvings], "--", color=theme.muted, label="Halving")
    if widened := widened_at(position):
        ax.axvline(widened, color=theme.muted, linestyle=":", label="Looking further")
    for turn, count in list(enumerate(curves[0]))[::step]:
        # A count goes on the side of its point that the halving line is not on.
        under_the_line = count > 2 and 1 < size / 2**turn / count < 4
        if widened and turn in (widened - 1, widened):
            under_the_line = turn < widened and count > 1  # clear of the line that climbs
        text = f"{count:,}" if count else "none"
        under_the_line &= (turn + 0.2) * room > 7 * len(text) + 6  # or it would cross the axis
        ax.annotate(
            text,
            (turn, max(count, _NONE_LEFT)),
            xytext=(-4, -5) if under_the_line else (3, 6),
            textcoords="offset points",
            ha="right" if under_the_line else "left",
            va="top" if under_the_line else "baseline",
            color=theme.text,
            size=theme.small,
        )
    stuck = any(0 in left for left in curves)
    style.count_on_log_scale(ax, max(map(max, curves)) * 2.5, _NONE_LEFT * 0.75 if stuck else 0.75)
    ax.set(xlim=(-0.2, last + 0.5), xlabel="Turn")
    ax.set_ylabel(f"{position.words.noun.title()}s left (log scale)")
    if room > 8 * position.rules.length + 4:
        under = ["", *(capitals(turn.guess) for turn in position.turns), *[""] * last]
        ticks = range(last + 1)
        ax.set_xticks(ticks, [f"{n}\n{under[n]}".strip() for n in ticks], size=theme.small)
    else:
        ax.set_xticks(range(0, last + 1, step))
    style.add_legend(ax)
    return style.finish(ax)


def plot_split(position: Position, *guesses: str, ax: Axes | None = None) -> Axes:
    """How a guess, or each of a few, splits the candidates by reply.

    Parameters
    ----------
    position : the game so far.
    *guesses : any words that the rules allow.
    ax : the axes to draw on; by default, those of a new figure. They are returned.

    >>> import cowsbulls as cb
    >>> cb.plot_split(cb.start(), "sate", "quiz").get_xlabel()
    'Words left after the reply'
    """
    check_position(position)
    if not guesses:
        raise IllegalGuess("Name a guess whose split to plot.")
    splits = {
        position.words.check_word(guess): {r: len(p) for r, p in position.partition(guess).items()}
        for guess in guesses
    }
    replies = sorted({reply for split in splits.values() for reply in split})
    ax, theme = style.prepare(ax, 84 + max(3, len(replies)) * (6 + 13 * len(splits)))
    thickness = 0.8 / len(splits)
    for number, ((guess, split), colour) in enumerate(zip(splits.items(), cycle(theme.series))):
        sizes = [split.get(reply, 0) for reply in replies]
        rows = np.arange(len(replies)) - 0.4 + thickness * (number + 0.5)
        bars = ax.barh(
            rows, sizes, thickness * 0.92, color=colour, label=position.words.capitals(guess)
        )
        counts = [f"{size:,}" if size else "" for size in sizes]
        ax.bar_label(bars, counts, padding=3, color=theme.text, size=theme.small)
    noun = position.words.noun
    if replies:
        style.add_legend(ax)
    else:
        ax.text(0.5, 0.5, f"No {noun} is left", ha="center", color=theme.muted, size=theme.normal)
    shared = any(sum(split.values()) > len(position.indices) for split in splits.values())
    overlap = "\n(parts overlap: a reply may be wrong)" if shared else ""
    largest = max((size for split in splits.values() for size in split.values()), default=1)
    # The labels keep the room, and the replies are drawn in it.
    ax.set_yticks(range(len(replies)), [f"{cows} / {bulls}" for cows, bulls in replies], alpha=0)
    ax.tick_params(axis="y", length=0, pad=14 * theme.scale)
    spots = [(0, row, reply) for row, reply in enumerate(replies)]
    draw_replies(ax, spots, ax.get_yaxis_transform(), -WIDTH - 3)
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    ax.set(
        xlim=(0, largest * 1.18),
        ylim=(max(1, len(replies)) - 0.4, -0.6),
        xlabel=f"{noun.title()}s left after the reply{overlap}",
        ylabel="Right place / wrong place" if len(replies) > 7 else "Right place /\nwrong place",
    )
    return style.finish(ax)
