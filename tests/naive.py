"""The slow, obvious reference. It shares no code with the package."""

import math
from collections import Counter


def score(guess, secret, repeats):
    cows = bulls = 0
    unused = [held for played, held in zip(guess, secret, strict=True) if played != held]
    for played, held in zip(guess, secret, strict=True):
        if played == held:
            cows += 1
        elif repeats == "once":
            if played in unused:
                unused.remove(played)
                bulls += 1
        elif played in secret:
            bulls += 1
    return cows, bulls


def candidates(words, turns, repeats):
    return [w for w in sorted(words) if all(score(g, w, repeats) == tuple(r) for g, r in turns)]


def sizes(guess, left, repeats):
    return list(Counter(score(guess, secret, repeats) for secret in left).values())


def clash_free_run(guess, left, repeats):
    seen = set()
    for secret in left:
        reply = score(guess, secret, repeats)
        if reply in seen:
            break
        seen.add(reply)
    return len(seen)


METRICS = {
    "minimax": max,
    "expected-size": lambda parts: sum(n * n for n in parts),
    "most-parts": lambda parts: -len(parts),
    "entropy": lambda parts: sum(n * math.log2(n) for n in parts) / sum(parts),
}


def choose(strategy, words, left, repeats):
    if strategy == "simple":
        return left[0]
    if strategy == "first-clash":
        return max(left, key=lambda guess: clash_free_run(guess, left, repeats))
    if strategy == "advanced":
        strategy = "expected-size-candidates"
    metric = METRICS[strategy.removesuffix("-candidates")]
    pool = left if strategy.endswith("-candidates") else left + sorted(set(words) - set(left))
    scores = [metric(sizes(guess, left, repeats)) for guess in pool]
    least = min(scores)
    return next(guess for guess, value in zip(pool, scores, strict=True) if value <= least + 1e-9)


def play(strategy, words, secret, repeats):
    """The guesses that `strategy` makes to find `secret`."""
    left, guesses = sorted(words), []
    while not guesses or guesses[-1] != secret:
        guesses.append(choose(strategy, words, left, repeats))
        left = candidates(left, [(guesses[-1], score(guesses[-1], secret, repeats))], repeats)
    return guesses


class OwnCandidates:
    """A strategy with a memory: it keeps its own list of the words that fit, and plays the last."""

    def __call__(self, position):
        if not position.turns:
            self.left = list(position.words)
        else:
            self.left = candidates(self.left, position.turns[-1:], position.rules.repeats)
        return self.left[-1]


def likely(words, left, weights, repeats, bonus):
    """Each word's weighted entropy, plus `bonus` times its chance of winning now."""
    total = sum(weights[secret] for secret in left)
    values = {}
    for guess in words:
        parts = Counter()
        for secret in left:
            parts[score(guess, secret, repeats)] += weights[secret] / total
        win = weights[guess] / total if guess in left else 0
        values[guess] = bonus * win - sum(share * math.log2(share) for share in parts.values())
    return values
