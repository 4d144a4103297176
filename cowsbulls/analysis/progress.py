"""The bar of a long run, in a terminal or a notebook."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 2.0  # a run that ends sooner shows no bar


@contextmanager
def progress_bar(total: int, unit: str = "") -> Iterator["tqdm[Any]"]:
    """A bar that shows itself only in a long run. With no unit, it gives no counts."""
    from tqdm import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_cell = hasattr(shell, "kernel")
    with (
        closing(_CellLine()) if in_cell else nullcontext(sys.stderr) as file,
        tqdm(
            total=total,
            unit=unit,
            bar_format=None if unit else "{l_bar}{bar}| [{elapsed}<{remaining}]",
            delay=QUIET_SECONDS,
            leave=False,
            miniters=0,
            file=file,
            ncols=90 if in_cell else None,
            ascii=False if in_cell else None,
            disable=file is None,
        ) as bar,
    ):
        yield bar


class _CellLine(io.StringIO):
    """One line of a cell's output, which each write replaces, and which ends up empty.

    tqdm's own widget would leave its first state, and a dead view, in the saved notebook.
    """

    _shown: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        if line := text.strip():
            if self._shown is None:
                self._shown = display({"text/plain": line}, raw=True, display_id=True)  # type: ignore[no-untyped-call]
            else:
                self._shown.update({"text/plain": line}, raw=True)
        return len(text)

    def close(self) -> None:
        if self._shown is not None and not self.closed:
            self._shown.update({"text/plain": ""}, raw=True)
        super().close()
