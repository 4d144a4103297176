"""A search's knowledge in a file, so that it can go on after being killed."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.words import WordList
from cowsbulls.storage.documents import check_stamp, field, reading, stamp
from cowsbulls.storage.paths import write_atomically
from cowsbulls.treesearch.layout import EVERY
from cowsbulls.treesearch.run import Knowledge
from cowsbulls.treesearch.tasks import Outcome


def _digest(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    words: WordList
    max_guesses: int | None
    width: int | None  # as the caller asked for it

    def save(self, known: Knowledge) -> None:
        state = {
            "fingerprint": self.words.fingerprint,
            "max_guesses": self.max_guesses,
            "width": self.width,
            "best": known.best,
            "lower_bound": known.lower_bound,
            "outcomes": [[*key, *outcome] for key, outcome in known.outcomes.items()],
        }
        document = stamp("checkpoint", sha256=_digest(state), state=state)
        write_atomically(self.path, json.dumps(document, separators=(",", ":")) + "\n")

    def load(self) -> Knowledge:
        """What the file knows; nothing if there is no file yet."""
        if not self.path.exists():
            return Knowledge()
        with reading(f"The checkpoint {self.path}"):
            document = check_stamp(json.loads(self.path.read_bytes()), "checkpoint")
            state = field(document, "state", dict)
            # A proof rests on these numbers, and they cannot be checked short of searching again.
            if document.get("sha256") != _digest(state):
                raise SavedDataError("it has been changed since it was written.")
            if state["fingerprint"] != self.words.fingerprint:
                raise SavedDataError("it was made for another list or other rules.")
            if state["max_guesses"] != self.max_guesses:
                limit = state["max_guesses"] or "none"
                raise SavedDataError(f"it was made with another limit on guesses ({limit}).")
        outcomes = {
            (tuple(history), secret, guess, width): Outcome(*outcome)
            for history, secret, guess, width, *outcome in state["outcomes"]
            # What was not proved holds only for the kind of search that found it.
            if width == EVERY or state["width"] == self.width
        }
        return Knowledge(Outcome(*state["best"]), state["lower_bound"], outcomes)
