"""DataFrames whose text stays text in a notebook. Import this late, as it loads pandas."""

import re
from collections.abc import Iterable

import pandas as pd

from cowsbulls.core.display import Html, cell

# What starts mathematics for MathJax: $, \\(, \\[ or \\begin.
_MATHEMATICS = re.compile(r"[$\\]")


class _Literal(pd.DataFrame):
    """Pandas itself can turn typesetting off only for every table of a notebook."""

    @property
    def _constructor(self) -> type["_Literal"]:
        return _Literal

    def _repr_html_(self) -> str | None:
        html = pd.DataFrame(self)._repr_html_()  # type: ignore[operator]
        return None if html is None else cell(Html(html))


def literal(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame itself; or, if a notebook would typeset any of its text, a subclass that is not."""
    texts: Iterable[object] = (
        value
        for _, column in frame.select_dtypes(exclude=["number", "bool"]).items()
        for value in column.unique()
    )
    return _Literal(frame) if _MATHEMATICS.search("".join(map(str, texts))) else frame
