"""A stand-in for the browser: it reads a panel's HTML and sends what a tap would send."""

import base64
import uuid

from bs4 import BeautifulSoup

from cowsbulls.storage.saved import KINDS
from cowsbulls.ui import App


def dataset(node):
    return {name[5:]: value for name, value in node.attrs.items() if name.startswith("data-")}


class Screen:
    def __init__(self, panel, today="2026-03-10", width=680, visit=None):
        self.panel, self.visit, self.sent, self.answer = panel, visit, [], None
        self.browser = {"today": today, "address": "http://localhost/", "width": str(width)}
        panel.send = self._receive

    def _receive(self, content, buffers=None):
        self.sent.append((content, buffers))
        if "done" in content:
            self.answer = content

    @property
    def page(self):
        self.panel._switchboard.jobs.wait()
        return BeautifulSoup(self.panel._html, "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text().split())

    @property
    def rows(self):
        return [[c.get_text().strip() for c in row("td")] for row in self.page.select("tr.turn")]

    @property
    def download(self):
        self.panel._switchboard.jobs.wait()
        message, (content,) = next(sent for sent in self.sent[::-1] if "download" in sent[0])
        return message["download"], content

    def message(self, action, **values):
        message = {"id": uuid.uuid4().hex, "action": action, "values": values}
        if self.visit:
            message["stored"] = {kind: self.visit.storage.get(kind) for kind in KINDS}
            message["draft"] = self.visit.draft
        return message | {"browser": self.browser}

    def deliver(self, message):
        self.panel._receive(None, message)
        assert self.answer["done"] == message["id"]
        return self.answer

    def act(self, action, **values):
        self.keep(self.deliver(self.message(action, **values)))

    def keep(self, answer):
        if self.visit:
            self.visit.storage |= answer["store"]
            self.visit.draft = answer["draft"]

    def button(self, label):
        """What a tap on the first button with this label would send."""
        for button in self.page.select("button[data-action]"):
            if label in " ".join(button.get("aria-label", button.get_text()).split()):
                return dataset(button)
        raise AssertionError(f"No button {label!r} in: {self.text}")

    def press(self, *labels):
        for label in labels:
            self.act(**self.button(label))

    def form(self, action, **typed):
        """What sending this form would send."""
        form = self.page.select_one(f"form[data-action={action}], form[data-change={action}]")
        assert form, f"No form {action!r} in: {self.text}"
        values = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
        values |= {menu["name"]: menu.find(selected=True)["value"] for menu in form("select")}
        typed = {name: str(value) for name, value in typed.items()}
        return dataset(form) | values | typed | {"action": action}

    def submit(self, action, **typed):
        values = self.form(action, **typed)
        if "change" in values and typed:  # such a form is sent as each control changes
            for name in typed:
                self.act(**values, changed=name)
        else:
            self.act(**values)

    def upload(self, action, name, content):
        assert self.page.select_one(f"[data-upload={action}]")
        file, text = uuid.uuid4().hex, base64.b64encode(content).decode()
        self.act("piece", file=file, start="0", content=text, last="yes")
        self.act(action, name=name, file=file)

    def reply(self, cows, bulls, own=None):
        if own:
            if not self.page.select_one("form[data-action=own]"):
                self.press("My own guess")
            self.submit("own", word=own)
        self.submit("reply", cows=cows, bulls=bulls)

    def play(self, *guesses):
        for guess in guesses:
            self.submit("guess", word=guess)

    def give_up(self):
        self.press("Give up", "Show me the")

    @property
    def asked(self):
        return self.page.select_one("[name=guess]")["value"]


class Visit:
    """The whole app in one tab. `storage` is the browser's, and outlives the visit.

    The tab hears nothing of other tabs until it acts, as if it were frozen.
    """

    def __init__(self, storage=None, words=None, link="", today="2026-03-10", width=680, app=None):
        self.storage = {} if storage is None else storage
        self.draft = {}
        self.app = app or App(words)
        self.visitor = self.app._switchboard.visitor
        self.header = Screen(self.app._header, today, width, self)
        self.screens = {n: Screen(tab, today, width, self) for n, tab in self.app._tabs.items()}
        self.header.act("tab", name="", by_address="yes")
        if link:
            self.open(link)

    def open(self, link):
        self.screens["game"].act("challenge", link=link)
        return self.tab("Game")

    def tab(self, name):
        self.header.press(name)
        return self.screens[name.lower()]

    @property
    def secret(self):
        return self.visitor.game.secret
