"""The least total by trying everything, and small random lists to try it on."""

import itertools
import math
import random
from collections import defaultdict
from functools import cache

from cowsbulls import Rules, WordList
from tests import naive


def least_total(words, max_guesses=None):
    """None if no tree fits."""
    secrets, repeats = words.secrets, words.rules.repeats
    replies = {g: {s: naive.score(g, s, repeats) for s in secrets} for g in secrets}

    @cache
    def total(left, guesses):
        if guesses == 0:
            return math.inf
        if len(left) == 1:
            return 1
        least = math.inf
        for guess, reply in replies.items():
            parts = defaultdict(list)
            for secret in left:
                if secret != guess:
                    parts[reply[secret]].append(secret)
            if all(len(part) < len(left) for part in parts.values()):
                rest = (total(tuple(p), min(guesses - 1, len(p))) for p in parts.values())
                least = min(least, len(left) + sum(rest))
        return least

    found = total(secrets, max_guesses or len(secrets))
    return None if found == math.inf else found


def random_list(seed, size, length=4, repeats="no", symbols=None):
    rng = random.Random(seed)
    letters = "abcdefghijklmnopqrstuvwxyz"[: symbols or length + rng.randint(1, 6)]
    words = set()
    for _ in itertools.takewhile(lambda _: len(words) < size, range(20 * size)):
        pick = rng.sample(letters, length) if repeats == "no" else rng.choices(letters, k=length)
        words.add("".join(pick))
    return WordList(words, Rules(length, repeats))


def replayed_total(tree):
    """The total of a tree's paths, after checking that a player could follow them."""
    repeats, chosen = tree.words.rules.repeats, {}
    for secret in tree.words.secrets:
        path, seen = tree.paths[secret], ()
        assert path[-1] == secret
        for guess in path:
            assert chosen.setdefault(seen, guess) == guess
            seen += (naive.score(guess, secret, repeats),)
    return sum(map(len, tree.paths.values()))
