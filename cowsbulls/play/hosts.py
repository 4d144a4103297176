"""How the computer comes by its secret."""

import datetime
import random
from collections.abc import Iterable, Sequence

from cowsbulls.core.position import Position
from cowsbulls.core.words import WordList

# Day zero of the daily sequence. Moving it would change everyone's word.
_FIRST_DAY = datetime.date(2026, 1, 1)


def random_secret(words: WordList, avoid: Iterable[str] = ()) -> str:
    fresh = list(set(words.familiar).difference(avoid))
    # The system's generator, so that seeding `random` in a notebook gives nothing away.
    return random.SystemRandom().choice(fresh or words.familiar)


def daily_secret(day: datetime.date, sequence: Sequence[str]) -> str:
    return sequence[(day - _FIRST_DAY).days % len(sequence)]


def dodge(position: Position, guess: str) -> str:
    """A candidate from the largest part that `guess` leaves: the guess itself only if it must."""
    parts = position.partition(guess)
    # Among parts of one size, the reply with the fewest hits flatters the player least.
    reply = min(parts, key=lambda reply: (-len(parts[reply]), sum(reply), reply.cows))
    familiar = set(position.words.familiar)
    return next((word for word in parts[reply] if word in familiar), parts[reply][0])
