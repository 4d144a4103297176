"""A panel that walks a tree.

It is made of stock widgets, a DataFrame and a figure, with no template or script. Copy it to start
a panel of your own.
"""

import io
from functools import partial
from html import escape
from typing import Any

import ipywidgets
import traitlets

import cowsbulls as cb

_WRAPPING = {"flex_flow": "row wrap", "align_items": "flex-start"}


class TreePanel(ipywidgets.VBox):  # type: ignore[misc]
    """Walk a tree: choose a reply, go back, or type a word to see its path.

    Parameters
    ----------
    tree : Tree
        From `tree_of`, `search` or `load_tree`.
    **kwargs
        The trait `position`, and those of any widget.

    Examples
    --------
    >>> from cowsbulls.ui import SolverPanel
    >>> walker, solver = TreePanel(cb.tree_of("best")), SolverPanel()
    >>> link = ipywidgets.link((walker, "position"), (solver, "position"))
    >>> walker.position = walker.position.after("pats", 0, 2)
    >>> solver.guess == walker.tree.after(0, 2).guess
    True
    """

    position = traitlets.Instance(cb.Position, help="Where the walk stands.")

    def __init__(self, tree: cb.Tree, **kwargs: Any) -> None:
        if not isinstance(tree, cb.Tree):
            raise cb.RulesError(
                f"A TreePanel shows a Tree, not {type(tree).__name__}. Make one with tree_of(...)."
            )
        self.tree = tree
        self._back = ipywidgets.Button(description="Back", layout={"width": "5em"})
        self._back.on_click(self._go_back)
        self._restart = ipywidgets.Button(description="Start", layout={"width": "5em"})
        self._restart.on_click(lambda _: self.set_trait("position", tree.start))
        self._word = ipywidgets.Text(
            placeholder=f"Type a {tree.words.noun} to see its path",
            continuous_update=False,
            layout={"width": "16em"},
        )
        self._word.observe(self._find, "value")
        self._replies = {}
        for reply in tree.words.rules.replies:
            self._replies[reply] = button = ipywidgets.Button(
                description=str(reply),
                tooltip=f"{reply.cows} in the right place, {reply.bulls} in the wrong place",
                layout={"width": "4em"},
            )
            button.on_click(partial(self._follow, reply))
        self._refusal, self._prompt, self._board, self._table = (_html() for _ in range(4))
        self._chart = ipywidgets.Image(layout={"width": "540px", "max_width": "98%"})
        # The controls come first, so that they stay under the pointer as the rest changes.
        children = [
            ipywidgets.Box([self._restart, self._back, self._word], layout=_WRAPPING),
            self._refusal,
            self._prompt,
            ipywidgets.Box(list(self._replies.values()), layout=_WRAPPING),
            self._board,
            ipywidgets.Box([self._table, self._chart], layout=_WRAPPING),
        ]
        super().__init__(children, **{"position": tree.start, **kwargs})

    def __repr__(self) -> str:
        return f"TreePanel({self.tree!r})"

    def _follow(self, reply: cb.Reply, button: ipywidgets.Button) -> None:
        # A second tap may arrive before the browser has heard that the button is disabled.
        if not button.disabled and (subtree := self._subtree()):
            self.position = self.position.after(subtree.guess, reply)

    def _go_back(self, button: ipywidgets.Button) -> None:
        if not button.disabled:
            self.position = self.position.history()[-2]

    def _find(self, change: Any) -> None:
        self._refusal.value = ""
        if change.new.strip():
            try:
                self.position = cb.play_out(self.tree, change.new, self.tree.start)
            except cb.CowsBullsError as error:
                self._refusal.value = f'<b role="alert">{escape(str(error))}</b>'
            else:
                self._word.value = ""  # so that the same word can be asked for again

    def _subtree(self) -> cb.Tree | None:
        """The tree from here, or for a game that is won, from before its last guess.

        None if a linked panel has left the tree.
        """
        position = self.position.history()[-2] if self.position.solved else self.position
        if not self.tree.covers(position):
            return None
        subtree = self.tree.at(position)
        if self.position.solved and self.position.turns[-1].guess != subtree.guess:
            return None
        return subtree

    @traitlets.observe("position")
    def _show(self, change: Any) -> None:
        position, subtree = self.position, self._subtree()
        playing = subtree is not None and not position.solved
        possible = position.partition(subtree.guess) if subtree and playing else {}
        for reply, button in self._replies.items():
            button.disabled = reply not in possible
        self._restart.disabled = position == self.tree.start
        self._back.disabled = self._restart.disabled or not position.turns
        self._refusal.value = ""
        self._prompt.value = self._say(subtree)
        self._board.value = position._repr_html_()
        self._table.value = subtree.branches.to_html(index=False, border=0) if subtree else ""
        self._chart.layout.display = None if subtree else "none"
        if subtree:
            self._chart.value = _picture(subtree)

    def _say(self, subtree: cb.Tree | None) -> str:
        if subtree is None:
            return "This game is off the tree. Go back, or start again."
        guess = f"<b>{escape(subtree.words.capitals(subtree.guess))}</b>"
        if self.position.solved:
            return f"The tree finds {guess} with guess {len(self.position.turns)}."
        return f"The tree plays {guess}. Choose the reply: cows (right place)/bulls (wrong place)."


def _html() -> ipywidgets.HTML:
    """Set as a cell's output is, in either theme, but never typeset as mathematics."""
    widget = ipywidgets.HTML(layout={"max_width": "98%", "overflow": "auto"})
    for name in ("jp-RenderedHTMLCommon", "tex2jax_ignore", "mathjax_ignore"):
        widget.add_class(name)
    return widget


def _picture(tree: cb.Tree) -> bytes:
    # Imported late, as the app does without it. A Figure, unlike pyplot's, never shows by itself.
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    line = rcParams["font.size"] / 40  # inches
    figure = Figure(figsize=(23 * line, (len(tree.branches) + 6) * line), layout="constrained")
    tree.plot(figure.add_subplot())
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=45 / line)
    return picture.getvalue()
