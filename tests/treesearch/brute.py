"""The least total by trying everything, and small random lists to try it on."""

import itertools
import math
import random
from collections import defaultdict
from functools import cache, lru_cache

from cowsbulls import Rules, WordList
from tests import naive


@lru_cache(maxsize=4)
def least_total(source, max_guesses=None, guesses="secrets", opener=None):
    """For a list or a position. None if no tree fits."""
    return _least(source, max_guesses, guesses, opener, lambda secret: 1)


def least_weighted(position, max_guesses=None, guesses="secrets", opener=None):
    """The least weighted mean. Candidates that all weigh nothing count alike."""
    weights = {secret: position.words.weights[secret] for secret in position.candidates}
    weights = weights if any(weights.values()) else dict.fromkeys(weights, 1)
    found = _least(position, max_guesses, guesses, opener, weights.get)
    return found and found / sum(weights.values())


def _least(source, max_guesses, guesses, opener, weight):
    words = getattr(source, "words", source)
    secrets, repeats = getattr(source, "candidates", words.secrets), words.rules.repeats
    pool = sorted(words.accepted) if guesses == "accepted" else words.secrets
    replies = {g: {s: naive.score(g, s, repeats) for s in secrets} for g in words.accepted}

    def after(left, guess, allowed):
        parts = defaultdict(list)
        for secret in left:
            if secret != guess:
                parts[replies[guess][secret]].append(secret)
        return [(tuple(part), min(allowed - 1, len(part))) for part in parts.values()]

    @cache
    def total(left, allowed):
        if allowed == 0:
            return math.inf
        if len(left) == 1:
            return weight(left[0])
        splits = (after(left, g, allowed) for g in (left if guesses == "candidates" else pool))
        telling = (parts for parts in splits if all(len(part) < len(left) for part, _ in parts))
        return sum(map(weight, left)) + min(
            sum(total(*part) for part in parts) for parts in telling
        )

    allowed = max_guesses or len(secrets) + 1
    if opener is None:
        found = total(secrets, allowed)
    else:
        parts = after(secrets, opener, allowed)
        found = sum(map(weight, secrets)) + sum(total(*part) for part in parts)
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
    for secret in tree.start.candidates:
        path, seen = tree.paths[secret], ()
        assert path[-1] == secret
        for guess in path:
            assert chosen.setdefault(seen, guess) == guess
            seen += (naive.score(guess, secret, repeats),)
    return sum(map(len, tree.paths.values()))
