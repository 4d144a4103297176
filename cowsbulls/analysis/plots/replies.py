"""Replies on a chart, drawn as the board draws them."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation, Transform

from cowsbulls.analysis import colours
from cowsbulls.analysis.plots import style
from cowsbulls.core.rules import Reply

_STEP = 15  # points from the middle of a cow to that of its bull
WIDTH = 2 * _STEP * style.PIXELS / 72


def draw_replies(
    ax: Axes, replies: Sequence[tuple[float, float, Reply]], at: Transform, shift: float = 0
) -> None:
    """Each reply starts `shift` pixels right of its x and y, which are in the system `at`."""
    theme = style.theme_of(ax)
    app = colours.DARK if theme.dark else colours.LIGHT
    looks = (
        (colours.COW_MARKER, 12, app.cow, app.on_cow),
        (colours.BULL_MARKER, 9.8, app.bull, app.on_bull),
    )
    for side, (marker, size, fill, ink) in enumerate(looks):
        inches = (shift / style.PIXELS + _STEP * (side + 0.5) / 72) * theme.scale
        where = at + ScaledTranslation(inches, 0, ax.figure.dpi_scale_trans)
        counts = [(x, y, reply[side]) for x, y, reply in replies]
        ax.plot(
            [x for x, _, count in counts if count],
            [y for _, y, count in counts if count],
            linestyle="",
            marker=marker,
            markersize=size * theme.scale,
            markeredgewidth=0,
            color=fill,
            transform=where,
            clip_on=False,
            in_layout=False,
        )
        for x, y, count in counts:
            ax.text(
                x,
                y,
                str(count),
                ha="center",
                va="center_baseline",
                size=theme.small,
                weight="bold" if count else "normal",
                color=ink if count else theme.muted,
                transform=where,
                in_layout=False,
            )
