"""The Solver: the person holds a word and scores the computer's guesses."""

from functools import partial
from typing import Any

import traitlets

from cowsbulls.analysis.turns import turn_rows
from cowsbulls.coach.account import Account, as_played
from cowsbulls.coach.explain import WordCheck, check_word
from cowsbulls.coach.repairs import Repair, repairs, swap_offer
from cowsbulls.coach.rereading import other_rule, swap
from cowsbulls.core.errors import CowsBullsError, ImpossibleReply, RulesError
from cowsbulls.core.position import Position, Turn
from cowsbulls.core.rules import Repeats, Reply
from cowsbulls.core.words import WordList
from cowsbulls.lists.recipe import under
from cowsbulls.play.match import corrected
from cowsbulls.strategies.best import proof_at
from cowsbulls.strategies.registry import entry_of
from cowsbulls.ui.form import Form
from cowsbulls.ui.jobs import Job
from cowsbulls.ui.panels.menus import Choice, Menu, as_choice
from cowsbulls.ui.panels.panel import WIDE, Panel, TooLate
from cowsbulls.ui.traits import Checked

# So long may the trait `guess` wait for a strategy, before it says that there is none yet.
_PATIENCE = 1.0


def _reply_of(form: Form) -> Reply:
    missing = "Choose both counts first: right place and wrong place."
    return Reply(form.number("cows", missing), form.number("bulls", missing))


def _name_of(repair: Repair) -> str:
    """The same in every kernel."""
    return f"{repair.kind} {repair.turn} {repair.reply} {repair.repeats}"


class SolverPanel(Panel):
    """The computer guesses the word that you hold.

    Parameters
    ----------
    source : WordList, Position, panel or App, optional
        A list or a position to play from, or a panel whose games this one shares.
    **kwargs
        The traits `position` and `strategy` (a name or any callable), and those of any widget.
        The trait `guess` is read-only.

    Examples
    --------
    >>> solver = SolverPanel(strategy="advanced")
    >>> solver.observe(lambda change: print(change.new), "guess")
    >>> solver.position = solver.position.after(solver.guess, 0, 0)
    lord
    """

    _template = "solver.html"
    _starts_from = (Position,)
    _stale = "Nothing was done, for the game had changed meanwhile."
    _followed = ("position", "strategy", "guess")

    position = Checked(as_played, "The game so far.")
    strategy = Checked(as_choice, "Who guesses: a name, or any callable from a position to a word.")
    guess = traitlets.Unicode(
        allow_none=True, read_only=True, help="The word that waits for a reply, if there is one."
    )

    @traitlets.default("position")
    def _read_position(self) -> Position:
        return self._position

    def _write_position(self, position: Position) -> None:
        self._visitor.move_solver(position)

    @traitlets.default("strategy")
    def _read_strategy(self) -> Choice:
        return self._visitor.solving.strategy

    def _write_strategy(self, strategy: Choice) -> None:
        self._visitor.choose_strategy(strategy)

    @traitlets.default("guess")
    def _read_guess(self) -> str | None:
        job = self._switchboard.next_guess()
        return job.value_within(_PATIENCE) if job else None

    @property
    def _position(self) -> Position:
        """A page is drawn before the traits are set, so it reads the visitor."""
        return self._visitor.solving.position

    def _prepare(self, source: object) -> None:
        self._menu = Menu()
        self._seen = ""
        self._swapped: Position | None = None

    def _keep_up(self) -> None:
        self._menu.add([self._read_strategy()])
        if self._seen != (step := self._step()):
            self._seen, self._editing = step, 0
            self._impossible: Turn | None = None  # a refused turn that a swap would allow
            self._check: WordCheck | None = None

    def _view(self) -> dict[str, Any]:
        visitor, position, account = self._visitor, self._position, self._switchboard.account()
        solving, guess, entry = (
            visitor.solving,
            self._switchboard.next_guess(),
            entry_of(self._read_strategy()),
        )
        widened = isinstance(account, Account)
        planned = not widened and not solving.own_guess
        tree = entry.shipped(position.words) if planned and entry.shipped else None
        stuck = widened and not position.solved and not guess
        wants_repairs = stuck or (widened and self._drawer in ("repairs", "all repairs"))
        check = self._check or self._check_win()
        # The offer belongs to the refusal, and to the guess that was refused.
        refused = self._impossible if self._acted == "reply" else None
        if refused and not (guess and guess.value == refused.guess):
            refused = None
        return {
            "position": position,
            "account": account,
            "widened": widened,
            "counts": [len(after.indices) for after in account.history()[1:]],
            "rows": turn_rows(account) if self._room >= WIDE else None,
            "guess": guess,
            "own": bool(solving.own_guess),
            "editing": self._editing,
            "menu": self._menu,
            "strategy": self._menu.key(self._read_strategy()),
            "guarantee": entry.guarantee(position) if planned else None,
            "proof": proof_at(tree, position),
            "compiling": bool(planned and guess and guess.pending and entry.must_compile(position)),
            "can_undo": solving.can_undo,
            "impossible": refused,
            "swap": bool(refused or swap_offer(position)),
            "offer_names": position is self._swapped and self._acted != "other_names",
            "repairs": self._repairs().value if wants_repairs else None,
            "seeking": self._repairs() if wants_repairs else None,
            "name_of": _name_of,
            "check": check,
            "new_word": check and visitor.lacks(check),
        }

    def _repairs(self) -> Job[list[Repair]]:
        find = partial(repairs, self._position)
        return self._job("repairs", self._position, find, grace=0.2)

    def _check_win(self) -> WordCheck | None:
        """A win that the replies or the list cannot explain is checked without being asked."""
        position = self._position
        if position.solved and not len(position.indices):
            return check_word(position, position.turns[-1].guess)
        return None

    def _words(self) -> WordList:
        return self._position.words

    def _step(self) -> str:
        position, own_guess = self._position, self._visitor.solving.own_guess
        return f"{position.words.fingerprint[:8]} {position.describe()} {own_guess}"

    def _move(self, position: Position, swapped: bool = False) -> None:
        self.position = position  # through the trait, so that a validator has its say
        self._editing = 0
        if swapped:
            self._swapped = position
            self._message = "The two counts are now swapped in every reply."

    def _with_swap(self, turn: Turn) -> Position | None:
        """The game and one more turn, with the counts swapped throughout, if the rules allow."""
        position = self._position
        try:
            return Position.replay(position.words, swap([*position.turns, turn]))
        except CowsBullsError:
            return None

    def _on_reply(self, form: Form) -> None:
        self._impossible = None
        if form.text("turn"):
            self._on_edit(form)  # so that a refusal leaves this turn on show
            return self._move(corrected(self._position, form.number("turn"), *_reply_of(form)))
        turn = Turn(form.text("guess"), _reply_of(form))
        try:
            self._move(self._position.after(*turn, any_repeats=True))
        except ImpossibleReply:
            self._impossible = turn if self._with_swap(turn) else None
            raise

    def _on_edit(self, form: Form) -> None:
        turn = form.number("turn")
        self._editing = turn if 0 < turn <= len(self._position.turns) else 0

    def _on_drawer(self, form: Form) -> None:
        super()._on_drawer(form)
        self._check = None

    def _on_undo(self, form: Form) -> None:
        self._visitor.undo()

    def _on_new(self, form: Form) -> None:
        """The old game stays one Undo away."""
        words = self._position.words
        self._move(Position.replay(self._visitor.wider(words.rules.repeats) or words))
        self._drawer = ""

    def _on_strategy(self, form: Form) -> None:
        if form.text("strategy") not in self._menu.entries:
            raise RulesError("Choose one of the strategies on the list.")
        self.strategy = self._menu.choice(form.text("strategy"))

    def _on_repeats(self, form: Form) -> None:
        words, usual = self._position.words, self._visitor.settings.recipe.repeats
        allowed = other_rule(words) if usual == "no" else usual
        rule: Repeats = "no" if form.text("none") else allowed
        other = self._visitor.wider(rule) or under(words, rule)
        self._move(Position.replay(other))

    def _on_repair(self, form: Form) -> None:
        job = self._repairs()
        job.done.wait()  # a new kernel has yet to find them
        for repair in job.value or ():
            if _name_of(repair) == form.text("repair"):
                self._drawer = ""
                return self._move(repair.position, repair.kind == "swapped")
        raise TooLate

    def _on_swap(self, form: Form) -> None:
        if guess := form.text("guess"):
            word = self._position.words.check_word(guess, any_repeats=True)
            position = self._with_swap(Turn(word, _reply_of(form)))
        else:
            position = swap_offer(self._position)
        if not position:
            raise TooLate
        self._move(position, swapped=True)

    def _on_other_names(self, form: Form) -> None:
        self._visitor.set_look(bool(form.text("classic")), self._visitor.settings.theme)

    def _on_own(self, form: Form) -> None:
        self._visitor.set_own_guess(form.text("word"))
        self._editing = 0

    def _on_reveal(self, form: Form) -> None:
        self._check = None
        self._check = check_word(self._position, form.text("word"))

    def _on_accept(self, form: Form) -> None:
        check = check_word(self._position, form.text("word"))
        entry, before = entry_of(self._read_strategy()), self._visitor.wider(check.repeats)
        is_new = self._visitor.lacks(check)
        if is_new != bool(form.text("adds")):
            raise TooLate
        self._visitor.accept(check)
        self._drawer, self._check = "", None
        if check.cause == "swapped":
            self._swapped = check.position
        if is_new and before:
            self._message = f"{before.capitals(check.word)} is now on your list."
            if most := entry.guarantee(Position.replay(before)):
                self._message += (
                    f" On this longer list, {entry.title} no longer promises {most} guesses."
                    " Undo or Settings takes the word off again."
                )
