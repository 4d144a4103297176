"""A comparison's tidy tables."""

from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from cowsbulls.analysis.game_tables import rated
from cowsbulls.analysis.walk import Record, Walk
from cowsbulls.core.frames import literal
from cowsbulls.core.position import Position
from cowsbulls.core.words import WordList


def _stacked(
    records: Mapping[str, Record], columns: Callable[[Walk], dict[str, object]]
) -> pd.DataFrame:
    frames = [
        pd.DataFrame({"strategy": name, **columns(walk), "trial": trial})
        for name, record in records.items()
        for trial, walk in enumerate(record.walks, 1)
    ]
    frame = literal(pd.concat(frames, ignore_index=True))
    return frame if any(r.chance for r in records.values()) else frame.drop(columns="trial")


def games(words: WordList, records: Mapping[str, Record]) -> pd.DataFrame:
    def columns(walk: Walk) -> dict[str, object]:
        paths: list[str] = []
        # A move comes after its parent.
        for parent, guess in zip(walk.parent.tolist(), walk.guess.tolist(), strict=True):
            paths.append(guess if parent < 0 else f"{paths[parent]} {guess}")
        return {
            "secret": words.secrets,
            "guesses": walk.lengths,
            "path": [paths[move] for move in walk.won],
        }

    return _stacked(records, columns)


def turns(words: WordList, records: Mapping[str, Record]) -> pd.DataFrame:
    secrets = np.array(words.secrets, object)

    def columns(walk: Walk) -> dict[str, object]:
        at = walk.lines()
        # Where a game ends, the next move is the first of the next game.
        following = np.roll(at, -1)
        goes_on = walk.turn[following] > 1
        codes = np.where(goes_on, walk.code[following], words.rules.win_code)
        cows, bulls = np.divmod(codes, words.rules.length + 1)
        return {
            "secret": secrets.repeat(walk.lengths),
            "turn": walk.turn[at],
            "guess": walk.guess[at],
            "cows": cows,
            "bulls": bulls,
            "before": walk.size[at],
            "after": np.where(goes_on, walk.size[following], 1),
        }

    return _stacked(records, columns)


def openers(words: WordList) -> pd.DataFrame:
    frame = rated(Position.replay(words), words.secrets).drop(columns="candidate")
    # Rounded, so that equal splits tie on every machine.
    frame["expected_bits"] = frame["expected_bits"].round(9)
    frame.insert(0, "rank", frame["expected_bits"].rank(method="min", ascending=False).astype(int))
    return frame.sort_values("rank", kind="stable", ignore_index=True)


def families(words: WordList) -> list[tuple[str, int]]:
    """For each secret, the largest group that differs from it in one place: (`?ays`, 12)."""
    folded = map(words.rules.fold, words.secrets)
    patterns = [[(w[:i], w[i + 1 :]) for i in range(len(w))] for w in folded]
    members = Counter(pattern for own in patterns for pattern in own)
    found = []
    for word, own in zip(words.secrets, patterns, strict=True):
        largest = max(own, key=members.__getitem__)
        letters = list(words.rules.spell(word))
        letters[len(largest[0])] = "?"
        found.append(("".join(letters), members[largest]))
    return found


def hardest(words: WordList, records: Mapping[str, Record]) -> pd.DataFrame:
    means = [record.lengths.mean(axis=0) for record in records.values()]
    worsts = [record.lengths.max(axis=0) for record in records.values()]
    frame = pd.DataFrame(families(words), columns=["family", "family_size"])
    frame.insert(0, "secret", words.secrets)
    frame = frame.assign(mean=np.mean(means, axis=0), worst=np.max(worsts, axis=0))
    return literal(frame.sort_values("mean", ascending=False, kind="stable", ignore_index=True))
