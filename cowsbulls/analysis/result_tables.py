"""A comparison's tidy tables."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from cowsbulls.analysis.walk import Walk
from cowsbulls.core.letters import spell
from cowsbulls.core.words import WordList
from cowsbulls.strategies.greedy import bits


def _stacked(parts: Mapping[str, Mapping[str, object]]) -> pd.DataFrame:
    frames = [pd.DataFrame({"strategy": name, **columns}) for name, columns in parts.items()]
    return pd.concat(frames, ignore_index=True)


def games(words: WordList, walks: Mapping[str, Walk]) -> pd.DataFrame:
    def columns(walk: Walk) -> dict[str, object]:
        paths: list[str] = []
        # A position comes after its parent.
        for parent, guess in zip(walk.parent.tolist(), walk.guess.tolist(), strict=True):
            paths.append(
                f"{paths[parent]} {words.secrets[guess]}" if paths else words.secrets[guess]
            )
        return {
            "secret": words.secrets,
            "guesses": walk.lengths,
            "path": [paths[position] for position in walk.won],
        }

    return _stacked({name: columns(walk) for name, walk in walks.items()})


def turns(words: WordList, walks: Mapping[str, Walk]) -> pd.DataFrame:
    secrets = np.array(words.secrets, object)

    def columns(walk: Walk) -> dict[str, object]:
        at = walk.lines()
        # Where a game ends, the next position is the start of the next game.
        following = np.roll(at, -1)
        codes = np.where(following, walk.code[following], words.rules.win_code)
        cows, bulls = np.divmod(codes, words.rules.length + 1)
        return {
            "secret": secrets.repeat(walk.lengths),
            "turn": walk.turn[at],
            "guess": secrets[walk.guess[at]],
            "cows": cows,
            "bulls": bulls,
            "before": walk.size[at],
            "after": np.where(following, walk.size[following], 1),
        }

    return _stacked({name: columns(walk) for name, walk in walks.items()})


def openers(words: WordList) -> pd.DataFrame:
    sizes = words.part_sizes(np.arange(len(words)))
    frame = pd.DataFrame(
        {
            "guess": words.secrets,
            "parts": (sizes > 0).sum(axis=-1),
            "largest": sizes.max(axis=-1),
            "expected_left": (sizes * sizes).sum(axis=-1) / len(words),
            # Rounded, so that equal splits tie on every machine.
            "expected_bits": bits(sizes).round(9),
        }
    )
    frame.insert(0, "rank", frame["expected_bits"].rank(method="min", ascending=False).astype(int))
    return frame.sort_values("rank", kind="stable", ignore_index=True)


def families(words: WordList) -> list[tuple[str, int]]:
    """For each secret, the largest group that differs from it in one place: (`?ays`, 12)."""
    spelt = [spell(word) for word in words.secrets]
    patterns = [[(w[:i], w[i + 1 :]) for i in range(len(w))] for w in spelt]
    members = Counter(pattern for own in patterns for pattern in own)
    largest = [max(own, key=members.__getitem__) for own in patterns]
    return [("".join((*head, "?", *tail)), members[head, tail]) for head, tail in largest]


def hardest(words: WordList, walks: Mapping[str, Walk]) -> pd.DataFrame:
    lengths = np.array([walk.lengths for walk in walks.values()])
    frame = pd.DataFrame(families(words), columns=["family", "family_size"])
    frame.insert(0, "secret", words.secrets)
    frame = frame.assign(mean=lengths.mean(axis=0), worst=lengths.max(axis=0))
    return frame.sort_values("mean", ascending=False, kind="stable", ignore_index=True)
