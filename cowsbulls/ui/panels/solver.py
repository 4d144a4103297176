"""The Solver: the person holds a word and scores the computer's guesses."""

from dataclasses import replace
from typing import Any

from cowsbulls.coach.explain import WordCheck, check_word
from cowsbulls.coach.forgive import suspects
from cowsbulls.coach.repairs import Repair, repairs, swapped
from cowsbulls.coach.rereading import other_rule
from cowsbulls.core.errors import CowsBullsError, ImpossibleReply, RulesError
from cowsbulls.core.letters import capitals
from cowsbulls.core.position import Position
from cowsbulls.strategies import best
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.ui.panels.panel import Form, Panel


class SolverPanel(Panel):
    """The computer guesses the word that you hold."""

    _template = "solver.html"

    @property
    def position(self) -> Position:
        """The game so far."""
        return self._visitor.solver.position

    def _prepare(self) -> None:
        self._seen = self.position
        self._forget()

    def _forget(self) -> None:
        """Drop whatever was said of one position, once the game has moved on."""
        self._editing = 0
        self._swap: Position | None = None
        self._check: WordCheck | None = None
        self._repairs: list[Repair] | None = None
        self._all_repairs = False

    def _view(self) -> dict[str, Any]:
        visitor, position = self._visitor, self.position
        if position is not self._seen:
            self._seen = position
            self._forget()
        stuck = not position.solved and not len(position.indices)
        left = suspects(position) if stuck else position.candidates
        guess = visitor.next_guess() if left or visitor.own_guess else None
        if stuck and not guess and self._repairs is None:
            self._repairs = repairs(position, wider=visitor.wider)
        check = self._check or self._check_win()
        forgiving = position.solved or (stuck and visitor.playing_on)
        is_best = visitor.strategy == "best" and not stuck
        return {
            "position": position,
            "counts": [_count(after, forgiving) for after in position.history()[1:]],
            "left": len(left),
            "stuck": stuck,
            "guess": guess,
            "own": bool(visitor.own_guess),
            "editing": self._editing,
            "step": self._step(),
            "strategies": STRATEGIES,
            "strategy": visitor.strategy,
            "guarantee": best.guarantee(position) if is_best and not visitor.own_guess else None,
            "compiling": bool(is_best and guess and guess.pending and best.must_compile(position)),
            "can_undo": visitor.solver.can_undo or bool(visitor.own_guess),
            "swap": self._swap or (_false_win(position) if position.solved else None),
            "offer_names": self._message == _SWAPPED,
            "repairs": self._repairs or [],
            "all_repairs": self._all_repairs,
            "check": check,
            "new_word": check and self._is_new(check),
        }

    def _step(self) -> str:
        """Names the question on show, so that a second tap cannot answer the next one."""
        return f"{self.position.describe()} {self._editing}"

    def _check_win(self) -> WordCheck | None:
        """A win that the replies or the list cannot explain is checked without being asked."""
        position = self.position
        if position.solved and not len(position.indices):
            return check_word(position, position.turns[-1].guess, wider=self._visitor.wider)
        return None

    def _is_new(self, check: WordCheck) -> bool:
        words = self._visitor.wider(check.repeats)
        return words is not None and check.word not in words

    def _moved(self) -> None:
        visitor = self._visitor
        visitor.own_guess, visitor.followed = "", "solver"
        visitor.playing_on &= not len(self.position.indices)

    def _on_reply(self, form: Form) -> None:
        if form.text("step") != self._step():
            return
        missing = "Choose both counts first: right place and wrong place."
        cows, bulls = form.number("cows", missing), form.number("bulls", missing)
        self._swap = None
        if self._editing:
            self._visitor.solver.correct(self._editing, cows, bulls)
        else:
            try:
                self._visitor.solver.play(form.text("guess"), cows, bulls)
            except ImpossibleReply:
                self._swap = _all_swapped(self.position, (form.text("guess"), (cows, bulls)))
                raise
        self._moved()

    def _on_edit(self, form: Form) -> None:
        turn = form.number("turn")
        self._editing = turn if 0 < turn <= len(self.position.turns) else 0
        self._swap = None

    def _on_undo(self, form: Form) -> None:
        if not self._visitor.own_guess:
            self._visitor.solver.undo()
        self._moved()

    def _on_new(self, form: Form) -> None:
        """The old game stays one Undo away."""
        visitor = self._visitor
        words = visitor.wider(self.position.rules.repeats) or visitor.words()
        visitor.solver.move_to(Position.replay(words))
        self._drawer = ""
        self._moved()

    def _on_strategy(self, form: Form) -> None:
        if form.text("strategy") not in STRATEGIES:
            raise RulesError("Choose one of the strategies on the list.")
        self._visitor.strategy = form.text("strategy")

    def _on_repeats(self, form: Form) -> None:
        visitor, usual = self._visitor, self._visitor.settings.setup.repeats
        allowed = other_rule(self.position.words) if usual == "no" else usual
        words = visitor.words(allowed if self.position.rules.repeats == "no" else "no")
        visitor.solver.move_to(Position.replay(words))
        self._moved()

    def _on_play_on(self, form: Form) -> None:
        self._visitor.playing_on = True

    def _on_show_repairs(self, form: Form) -> None:
        self._visitor.playing_on = False

    def _on_more_repairs(self, form: Form) -> None:
        self._all_repairs = True

    def _on_repair(self, form: Form) -> None:
        number = form.number("number")
        if form.text("step") == self._step() and 0 <= number < len(self._repairs or []):
            repair = (self._repairs or [])[number]
            self._visitor.solver.move_to(repair.position)
            self._moved()
            self._message = _SWAPPED if repair.kind == "swapped" else ""

    def _on_swap(self, form: Form) -> None:
        if position := self._swap or _false_win(self.position):
            self._visitor.solver.move_to(position)
            self._moved()
            self._message = _SWAPPED

    def _on_other_names(self, form: Form) -> None:
        settings = self._visitor.settings
        self._visitor.settings = replace(settings, classic=not settings.classic)

    def _on_own(self, form: Form) -> None:
        self._visitor.own_guess = self.position.words.check_word(form.text("word"))
        self._editing = 0

    def _on_reveal(self, form: Form) -> None:
        self._check = check_word(self.position, form.text("word"), wider=self._visitor.wider)

    def _on_accept(self, form: Form) -> None:
        """Correct the replies to fit the named word, and keep the word if it is new."""
        visitor = self._visitor
        if not (check := self._check or self._check_win()):
            return
        if self._is_new(check):
            visitor.settings = visitor.settings.adding(check.word)
            self._message = f"{capitals(check.word)} is now on your list."
        visitor.solver.move_to(check.position)
        self._drawer = ""
        self._moved()


_SWAPPED = "The two counts are now swapped in every reply."


def _count(position: Position, forgiving: bool) -> int:
    """The words left; once none fits and play goes on, those that allow for one slip."""
    return len(position.indices) or (len(suspects(position)) if forgiving else 0)


def _all_swapped(position: Position, new: tuple[str, tuple[int, int]]) -> Position | None:
    """The game and a refused turn with their counts swapped, even if no word then fits."""
    turns = [(guess, (bulls, cows)) for guess, (cows, bulls) in (*position.turns, new)]
    try:
        return Position.replay(position.words, turns)
    except CowsBullsError:
        return None


def _false_win(position: Position) -> Position | None:
    """The game that a win would be if the names were swapped throughout."""
    if not position.solved:
        return None
    guess, reply = position.turns[-1]
    return swapped(Position.replay(position.words, position.turns[:-1]), guess, *reply)
