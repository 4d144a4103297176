"""A stand-in for the browser: it reads a panel's HTML and sends what a tap would send."""

from bs4 import BeautifulSoup

from cowsbulls.ui import App


class Screen:
    def __init__(self, panel, today="2026-03-10"):
        self.panel, self.sent = panel, []
        self.browser = {"today": today, "address": "http://localhost/", "width": "644"}
        panel.send = lambda content, buffers=None: self.sent.append((content, buffers))

    @property
    def page(self):
        self.panel._visitor.later.wait()
        return BeautifulSoup(self.panel._html, "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text().split())

    @property
    def rows(self):
        return [[c.get_text().strip() for c in row("td")] for row in self.page.select("tr.turn")]

    @property
    def download(self):
        message, (content,) = self.sent[-1]
        return message["download"], content

    def act(self, action, buffers=(), **values):
        message = {"action": action, "values": values, "browser": self.browser}
        self.panel._receive(None, message, buffers)

    def press(self, label):
        for button in self.page.select("button[data-action]"):
            if label in " ".join(button.get("aria-label", button.get_text()).split()):
                data = {k[5:]: v for k, v in button.attrs.items() if k.startswith("data-")}
                return self.act(**data)
        raise AssertionError(f"No button {label!r} in: {self.text}")

    def submit(self, action, **typed):
        form = self.page.select_one(f"form[data-action={action}], form[data-change={action}]")
        assert form, f"No form {action!r} in: {self.text}"
        values = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
        values |= {menu["name"]: menu.find(selected=True)["value"] for menu in form("select")}
        self.act(action, **values | {name: str(value) for name, value in typed.items()})

    def upload(self, action, name, content):
        assert self.page.select_one(f"[data-upload={action}]")
        for start in range(0, len(content) or 1, 1000):
            self.act("piece", [content[start : start + 1000]], start=str(start))
        self.act(action, name=name)

    def reply(self, cows, bulls, own=None):
        if own:
            if not self.page.select_one("form[data-action=own]"):
                self.press("My own guess")
            self.submit("own", word=own)
        self.submit("reply", cows=cows, bulls=bulls)

    @property
    def asked(self):
        return self.page.select_one("[name=guess]")["value"]


class Visit:
    """The whole app in one tab. `storage` is the browser's, and outlives the visit."""

    def __init__(self, storage=None, words=None, link="", today="2026-03-10"):
        self.storage = {} if storage is None else storage
        self.app = App(words)
        self.header = Screen(self.app._header, today)
        self.header.panel.send = self._receive
        self.screens = {name: Screen(tab, today) for name, tab in self.app._header.tabs.items()}
        self.header.act("hello", stored=dict(self.storage), link=link)

    def _receive(self, content, buffers=None):
        self.header.sent.append((content, buffers))
        if "store" in content:
            self.storage.update([content["store"]])

    def tab(self, name):
        self.header.press(name)
        return self.screens[name.lower()]

    @property
    def secret(self):
        return self.app._header._visitor.game.secret
