"""The search beside its two peers, on one thread, compiling left out.

    python benchmarks/search.py --large LIST --small LIST --small LIST --wordle PATH --mmstrat PATH

`--wordle` is alex1770/wordle, changed to score four-letter words by counts and with its endgame
cut-off switched off. `--mmstrat` is fancidev's Mastermind solver. A peer that is not given is left
out. The rows with weights draw their words from the large list, and `--weighted-record` gives the
mean to reach for each seed in turn. Exits with 1 if a target is missed.
"""

import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from itertools import zip_longest
from pathlib import Path
from unittest.mock import patch

import click

from cowsbulls import WordList, load_words, search, tree_of, word_list
from cowsbulls.strategies.best import warm_up

FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
PARTS = ("anytime", "exact", "constraints", "proofs", "mastermind", "digits", "threads", "weights")
LIMIT = 7
OPENER_SAMPLE = 600
# Seeded samples of the built-in lists: the length, the repeats rule and how many words.
SAMPLES = ((4, "no", 900), (4, "no", 1100), (4, "every", 900), (5, "no", 900), (5, "no", 1500))


def children_time():
    # os.times counts in hundredths of a second, which is as long as the shortest run.
    if sys.platform == "win32":
        return 0
    import resource

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run_peer(*command):
    """Its output and its processor time. Where the system hides that, its wall time."""
    before, began = children_time(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output([str(part) for part in command], text=True, cwd=folder)
    return output, children_time() - before or time.perf_counter() - began


def wordle(program, path, *options, guesses=None):
    if program is None:
        return None
    output, seconds = run_peer(program, "-a", guesses or path, "-h", path, "-g", LIMIT, *options)
    return int(re.search(r"Best first guess score = (\d+)", output)[1]), seconds


def mmstrat(program, rules):
    if program is None:
        return None
    output, seconds = run_peer(program, "-r", rules, "-s", "optimal", "-S")
    return int(re.search(r"optimal\s+(\d+)", output)[1]), seconds


# A peer has no shipped tree to start from.
@patch("cowsbulls.treesearch.known.shipped_trees", lambda words: ())
def prove(words, max_guesses=None, **constraints):
    began = time.process_time()
    result = search(words, exact=True, max_guesses=max_guesses, jobs=1, **constraints)
    assert result.proved
    return result.total, time.process_time() - began


def fixed_opener(words, program):
    """On a sample large enough that the peer's time is not mostly set-up."""
    sample = WordList(random.Random(1).sample(words.secrets, OPENER_SAMPLE), words.rules)
    opener = sample.secrets[len(sample) // 2]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sample.txt")
        file.write_text("\n".join(sample.secrets) + "\n")
        peer = fastest(3, wordle, program, file, "-w", opener)
    ours = fastest(3, partial(prove, opener=opener), sample, LIMIT)
    return report(f"{len(sample)} words, opener {opener}", ours, peer, 10)


def constrained(path, wide, program):
    """The words of a larger list as guesses, without a fixed opener and with one."""
    words = load_words(path)
    opener, accepted = words.secrets[len(words) // 2], sorted({*words, *load_words(wide)})
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "accepted.txt")
        file.write_text("\n".join(accepted) + "\n")
        for name, ours, theirs in (
            ("wider guesses", {"accept": accepted}, ()),
            ("wider, opener", {"opener": opener, "accept": accepted}, ("-w", opener)),
        ):
            rounds = 20 if theirs else 1
            peer = fastest(rounds, partial(wordle, guesses=file), program, path, *theirs)
            own = fastest(rounds, partial(prove, **ours), words, LIMIT)
            yield report(f"{path.name}, {name}", own, peer, 1)


def fastest(rounds, run, *arguments):
    """For runs so short that one disturbance would decide the ratio."""
    results = [run(*arguments) for _ in range(rounds)]
    return results[0] and min(results, key=lambda result: result[1])


def improvements(words, goal, seconds):
    """Each total that the anytime search reaches, with the processor time that it took."""
    began, found, cancel = time.process_time(), {}, threading.Event()

    def note(now):
        if now.total:
            found.setdefault(now.total, time.process_time() - began)
            if now.total <= goal:
                cancel.set()

    search(words, max_guesses=LIMIT, seconds=seconds, jobs=1, progress=note, cancel=cancel)
    return found


def report(name, ours, peer=None, wanted=1, *, same_total=True):
    line = f"{name:34} {ours[0]:6} in {ours[1]:6.3f} s"
    if peer is None:
        print(f"     {line}", flush=True)
        return True
    ratio = peer[1] / ours[1]
    met = ratio >= wanted and (ours[0] == peer[0] or not same_total)
    print(
        f"{'ok  ' if met else 'MISS'} {line}; peer {peer[0]} in {peer[1]:.3f} s: "
        f"{ratio:.1f} times as fast (target {wanted})",
        flush=True,
    )
    return met


def anytime(path, program, record):
    peer = wordle(program, path, "-n", 20)
    goals = {total: ratio for total, ratio in ((peer and peer[0], 5), (record, 1)) if total}
    found = improvements(load_words(path), min(goals, default=0), peer[1] if peer else 30)
    for goal, wanted in (goals or {min(found): 1}).items():
        first = next((item for item in found.items() if item[0] <= goal), None)
        if first is None:
            print(f"MISS {path.name}: reached {min(found)}, not {goal}")
        name = f"{path.name}, to {goal}"
        yield first is not None and report(name, first, peer, wanted, same_total=False)


def zipf(words, size, seed):
    """A sample in which the word drawn in place i has the weight 1/i."""
    drawn = random.Random(seed).sample(words.secrets, size)
    return WordList(drawn, words.rules, weights={word: 1 / i for i, word in enumerate(drawn, 1)})


def weighted(words, seed, record):
    """A proof on 200 words within 10 s, and the default search on 500 beside `likely`."""
    began = time.process_time()
    result = search(zipf(words, 200, seed), exact=True, jobs=1)
    took = time.process_time() - began
    met = result.proved and took <= 10
    print(
        f"{'ok  ' if met else 'MISS'} 200 with weights, seed {seed}: "
        f"{result.weighted_mean:.4f} proved in {took:.3f} s (target 10 s)",
        flush=True,
    )
    yield met

    sample, found = zipf(words, 500, seed), {}
    likely, began = tree_of("likely", sample).weighted_mean, time.process_time()

    def note(now):
        if now.weighted_mean:
            found.setdefault(round(now.weighted_mean, 4), time.process_time() - began)

    result = search(sample, jobs=1, progress=note)
    mean = round(result.weighted_mean, 4)  # as records are given
    met = result.weighted_mean <= likely and mean <= (record or mean)
    print(
        f"{'ok  ' if met else 'MISS'} 500 with weights, seed {seed}: {mean:.4f} after "
        f"{found[mean]:.2f} s{', proved' * result.proved}; likely {likely:.4f}"
        + (f", record {record:.4f}" if record else ""),
        flush=True,
    )
    yield met


def threads(name, words, rounds, **mode):
    """Wall times, so it needs two idle cores. The fastest round of each is the least disturbed."""
    times = [[search(words, jobs=jobs, **mode).seconds for jobs in (1, 2)] for _ in range(rounds)]
    one, two = map(min, zip(*times, strict=True))
    met = one / two >= 1.7
    print(
        f"{'ok  ' if met else 'MISS'} {name}: {one:.2f} s on one thread, {two:.2f} s on two: "
        f"{one / two:.2f} times as fast (target 1.7)",
        flush=True,
    )
    return met


@click.command(help=__doc__)
@click.option("--large", type=FILE, help="A list of four-letter words for the anytime search.")
@click.option("--record", type=int, help="The least total known for it within 7 guesses.")
@click.option("--weighted-record", type=float, multiple=True, help="For seeds 1, 2 and 3.")
@click.option("--small", type=FILE, multiple=True, help="A list for the exact search.")
@click.option("--wordle", "wordle_path", type=FILE)
@click.option("--mmstrat", "mmstrat_path", type=FILE)
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--rounds", default=5, help="For the threads.")
def main(large, record, weighted_record, small, wordle_path, mmstrat_path, only, rounds):
    warm_up()
    parts, met = only or PARTS, []
    if "anytime" in parts and large:
        met += anytime(large, wordle_path, record)
    if "exact" in parts:
        for path in small:
            ours = prove(load_words(path), LIMIT)
            met.append(report(f"{path.name}, exact", ours, wordle(wordle_path, path), 2))
    if "constraints" in parts:
        met.append(fixed_opener(word_list(), wordle_path))
        met += constrained(small[0], large, wordle_path) if large and small else []
    if "proofs" in parts:
        for length, repeats, size in SAMPLES:
            words = word_list(length=length, repeats=repeats)
            sample = WordList(random.Random(1).sample(words.secrets, size), words.rules)
            report(f"{size} of length {length}, repeats {repeats}", prove(sample))
    if "mastermind" in parts:
        codes, peer = word_list("mastermind"), fastest(20, mmstrat, mmstrat_path, "mm")
        met.append(report("Mastermind, exact", fastest(20, prove, codes), peer, 1))
        # The peer finds no tree under its own limit on guesses, so its time without one stands in.
        ours = fastest(20, prove, codes, 5)
        met.append(report("Mastermind within 5", ours, peer, 1, same_total=False))
    if "digits" in parts:
        ours = prove(word_list("digits"))
        met.append(report("Digits, exact", ours, mmstrat(mmstrat_path, "bc"), 2))
    if "threads" in parts:
        words = load_words(large) if large else word_list()
        half = WordList(words.secrets[::2], words.rules)
        met.append(threads("width 30", words, rounds, width=30, max_guesses=LIMIT))
        met.append(threads("half of the list, exact", half, rounds, exact=True))
    if "weights" in parts:
        for seed, goal in zip_longest((1, 2, 3), weighted_record[:3]):
            met += weighted(load_words(large) if large else word_list(), seed, goal)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
