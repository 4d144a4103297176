"""A search's knowledge in a file, so that it can go on after being killed."""

import hashlib
import json
import os
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cowsbulls.core.constraints import Constraints
from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.position import Position
from cowsbulls.storage.documents import check_stamp, field, reading, stamp
from cowsbulls.storage.paths import write_atomically
from cowsbulls.storage.trees import UNCONSTRAINED, dump_constraints, relettered
from cowsbulls.treesearch.layout import EVERY
from cowsbulls.treesearch.run import Knowledge
from cowsbulls.treesearch.tasks import Outcome

_DIFFERENCES = {
    "guesses": "with other guesses ({})",
    "opener": "with another opener ({})",
    "after": "from another position",
    "accepted": "with other accepted words",
}


def _digest(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


@dataclass
class Checkpoint:
    path: Path
    constraints: Constraints
    max_guesses: int | None
    width: int | None  # as the caller asked for it
    _failing: bool = False

    def save(self, known: Knowledge) -> None:
        """The search is worth more than its checkpoint, so a failure is only a warning."""
        words = self.constraints.words
        state = {
            "fingerprint": words.fingerprint,
            "lettering": words.rules.lettering,
            "constraints": dump_constraints(self.constraints),
            "max_guesses": self.max_guesses,
            "width": self.width,
            "best": known.best,
            "lower_bound": known.lower_bound,
            "outcomes": [[*key, *outcome] for key, outcome in known.outcomes.items()],
        }
        document = stamp("checkpoint", sha256=_digest(state), state=state)
        was_failing, self._failing = self._failing, False
        try:
            write_atomically(self.path, json.dumps(document, separators=(",", ":")) + "\n")
        except OSError as error:
            self._failing = True
            if not was_failing:
                cause = f"The checkpoint {self.path} cannot be written: {error.strerror}."
                warnings.warn(f"{cause} The search goes on.", RuntimeWarning, stacklevel=2)

    def _check_same_search(self, state: dict[str, Any]) -> None:
        asked = self.constraints
        # Its numbers hold only for the letters that it was made with, so the search keeps to them.
        if (lettering := state.get("lettering", 1)) != asked.words.rules.lettering:
            old = relettered(asked.words, lettering)
            if old != asked.words:
                self.constraints = replace(asked, start=Position.replay(old, asked.start.turns))
        if state["fingerprint"] != self.constraints.words.fingerprint:
            raise SavedDataError("it was made for another list or other rules.")
        if state["max_guesses"] != self.max_guesses:
            limit = state["max_guesses"] or "none"
            raise SavedDataError(f"it was made with another limit on guesses ({limit}).")
        made = state.get("constraints", UNCONSTRAINED)
        for key, value in dump_constraints(self.constraints).items():
            if made[key] != value:
                raise SavedDataError(
                    f"it was made {_DIFFERENCES[key].format(made[key] or 'none')}."
                )

    def load(self) -> Knowledge:
        """What the file knows; nothing if there is no file yet. It may change `constraints`."""
        if not os.access(self.path, os.F_OK):
            return Knowledge()
        with reading(f"The checkpoint {self.path}"):
            document = check_stamp(json.loads(self.path.read_bytes()), "checkpoint")
            state = field(document, "state", dict)
            # A proof rests on these numbers, and they cannot be checked short of searching again.
            if document.get("sha256") != _digest(state):
                raise SavedDataError("it has been changed since it was written.")
            self._check_same_search(state)
        outcomes = {
            (tuple(history), secret, guess, width): Outcome(*outcome)
            for history, secret, guess, width, *outcome in state["outcomes"]
            # What was not proved holds only for the kind of search that found it.
            if width == EVERY or state["width"] == self.width
        }
        return Knowledge(Outcome(*state["best"]), state["lower_bound"], outcomes)
