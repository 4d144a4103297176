"""A worked example of the two counts, for someone who has never played."""

from functools import lru_cache
from typing import NamedTuple

from cowsbulls.coach.explain import marks
from cowsbulls.core.rules import Reply, Rules

# Cows alone, bulls alone, then both.
_LESSONS = (Reply(1, 0), Reply(0, 2), Reply(2, 1))
_FAVOURITES = ("cold", "fish", "mind", "lock", "gold", "word", "deal", "coal", "coat", "load")
_MOST_TRIED = 2_000


class Line(NamedTuple):
    """A guess, its reply, and the letters that earn each count."""

    guess: str
    reply: Reply
    cows: tuple[str, ...]
    bulls: tuple[str, ...]


@lru_cache(maxsize=2)
def worked_example(familiar: tuple[str, ...], rules: Rules) -> tuple[str, list[Line]]:
    """A secret and up to three guesses. They depend on no game, and so give none away."""
    sample = familiar[:: len(familiar) // _MOST_TRIED + 1]
    middle = len(sample) // 2
    listed = [word for word in _FAVOURITES if word in familiar]
    secret, *others = dict.fromkeys([*listed, *sample[middle:], *sample[:middle]])
    # A short list may have no word for a lesson, but the secret's own letters can be moved.
    letters = rules.spell(secret)
    moved = (letters[::-1], (*letters[1::-1], *letters[2:]), (*letters[1:], letters[0]))
    guesses = [*others, *map("".join, moved), secret]
    by_reply = {rules.score(guess, secret): guess for guess in reversed(guesses)}
    lines = []
    for lesson in _LESSONS[: len(by_reply)]:
        reply = min(by_reply, key=lambda reply: _distance(reply, lesson))
        guess = by_reply.pop(reply)
        earned = list(zip(rules.spell(guess), marks(guess, secret, rules), strict=True))
        cows, bulls = (tuple(c for c, mark in earned if mark == kind) for kind in ("cow", "bull"))
        lines.append(Line(guess, reply, cows, bulls))
    return secret, sorted(lines, key=lambda line: line.reply == rules.win)


def _distance(reply: Reply, lesson: Reply) -> tuple[int, int]:
    """Which of its counts are zero matters more than how large the others are."""
    pairs = list(zip(reply, lesson, strict=True))
    return sum(bool(a) != bool(b) for a, b in pairs), sum(abs(a - b) for a, b in pairs)
