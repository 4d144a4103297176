"""Real page loads on a busy computer, on loopback: none may end on a dead page.

    python benchmarks/loads.py [--loads 200] [--together 10]

Each load is a new tab in Chromium, which must show the app and have a guess answered, while one
process a core spins. Exits with 1 on a dead page, a line on the server's console, or a return
visit that makes over 10 requests which the cache does not answer.
"""

import asyncio
import contextlib
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click
import psutil
from playwright.async_api import Error, async_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.serving import UNCACHED_REQUESTS, launch_chromium, serving

MOST_REQUESTS = 10
PATIENCE_MS = 180_000
# Ends with its parent, or after an hour.
SPIN = """
import os, time
parent, end = os.getppid(), time.monotonic() + 3600
while os.getppid() == parent and time.monotonic() < end:
    sum(range(100_000))
"""


@contextlib.contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", SPIN]) for _ in range(psutil.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


async def load(context, url):
    """The seconds to an answered guess, the page's own retries, and its uncached requests."""
    async with await context.new_page() as page:
        loads, began = [], time.perf_counter()
        page.on("domcontentloaded", lambda _: loads.append(None))
        page.set_default_timeout(PATIENCE_MS)
        try:
            await page.goto(url + "#game")
            await page.wait_for_selector("#cb-loading", state="detached")
            await page.keyboard.type("pats")
            await page.keyboard.press("Enter")
            await page.wait_for_selector("tr.turn:visible")
            seconds, requests = time.perf_counter() - began, await page.evaluate(UNCACHED_REQUESTS)
            await page.evaluate("localStorage.clear()")
        except Error:
            print(f"A dead page, which says: {(await page.inner_text('body'))[:200]!r}")
            return None
        return seconds, len(loads) - 1, requests


async def visitor(browser, url, turns):
    """One browser profile's loads: a first visit, then return visits, each to a fresh game."""
    async with await browser.new_context() as context:
        return [await load(context, url) for _ in turns]


async def crowd(url, loads, together):
    async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
        turns = iter(range(loads))
        return await asyncio.gather(*(visitor(browser, url, turns) for _ in range(together)))


@click.command(help=__doc__)
@click.option("--loads", type=click.IntRange(2, 400), default=200)
@click.option("--together", type=click.IntRange(1, 20), default=10)
def main(loads, together):
    with serving() as server, busy_cores():
        visitors = asyncio.run(crowd(server.url, loads, min(together, loads // 2)))
        faults = server.complaints
    alive = [result for results in visitors for result in results if result]
    print(f"Dead pages: {loads - len(alive)} of {loads}, at a load of {psutil.getloadavg()[0]:.0f}")
    if alive:
        seconds, retries, _ = zip(*alive, strict=True)
        print(f"Loads that the page retried: {sum(map(bool, retries))}")
        print(f"To an answer: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")
    again = [result[2] for results in visitors for result in results[1:] if result]
    requests = max(again, default=0)
    print(f"Uncached requests of a return visit: up to {requests} (at most {MOST_REQUESTS})")
    print("\n".join(faults) or "Nothing on the server's console.")
    sys.exit(1 if faults or len(alive) < loads or not 0 < requests <= MOST_REQUESTS else 0)


if __name__ == "__main__":
    main()
