"""A class at one server, on loopback: every visitor plays a game to the end.

    python benchmarks/classroom.py [--visitors 100] [--seconds 120] [--think 2] [--alone 10]

Half hold a word for the Solver and half play the Game; every third then opens the Data tab.
All stay until the last has finished. Before that, some take the same lessons alone, one after
another. Exits with 1 on an error, a board that is not the visitor's own, a kernel left behind, or
a 95th percentile of a move over 3 times that of a lone visitor.
"""

import contextlib
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import click
import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from cowsbulls import word_list
from tests.server.pupil import Pupil
from tests.serving import is_running, serving, wait_until

MOST_SLOWDOWN = 3


def visit(url, number, secret, delay, think, room, settle=0):
    """One visitor's lesson. Gives the visitor, still connected, and their wait to get in."""
    dice = random.Random(number)
    time.sleep(delay)
    arrived = time.perf_counter()
    pupil = room.enter_context(Pupil(url, lambda: time.sleep(think * dice.uniform(0.5, 1.5))))
    pupil.enter()
    waited = time.perf_counter() - arrived
    time.sleep(settle)  # a lone visitor is not timed while the next kernel warms
    if number % 2:
        pupil.act("tab", name="game")
        pupil.find(word_list().secrets, dice)
    else:
        pupil.hold(secret)
    if number % 3 == 2:
        pupil.act("tab", name="data")
    return pupil, waited


def moves_alone(server, secrets, think):
    seconds = []
    for number, secret in enumerate(secrets):
        with contextlib.ExitStack() as room:
            pupil, _ = visit(server.url, number, secret, 0, think, room, settle=6)
            seconds += [move.seconds for move in pupil.moves]
    return seconds


def high(seconds):
    return sorted(seconds)[(95 * len(seconds) - 1) // 100]


def spread(seconds):
    middle = statistics.median(seconds)
    figures = {"median": middle, "95th percentile": high(seconds), "most": max(seconds)}
    return ", ".join(f"{name} {1000 * value:,.0f} ms" for name, value in figures.items())


def report_memory(server, kernels):
    private = sorted(kernel.memory_full_info().uss / 1e6 for kernel in kernels)
    own = psutil.Process(server.process.pid).memory_full_info().uss / 1e6
    print(
        f"Private memory: {own + sum(private):,.0f} MB in all; the server {own:.0f} MB; "
        f"{len(private)} kernels, median {statistics.median(private):.0f} MB, "
        f"most {private[-1]:.0f} MB"
    )


@click.command(help=__doc__)
@click.option("--visitors", type=click.IntRange(1, 100), default=100)
@click.option("--seconds", type=click.FloatRange(0, 600), default=120, help="To arrive in.")
@click.option("--think", type=click.FloatRange(0, 30), default=2, help="Seconds before a move.")
@click.option("--alone", type=click.IntRange(0, 30), default=10, help="Lone visitors to time.")
def main(visitors, seconds, think, alone):
    # The visitors are threads here, and one reading its board must not stop another's clock.
    sys.setswitchinterval(0.0001)
    dice = random.Random(0)
    secrets = dice.sample(word_list().secrets, visitors)
    delays = sorted(dice.uniform(0, seconds) for _ in secrets)
    print(f"Load before: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    with serving("--max-kernels", str(visitors + 1)) as server:
        lone = moves_alone(server, secrets[:alone], think)
        with contextlib.ExitStack() as room, ThreadPoolExecutor(visitors) as pool:
            lessons = [
                pool.submit(visit, server.url, number, secret, delay, think, room)
                for number, (secret, delay) in enumerate(zip(secrets, delays, strict=True))
            ]
            if wait(lessons, timeout=seconds + 20 * think + 300).not_done:
                server.stop()
            faults = [repr(lesson.exception()) for lesson in lessons if lesson.exception()]
            done = [lesson.result() for lesson in lessons if not lesson.exception()]
            print(f"Games finished: {len(done)} of {visitors}")
            kernels = server.kernels()
            if done and kernels:
                moves = [move.seconds for pupil, _ in done for move in pupil.moves]
                print(f"Arrival to a running app: {spread([waited for _, waited in done])}")
                print(f"Move latency over {len(moves)} moves: {spread(moves)}")
                if lone:
                    print(f"Alone, over {len(lone)} moves: {spread(lone)}")
                    slowdown = high(moves) / high(lone)
                    print(f"95th percentile: {slowdown:.1f} times (at most {MOST_SLOWDOWN})")
                    if slowdown > MOST_SLOWDOWN:
                        faults.append("Moves were too slow.")
                report_memory(server, kernels)
            if len({pupil.kernel_id for pupil, _ in done}) < len(done):
                faults.append("Two visitors shared a kernel.")

        with contextlib.suppress(TimeoutError):
            wait_until(lambda: len(server.kernels()) <= 1, "the kernels to go", 30)
        left = server.kernels()
        print(f"Kernels once everyone has left: {len(left)} (one may be the warm spare)")
        server.process.terminate()
        server.process.wait(30)
        if len(left) > 1 or any(map(is_running, kernels + left)):
            faults.append("A kernel was left behind.")
        faults += server.complaints
    print("\n".join(faults) or "No error, and every board was its visitor's own.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
