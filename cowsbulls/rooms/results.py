"""How a room did, in pandas and matplotlib. Only its maker's kernel loads this."""

from collections import Counter

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.turns import TurnRow, turn_rows
from cowsbulls.core.position import Position
from cowsbulls.play.game import Game
from cowsbulls.rooms.room import LAST_BAR, Room, Tally, played

_NAME_IN_A_LEGEND = 12  # characters, which may all be wide


def _start(room: Room) -> Position:
    return Game(room.words, room.secret, mode="challenge").account


def _told_apart(names: list[str]) -> list[str]:
    """The players' names in order of joining, with their number beside any that is shared."""
    counts = Counter(names)
    return [f"{name} ({n})" if counts[name] > 1 else name for n, name in enumerate(names, 1)]


def turn_table(room: Room) -> pd.DataFrame:
    """A row for each turn of each player, and one with no turn for a player who made none."""
    start = _start(room)
    rows = [
        {"player": player.number, "name": player.label, "result": player.state}
        | {"hints": len(player.hints), **turn}
        for player in room.players
        for turn in [row._asdict() for row in turn_rows(played(start, player.guesses, room.secret))]
        or [{}]
    ]
    table = pd.DataFrame(rows, columns=["player", "name", "result", "hints", *TurnRow._fields])
    return table.astype(dict.fromkeys(["turn", "cows", "bulls", "before", "after"], "Int64"))


def player_table(room: Room) -> pd.DataFrame:
    """A row a player: first those who found the word, by their guesses and then their hints."""
    names = _told_apart([player.label for player in room.players])
    rows = [
        (p.number, name, p.state, len(p.guesses), len(p.hints), p.guesses)
        for p, name in zip(room.players, names, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["player", "name", "result", "guesses", "hints", "played"])
    return table.sort_values(["result", "guesses", "hints", "player"], ignore_index=True)


def plot_tally(tally: Tally, ax: Axes) -> Axes:
    """How many players needed each number of guesses, with Best's marked."""
    ax, theme = style.prepare(ax, 260)
    bars = tally.bars
    counts = [bar.players for bar in bars]
    top = max([3, *counts]) * 1.3
    drawn = ax.bar(range(len(bars)), counts, 0.8, color=theme.series[0])
    ax.bar_label(
        drawn, [str(n or "") for n in counts], padding=2, color=theme.text, size=style.TEXT
    )
    for place, bar in enumerate(bars):
        if bar.is_best:
            foot = bar.players + 0.11 * top if bar.players else 0  # clear of the bar's count
            ax.vlines(place, foot, top, color=theme.text, linestyles="--", linewidth=1.5)
            ax.text(
                place,
                top * 1.02,
                f"Best: {tally.best}",
                ha="center",
                va="bottom",
                color=theme.text,
                size=style.TEXT,
                weight="bold",
            )
    # The first few bars must not fill the whole width.
    margin = 0.6 + max(0, 6 - len(bars)) / 2
    ax.set_xticks(range(len(bars)), [bar.label for bar in bars])
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.set(xlim=(-margin, len(bars) - 1 + margin), ylim=(0, top))
    ax.set(xlabel="Guesses needed", ylabel="Players")
    return style.finish(ax)


def plot_candidates(room: Room, ax: Axes) -> Axes:
    """Everyone's candidates after each turn, beside Best's. A few players are told apart."""
    ax, theme = style.prepare(ax, 340)
    start = _start(room)

    def left(guesses: tuple[str, ...]) -> list[int]:
        game = played(start, guesses[: 2 * LAST_BAR], room.secret)
        return [len(position.indices) for position in game.history()]

    names = _told_apart([style.shorten(p.label, _NAME_IN_A_LEGEND) for p in room.players])
    curves = [(n, left(p.guesses)) for p, n in zip(room.players, names, strict=True) if p.guesses]
    last = max([4, len(room.best), *(len(curve) - 1 for _, curve in curves)])
    if len(curves) <= len(theme.series):
        lines = [
            ax.plot(curve, color=colour, marker=marker, ms=5, lw=1.5, label=name)[0]
            for (name, curve), colour, marker in zip(curves, theme.series, "os^DvP", strict=False)
        ]
    else:
        look = {"color": theme.series[0], "lw": 1, "alpha": max(0.15, len(curves) ** -0.4)}
        lines = [ax.plot(curve, label="A player", **look)[0] for _, curve in curves][:1]
        # A game that has ended stays at its last count.
        padded = [np.pad(curve, (0, last + 1 - len(curve)), "edge") for _, curve in curves]
        middle = np.median(padded, axis=0)
        lines += ax.plot(middle, color=theme.series[1], marker="o", ms=5, lw=2.2, label="Median")
    if room.best:
        lines += ax.plot(left(room.best), "--", color=theme.text, lw=2.2, label="Best")
    style.count_on_log_scale(ax, len(start.indices) * 2)
    ax.xaxis.set_major_locator(MaxNLocator(10, integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlim=(-0.2, last + 0.3), xlabel="Turn")
    ax.set_ylabel(f"{room.words.noun.title()}s left (log scale)")
    if lines:
        style.add_legend(ax, lines)
    return style.finish(ax)
