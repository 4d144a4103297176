"""What a visitor waits for and costs, on the default list, each beside its target.

    python benchmarks/app.py [--rounds 7] [--only cold|page|moves|memory]

Exits with 1 if a target is missed. `page` and `memory` need Chromium.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import click
import psutil
from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from cowsbulls import word_list
from cowsbulls.strategies.registry import STRATEGIES
from tests.browser.player import Player
from tests.server.pupil import Pupil
from tests.serving import launch_chromium, serving, serving_with_voila, wait_until, write_notebook

COLD_MOVE = """
import time
from cowsbulls import start, word_list
from cowsbulls.strategies.greedy import advanced
words = word_list()
began = time.thread_time()
print(advanced(start(words)), time.thread_time() - began)
"""

WARM_UP = "from cowsbulls.strategies.best import warm_up; warm_up()"

PLAYABLE = "body:not(:has(#cb-loading)) .cb-ask"

ONE_BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="Press")
button
"""

# The page's own clock starts at its request, and Playwright's polling adds nothing to it.
TIME_OF = """
window.appeared = new Promise((resolve) => {
  const look = () => document.querySelector(%r) && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
});
"""


def verdict(text, met):
    print(f"{'ok  ' if met else 'MISS'} {text}")
    return met


def plain_advanced(words):
    def score(guess, secret):
        cows = bulls = 0
        for place, letter in enumerate(guess):
            if letter == secret[place]:
                cows += 1
            elif letter in secret:
                bulls += 1
        return cows, bulls

    def left(guess):
        return sum(size * size for size in Counter(score(guess, s) for s in words).values())

    return min(words, key=left)


def cold(rounds):
    """Both sides by the processor's time, starting from a list that is already read."""
    ours, plain = [], []
    for _ in range(rounds):
        guess, seconds = subprocess.check_output(
            [sys.executable, "-c", COLD_MOVE], text=True
        ).split()
        ours.append(float(seconds))
        began = time.thread_time()
        assert plain_advanced(word_list().secrets) == guess
        plain.append(time.thread_time() - began)
    fast, slow = statistics.median(ours), statistics.median(plain)
    return verdict(
        f"Advanced's first move in a new process: {1000 * fast:.1f} ms against {slow:.2f} s for "
        f"a plain loop, {slow / fast:.0f} times faster (at least 150)",
        slow / fast >= 150,
    )


def settle(*servers):
    """Wait until each server has a warm kernel and none is working."""

    def used():
        try:
            return [[k.cpu_times().user for k in server.kernels()] for server in servers]
        except psutil.NoSuchProcess:
            return None

    def quiet():
        before = used()
        time.sleep(2.5)  # longer than either server waits before it warms a kernel
        after = used()
        return before and after and all(after) and abs(total(after) - total(before)) < 0.1

    def total(times):
        return sum(map(sum, times))

    wait_until(quiet, "the warm kernels", 180)


def seconds_to(browser, url, selector):
    with browser.new_context() as context:
        context.add_init_script(TIME_OF % selector)
        tab = context.new_page()
        # Voila's own page asks a CDN for fonts; refusing at once favours it.
        devtools = context.new_cdp_session(tab)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        tab.goto(url, wait_until="commit")
        tab.wait_for_selector(selector, timeout=60_000)
        return tab.evaluate("appeared")


def page(rounds):
    preheat = ("--preheat_kernel=True", "--pool_size=1", "--VoilaKernelManager.fill_delay=2")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        button = write_notebook(Path(folder, "button.ipynb"), ONE_BUTTON)
        with serving() as app, serving_with_voila(button, *preheat) as peer:
            browser, ours, theirs = launch_chromium(playwright), [], []
            for _ in range(rounds):
                settle(app, peer)
                ours.append(seconds_to(browser, app.url, PLAYABLE))
                settle(app, peer)
                theirs.append(seconds_to(browser, peer.url, "button.jupyter-button"))
    mine, other = statistics.median(ours), statistics.median(theirs)
    return verdict(
        f"Page request to first playable move: {mine:.2f} s against {other:.2f} s for one "
        f"button, {mine / other:.2f} times (at most 1.25)",
        mine / other <= 1.25,
    )


def moves(rounds):
    def hints():
        for _ in range(3):
            pupil.act("hint", name_it="Game hint")

    def glance_at_data():
        pupil.send(pupil.header, {"action": "tab", "values": {"name": "data"}})
        time.sleep(dice.uniform(0, 0.5))
        pupil.act("tab", name="solver")

    dice, words = random.Random(0), word_list().secrets
    with serving() as server, Pupil(server.url) as pupil:
        pupil.enter()
        settle(server)
        for strategy in ("best", *(name for name in STRATEGIES if name != "best")):
            pupil.act("strategy", name_it="Solver strategy", strategy=strategy)
            for secret in dice.sample(words, rounds):
                pupil.hold(secret, f"Solver reply, {strategy}")
                pupil.act("undo", name_it="Solver undo")
                pupil.act("new", name_it="Solver new game")
        pupil.act("tab", name="game")
        for mode in ("random", "evil") * rounds:
            pupil.act("new", name_it="Game new game", mode=mode)
            pupil.find(words, dice, f"Game guess, {mode}", hints)
        pupil.act("tab", name="solver")
        pupil.act("strategy", strategy="best")
        pupil.think = glance_at_data
        for secret in dice.sample(words, rounds):
            pupil.hold(secret, "Solver reply while charts are drawn")
            pupil.act("new")
    by_name = defaultdict(list)
    for move in pupil.moves:
        by_name[move.name].append(1000 * move.kernel_seconds)
    for name, times in by_name.items():
        print(f"       {name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    slowest = max(map(max, by_name.values()))
    return verdict(
        f"Kernel time of the slowest of {len(pupil.moves)} moves: {slowest:.0f} ms (at most 100)",
        slowest <= 100,
    )


def memory(_):
    def private():
        return kernel.memory_full_info().uss / 1e6

    def tour(player):
        player.hold("word")
        steps = {"the Solver": private()}
        for name in ("Game", "Data", "Compare", "Settings"):
            panel = player.tab(name)
            if name == "Game":
                player.find_the_word()
            if name == "Data":
                expect(panel.locator(".cb-chart img").first).to_be_visible()
            expect(panel.locator(".cb-wait")).to_have_count(0)
            steps[name] = private()
        return steps

    def work_hard(player):
        player.tab("Compare")
        player.button("Run")
        expect(player.panel("Compare").locator(".cb-chart img")).to_be_visible()
        compared = private()
        player.tab("Game")
        player.button("Review")
        expect(player.panel("Game").locator(".cb-chart img")).to_be_visible()
        return f"{compared:.0f} MB after a comparison, {private():.0f} MB after a review too"

    # Compiling takes memory of its own. Elsewhere, so that this process shares no page of numba.
    subprocess.run([sys.executable, "-c", WARM_UP], check=True)
    with serving() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        (kernel,) = wait_until(server.kernels, "the warm kernel")
        with Player(browser, server.url) as first, Player(browser, server.url) as second:
            # The second only connects, so the first shares no page of pandas or matplotlib.
            second.asked()
            steps = tour(first)
            more = work_hard(first)
    print("       After " + ", ".join(f"{name} {size:.0f} MB" for name, size in steps.items()))
    print(f"       Beyond the target: {more}")
    most = max(steps.values())
    return verdict(
        f"Private memory after every tab, with a second visitor: {most:.0f} MB (at most 150)",
        most <= 150,
    )


PARTS = {part.__name__: part for part in (cold, page, moves, memory)}


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(min=1), default=7)
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True)
def main(rounds, only):
    print(f"Load before: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    met = [PARTS[name](rounds) for name in only or PARTS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
