"""A person at the app, for the browser tests: they see only the page."""

import math

from playwright.sync_api import Error, expect

from cowsbulls import word_list
from tests import naive
from tests.serving import wait_until

expect.set_options(timeout=45_000)

READY = "addEventListener('cb:ready', () => (window.cbReady = true))"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def _box_in_view(locator):
    """None if a redraw took the control away meanwhile. Unlike a click, these do not try again."""
    try:
        locator.scroll_into_view_if_needed()
    except Error as error:
        if "not attached" in error.message:
            return None
        raise
    return locator.bounding_box()


class Player:
    def __init__(self, browser, url, context=None, **options):
        self.context = context or browser.new_context(**options)
        self.context.set_default_timeout(45_000)
        self.touch = options.get("has_touch", False)
        self.point, self.on_key = None, False
        self.page = self.context.new_page()
        self.errors, self.requests, self.frames = [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", self._overhear)
        self.page.add_init_script(READY)
        self.page.goto(url)

    def _overhear(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def ready(self):
        self.page.wait_for_function("window.cbReady")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def panel(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def another_tab(self, url=None):
        return Player(None, url or self.page.url, self.context)

    def press(self, locator):
        """A person reads before they tap again where a new control has appeared."""
        box = wait_until(lambda: _box_in_view(locator), "a control that stays in the page")
        point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        is_key = "key" in self._classes(locator)
        if self.point and math.dist(point, self.point) < 40 and not (is_key and self.on_key):
            self.page.wait_for_timeout(600)
        self.point, self.on_key = point, is_key
        locator.tap() if self.touch else locator.click()

    def _classes(self, locator):
        return (locator.get_attribute("class") or "").split()

    def button(self, name):
        self.press(self.page.locator(".cb").get_by_role("button", name=name).first)

    def tab(self, name):
        if name == "Settings":
            self.button(name)
        else:
            self.press(self.page.get_by_role("tab", name=name, exact=True))
        expect(self.panel(name)).to_be_visible()
        return self.panel(name)

    def board(self, name):
        """The turns on a panel's board, as (guess, (cows, bulls))."""
        rows = self.panel(name).locator("tr.turn")
        cells = rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent))")
        return [(row[0].strip().lower(), (int(row[1]), int(row[2]))) for row in cells]

    def expect_turns(self, name, count):
        expect(self.panel(name).locator("tr.turn")).to_have_count(count)

    def asked(self):
        """The Solver's guess."""
        word = self.panel("Solver").locator(".cb-ask .cb-word")
        return word.get_attribute("aria-label").lower()

    def choose_strategy(self, name):
        """Return once the kernel has it, since the guess on show is the old one until then."""
        menu = self.panel("Solver").get_by_label("Strategy")
        menu.select_option(name)
        expect(menu.locator("option[selected]")).to_have_attribute("value", name)

    def reply(self, cows, bulls):
        solver, turns = self.panel("Solver"), len(self.board("Solver"))
        self.press(solver.locator(f"[name=cows][value='{cows}']"))
        self.press(solver.locator(f"[name=bulls][value='{bulls}']"))
        self.button("Confirm")
        self.expect_turns("Solver", turns + 1)

    def hold(self, secret, reply=None):
        """Answer the Solver honestly until it wins or nothing fits."""
        solver = self.panel("Solver")
        while True:
            expect(solver.locator(".cb-ask, h2")).to_be_visible()
            if solver.locator("h2").count():
                return
            (reply or self.reply)(*naive.score(self.asked(), secret, "every"))

    def enter(self, word):
        expect(self.page.get_by_label("Type a guess")).to_be_attached()
        if self.touch:
            names = [*word.upper(), "Enter"]
            first, *rest = [self.page.get_by_role("button", name=n, exact=True) for n in names]
            self.press(first)  # the keys may have just appeared under the finger
            for key in rest:
                key.tap()
        else:
            self.page.keyboard.type(word + "\n")

    def guess(self, word):
        turns = len(self.board("Game"))
        self.enter(word)
        self.expect_turns("Game", turns + 1)

    def find_the_word(self, words=None):
        """Play the Game to the win, and return the word."""
        words = words or word_list().familiar
        while not (turns := self.board("Game")) or turns[-1][1] != (len(words[0]), 0):
            left = naive.candidates(words, turns, "every")
            self.guess(left[len(left) // 2])
        expect(self.panel("Game")).to_contain_text(f"You got it in {len(turns)}!")
        return turns[-1][0]
