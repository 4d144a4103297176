"""How an object shows itself in a notebook's cell: `cell(line(...), table(...))`.

Everything given to these functions is escaped, unless one of them made it. No colour is named, so
the result follows the notebook's theme.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from numbers import Integral, Real

from cowsbulls.core.vocabulary import Vocabulary

MOST_ROWS = 20
BOARD = ("guess", "cows (right place)", "bulls (wrong place)")

# MathJax 2 and 3 each have a class that keeps `$...$` from being typeset.
_FRAME = '<div class="tex2jax_ignore mathjax_ignore">{}</div>'
_TILE = (
    '<b style="display:inline-block;min-width:1.9em;line-height:1.9em;margin:1px;'
    'text-align:center;border:1px solid #888;border-radius:.4em">{}</b>'
)


class Html(str):
    """Markup, which is not escaped again."""


class Sheet(str):
    """Text whose lines and indents matter. In a cell, it scrolls if it is long."""

    def _repr_html_(self) -> str:
        look = "max-height:24em;overflow:auto;line-height:1.35"
        return cell(Html(f'<pre tabindex="0" style="{look}">{escape(self)}</pre>'))


def cell(*blocks: object) -> str:
    """What a `_repr_html_` returns."""
    return _FRAME.format(_join(blocks))


def line(*parts: object) -> Html:
    """A paragraph."""
    return Html(f'<p style="margin:.4em 0">{_join(parts)}</p>')


def strong(text: str) -> Html:
    return Html(f"<b>{escape(text)}</b>")


def tiles(words: Vocabulary, word: str) -> Html:
    """A word as a board shows it."""
    letters = map(words.capitals, words.rules.spell(word))
    row = "".join(_TILE.format(escape(letter)) for letter in letters)
    # The first letter decides the direction, so a Hebrew word reads from the right.
    return Html(f'<span dir="auto" style="white-space:nowrap">{row}</span>')


def table(
    head: Sequence[str], rows: Iterable[Sequence[object]], most: int = MOST_ROWS, decimals: int = 3
) -> Html:
    """The first `most` rows, and a count of the rest; nothing if there are none.

    A column with a number in it is set to the right. None is blank.
    """
    rest = iter(rows)
    shown = list(islice(rest, most))
    if not shown:
        return Html()
    sides = [
        "right" if any(map(_is_number, column)) else "left" for column in zip(*shown, strict=True)
    ]

    def row(tag: str, values: Sequence[object]) -> str:
        cells = (
            f'<{tag} style="text-align:{side}">{_markup(value, decimals)}</{tag}>'
            for side, value in zip(sides, values, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(row("td", values) for values in shown)
    more = sum(1 for _ in rest)
    return Html(
        f'<table style="margin:.4em 0"><thead>{row("th", head)}</thead><tbody>{body}</tbody>'
        f"</table>{line(f'… and {more:,} more') if more else ''}"
    )


def facts(*pairs: tuple[str, object]) -> Html:
    """A table of one row, without the values that are None."""
    known = [pair for pair in pairs if pair[1] is not None]
    return table([name for name, _ in known], [[value for _, value in known]])


def lines(*texts: object) -> Html:
    """Several lines in one cell of a table."""
    return Html("<br>".join(map(_markup, texts)))


def some(words: Sequence[str], most: int = 12) -> str:
    """The first few words, as plain text."""
    return ", ".join(words[:most]) + (", …" if len(words) > most else "")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _join(parts: Iterable[object]) -> str:
    return "".join(map(_markup, parts))


def _markup(value: object, decimals: int = 3) -> str:
    match value:
        case Html():
            return value
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Integral():
            return f"{value:,}"
        case Real():
            return f"{value:,.{decimals}f}"
    return escape(str(value))
