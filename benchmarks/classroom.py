"""A class at one server, on loopback: every visitor plays a game to the end.

    python benchmarks/classroom.py [--visitors 100] [--seconds 120] [--think 2] [--alone 10]
                                   [--no-room]

Half hold a word for the Solver and half play the Game; every third then opens the Data tab.
All stay until the last has finished. Before that, some take the same lessons alone, one after
another. Exits with 1 on an error, a board that is not the visitor's own, a kernel left behind, or
a 95th percentile of a move over 3 times that of a lone visitor.

Then as many visitors join one room, whose maker watches. It also exits with 1 if a result is
missing or wrong, or their 95th percentile is over 1.5 times that of the class without a room.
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
MOST_SLOWDOWN_IN_A_ROOM = 1.5
FEWEST_MOVES = 40  # among fewer, the 95th percentile is just the slowest move or two


def visit(url, number, secret, delay, think, present, code="", settle=0):
    """One visitor's lesson. Gives the visitor, still connected, and their wait to get in."""
    dice = random.Random(number)
    time.sleep(delay)
    arrived = time.perf_counter()
    pupil = present.enter_context(Pupil(url, lambda: time.sleep(think * dice.uniform(0.5, 1.5))))
    pupil.enter()
    waited = time.perf_counter() - arrived
    time.sleep(settle)  # a lone visitor is not timed while the next kernel warms
    if code:
        pupil.join(code, f"Pupil {number}")
        pupil.find(word_list().secrets, dice)
    elif number % 2:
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
        with contextlib.ExitStack() as present:
            pupil, _ = visit(server.url, number, secret, 0, think, present, settle=6)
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


def lesson(server, arrivals, think, faults, code=""):
    """Everyone comes, plays and leaves. Gives those who finished, and their moves' seconds."""
    with contextlib.ExitStack() as present, ThreadPoolExecutor(len(arrivals)) as pool:
        visits = [
            pool.submit(visit, server.url, number, secret, delay, think, present, code)
            for number, (secret, delay) in enumerate(arrivals)
        ]
        if wait(visits, timeout=arrivals[-1][1] + 20 * think + 300).not_done:
            server.stop()
        faults += [repr(each.exception()) for each in visits if each.exception()]
        done = [each.result() for each in visits if not each.exception()]
        print(f"Games finished: {len(done)} of {len(arrivals)}")
        moves = [move.seconds for pupil, _ in done for move in pupil.moves]
        if done and (kernels := server.kernels()):
            print(f"Arrival to a running app: {spread([waited for _, waited in done])}")
            print(f"Move latency over {len(moves)} moves: {spread(moves)}")
            report_memory(server, kernels)
        if len({pupil.kernel_id for pupil, _ in done}) < len(done):
            faults.append("Two visitors shared a kernel.")
    return [pupil for pupil, _ in done], moves


def lesson_in_a_room(server, arrivals, think, faults):
    """The same class in one room. Gives the seconds of their moves."""
    with Pupil(server.url) as maker, ThreadPoolExecutor(1) as pool:
        code = maker.enter().make_room(arrivals[0][0])
        taught = pool.submit(lesson, server, arrivals, think, faults, code)
        while wait([taught], timeout=1).not_done:
            maker.send(maker.panel, {"action": "ping"})  # takes in what the view was sent meanwhile
        pupils, moves = taught.result()
        maker.act("reveal_room", code=code)
        rows = [[cell.text for cell in row("th") + row("td")] for row in maker.select("tr.row")]
    results = {name: (result, played.lower().split()) for name, result, _, _, played in rows}
    right = sum(
        results.get(pupil.name) == ("found", [guess for guess, _ in pupil.turns])
        for pupil in pupils
    )
    print(f"Results in the maker's table: {len(rows)}, of which {right} are right")
    if not len(rows) == right == len(arrivals):
        faults.append("A result was missing or wrong.")
    return moves


def compare(moves, others, name, most, faults):
    if min(len(moves), len(others)) >= FEWEST_MOVES:
        slowdown = high(moves) / high(others)
        print(f"95th percentile: {slowdown:.2f} times that {name} (at most {most})")
        if slowdown > most:
            faults.append(f"Moves were too slow, against those {name}.")


def wait_for_all_to_leave(server):
    with contextlib.suppress(TimeoutError):
        wait_until(lambda: len(server.kernels()) <= 1, "the kernels to go", 30)
    return server.kernels()


@click.command(help=__doc__)
@click.option("--visitors", type=click.IntRange(1, 100), default=100)
@click.option("--seconds", type=click.FloatRange(0, 600), default=120, help="To arrive in.")
@click.option("--think", type=click.FloatRange(0, 30), default=2, help="Seconds before a move.")
@click.option("--alone", type=click.IntRange(0, 30), default=10, help="Lone visitors to time.")
@click.option("--room/--no-room", default=True, help="Whether to take the lesson in a room too.")
def main(visitors, seconds, think, alone, room):
    # The visitors are threads here, and one reading its board must not stop another's clock.
    sys.setswitchinterval(0.0001)
    dice = random.Random(0)
    secrets = dice.sample(word_list().secrets, visitors)
    arrivals = list(zip(secrets, sorted(dice.uniform(0, seconds) for _ in secrets), strict=True))
    faults = []
    print(f"Load before: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    with serving("--max-kernels", str(visitors + 2)) as server:
        if lone := moves_alone(server, secrets[:alone], think):
            print(f"Alone, over {len(lone)} moves: {spread(lone)}")
        print("\nWithout a room")
        _, moves = lesson(server, arrivals, think, faults)
        compare(moves, lone, "of a lone visitor", MOST_SLOWDOWN, faults)
        if room:
            wait_for_all_to_leave(server)
            print("\nIn one room")
            together = lesson_in_a_room(server, arrivals, think, faults)
            compare(together, moves, "without a room", MOST_SLOWDOWN_IN_A_ROOM, faults)

        kernels = server.kernels()
        left = wait_for_all_to_leave(server)
        print(f"\nKernels once everyone has left: {len(left)} (one may be the warm spare)")
        server.process.terminate()
        server.process.wait(30)
        if len(left) > 1 or any(map(is_running, kernels + left)):
            faults.append("A kernel was left behind.")
        faults += server.complaints
    print("\n".join(faults) or "No error, and every board was its visitor's own.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
