"""`compare` beside a plain NumPy version, how its cost grows, and the two long tables.

    python benchmarks/compare.py [--words FILE] [--rounds N] [--no-scale] [--no-tables]

Times are CPU seconds, the least of some alternating rounds, reply table included. The tables
run once, by the clock, and their targets are for two cores. Exits 1 if a target is missed.
"""

import argparse
import multiprocessing
import random
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil

import cowsbulls as cb
from cowsbulls.analysis.compare import compare

SEVEN = ["simple", "first-clash", "advanced", "minimax", "most-parts", "expected-size", "entropy"]


def baseline_table(secrets):
    """Reply codes `[guess, secret]` for words with no repeated letter."""
    letters = np.unique([list(word) for word in secrets], return_inverse=True)[1]
    letters = letters.reshape(len(secrets), -1).astype(np.uint8)
    count, length = letters.shape
    has = np.zeros((letters.max() + 1, count), np.uint8)
    has[letters.T, np.arange(count)] = 1
    table = np.zeros((count, count), np.uint8)
    for column in np.ascontiguousarray(letters.T):
        table += (column[:, None] == column) * np.uint8(length)
        table += has[column]
    return table, length * length + length + 1


def baseline(names, secrets):
    """Each strategy's total, with one `bincount` a position and none for one or two words."""
    table, codes = baseline_table(secrets)
    n = np.arange(len(table) + 1)
    n_log_n = n * np.log2(np.maximum(n, 1))
    metrics = {
        "advanced": lambda sizes: (sizes * sizes).sum(axis=1),
        "expected-size": lambda sizes: (sizes * sizes).sum(axis=1),
        "minimax": lambda sizes: sizes.max(axis=1),
        "most-parts": lambda sizes: -np.count_nonzero(sizes, axis=1),
        "entropy": lambda sizes: n_log_n[sizes].sum(axis=1),
    }
    offsets = n[:-1] * codes

    def choose(name, left):
        if name == "simple":
            return left[0]
        if name == "first-clash":
            top = table[np.ix_(left[:codes], left)]
            clash = np.tril(top.T[:, :, None] == top.T[:, None, :], -1).any(axis=2)
            return left[np.where(clash.any(axis=1), clash.argmax(axis=1), codes).argmax()]
        # Without repeats the table is symmetric, so the candidates' rows serve as columns.
        replies = table[np.ix_(left, left)] if name == "advanced" else table[left]
        pool = replies.shape[1]
        sizes = np.bincount((replies + offsets[:pool]).ravel(), minlength=pool * codes)
        sizes = sizes.reshape(pool, codes)
        scores = metrics[name](sizes)
        tied = np.flatnonzero(scores <= scores.min() + 1e-9)
        pick = tied[sizes[tied, -1].argmax()]
        return left[pick] if name == "advanced" else pick

    def total(name, left):
        if len(left) <= 2:
            return 2 * len(left) - 1
        replies = table[choose(name, left), left]
        parts = (left[replies == code] for code in set(replies.tolist()) - {codes - 1})
        return len(left) + sum(total(name, part) for part in parts)

    return [total(name, n[:-1]) for name in names]


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def ours(names, words):
    """The seconds and the totals, on a copy of the list that has no table yet."""
    fresh = cb.WordList(words.secrets, words.rules)
    seconds, results = timed(lambda: compare(names, fresh, progress=lambda *_: None))
    return seconds, [row.total for row in results.scores]


def race(title, names, words, rounds, target):
    mine, theirs = [], []
    for _ in range(rounds):
        mine.append(ours(names, words))
        theirs.append(timed(baseline, names, words.secrets))
    (fast, totals), (slow, expected) = min(mine), min(theirs)
    if totals != expected:
        sys.exit(f"The totals differ: ours {totals}, the baseline's {expected}")
    print(
        f"{title}, {len(words):,} secrets: ours {fast:.3f} s, baseline {slow:.3f} s, "
        f"{slow / fast:.1f} times as fast (target: {target})"
    )
    return slow / fast >= target


def scale(names, rounds):
    """The seconds on a tenth of the wide six-letter list and on all, and the peak memory."""
    six = cb.word_list(length=6, repeats="every")
    wide = cb.WordList(six.accepted, six.rules)
    tenth = cb.WordList(random.Random(0).sample(wide.secrets, len(wide) // 10), six.rules)
    peak = 0

    def watch():
        nonlocal peak
        process = psutil.Process()
        while True:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)

    small = min(ours(names, tenth)[0] for _ in range(rounds))
    threading.Thread(target=watch, daemon=True).start()
    return len(wide), small, ours(names, wide)[0], peak


def grows_gently(title, names, rounds):
    # A new process, so that the peak is this run's alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        size, small, large, peak = pool.submit(scale, names, rounds).result()
    print(
        f"{title}, {size:,} six-letter words: {large:.1f} s, a tenth {small:.3f} s, "
        f"{large / small:.0f} times the time (at most 150), {peak / 1e6:,.0f} MB (under 2,000)"
    )
    return large / small <= 150 and peak < 2e9


def clocked(function, *arguments):
    started = time.perf_counter()
    cpu, result = timed(function, *arguments)
    return time.perf_counter() - started, cpu, result


def openers(strategy, words):
    """The table, beside a plain loop over every hundredth opener."""
    seconds, cpu, table = clocked(cb.opener_table, words, strategy)
    some = words.secrets[::100]

    def loop():
        if strategy == "best":
            return [cb.search(words, opener=word, width=4).total for word in some]
        return ours([cb.with_opener(word, strategy) for word in some], words)[1]

    looped, _, totals = clocked(loop)
    found = table.set_index("opener")["total"][list(some)]
    if not (found <= totals if strategy == "best" else found == totals).all():
        sys.exit(f"The totals differ: the table's {found.tolist()}, the loop's {totals}")
    print(
        f"Every opener under {strategy}: {seconds:.0f} s (at most 90; {cpu:.0f} s of CPU), "
        f"{looped * len(words) / len(some) / seconds:.1f} times as fast as a loop. "
        f"{table['opener'][0].upper()} leads with {table['total'][0]:,}"
    )
    return seconds <= 90


def regret(words):
    seconds, cpu, table = clocked(cb.regret_table, "advanced", words)
    print(
        f"Regret of advanced: {seconds:.1f} s (at most 10; {cpu:.1f} s of CPU), "
        f"{table['cost'].sum():,} in {len(table):,} rows, {(~table['proved']).sum()} not proved"
    )
    return seconds <= 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", help="a four-letter list, in place of the default one")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-scale", action="store_true", help="leave out the large list")
    parser.add_argument("--no-tables", action="store_true", help="leave out openers and regret")
    options = parser.parse_args()
    words = cb.load_words(options.words) if options.words else cb.word_list()
    met = [
        race("Seven strategies", SEVEN, words, options.rounds, 1),
        race("Entropy on digits", ["entropy"], cb.word_list("digits"), options.rounds, 3),
    ]
    if not options.no_scale:
        met.append(grows_gently("Entropy", ["entropy"], options.rounds))
        met.append(grows_gently("Seven strategies", SEVEN, options.rounds))
    if not options.no_tables:
        cb.search(cb.WordList(words.secrets[:3], words.rules), exact=True)  # loads the kernels
        met += [regret(words), openers("entropy", words), openers("best", words)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
