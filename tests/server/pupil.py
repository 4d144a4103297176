"""A visitor to the real app, without a browser. They read the same HTML as a browser is sent."""

import datetime
import time
import uuid
from typing import NamedTuple

from bs4 import BeautifulSoup

from tests import naive
from tests.server.visitor import Visitor


class Move(NamedTuple):
    name: str
    seconds: float  # from sending it to having the answer
    kernel_seconds: float  # by the kernel's clock, from taking it up to sending the answer


def _sent_at(message):
    return datetime.datetime.fromisoformat(str(message["header"]["date"]))


class Pupil(Visitor):
    """`think` is called before each move."""

    def __init__(self, url, think=lambda: None):
        super().__init__(url)
        self.think = think
        self.moves = []
        self.key = uuid.uuid4().hex
        self.name, self.turns = "", []  # in a room; of the last Game
        self._read = None, None

    def enter(self):
        super().enter()
        self.header = self.widget("_theme")
        self.send(self.header, {"action": "tab", "values": {}, "stored": {}})
        return self

    @property
    def panel(self):
        shown = (key for key, state in self.widgets.items() if state.get("_shown"))
        return next(key for key in shown if key != self.header)

    @property
    def html(self):
        return self.widgets[self.panel]["_html"]

    def select(self, selector):
        # A class reads its boards on the server's own cores, so each is parsed only once.
        if self._read[0] != self.html:
            self._read = self.html, BeautifulSoup(self.html, "html.parser")
        return self._read[1].select(selector)

    def act(self, action, *, name_it=None, **values):
        """Do something on the panel on show (or the tabs), and wait until nothing is pending."""
        widget = self.header if action == "tab" else self.panel
        start = time.perf_counter()
        answers = self.send(
            widget, {"action": action, "values": values, "browser": {"key": self.key}}
        )
        while "cb-wait" in self.html:
            answers.append(self.receive())
        seconds = time.perf_counter() - start
        if refusals := self.select(".refused"):
            raise RuntimeError(f"{action} {values}: {refusals[0].text}")
        if name_it:
            in_kernel = _sent_at(answers[-1]) - _sent_at(answers[0])
            self.moves.append(Move(name_it, seconds, in_kernel.total_seconds()))

    def make_room(self, secret):
        self.act("tab", name="game")
        self.act("make_room", word=secret, hints="yes", form=uuid.uuid4().hex)
        return self.select(".cb-code")[0].text

    def join(self, code, name):
        self.name = name
        self.act("tab", name="game")
        self.act("room", word=code)
        self.act("join_room", code=code, name=name)

    def board(self):
        rows = [row.select("td") for row in self.select("tr.turn")]
        return [
            (word.select_one(".cb-word")["aria-label"].lower(), (int(cows.text), int(bulls.text)))
            for word, cows, bulls, *_ in rows
        ]

    def hold(self, secret, name="Solver reply"):
        """Answer the Solver honestly until it wins. The board must hold just these turns."""
        turns = []
        while not self.select(".win"):
            form = {field["name"]: field["value"] for field in self.select(".cb-ask [type=hidden]")}
            cows, bulls = naive.score(form["guess"], secret, "every")
            turns.append((form["guess"], (cows, bulls)))
            self.think()
            self.act("reply", name_it=name, cows=str(cows), bulls=str(bulls), **form)
            assert self.board() == turns, f"Played {turns}, but the board has {self.board()}."
        assert turns[-1][0] == secret

    def find(self, words, random, name="Game guess", after_each=lambda: None):
        """Win the Game. The board must hold just these guesses, with replies that all agree."""
        self.turns = turns = []
        while not self.select(".win"):
            if turns:
                after_each()
            words = naive.candidates(words, turns[-1:], "every")
            assert words, f"No word fits {turns}."
            guess = random.choice(words)
            self.think()
            self.act("guess", name_it=name, word=guess)
            board = self.board()
            turns.append((guess, board[-1][1]))
            assert board == turns, f"Played {turns}, but the board has {board}."
        assert turns[-1][1] == (len(turns[-1][0]), 0)
