"""A search's knowledge in a file, so that it can go on after being killed."""

import hashlib
import json
import os
import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import msgspec

from cowsbulls.core.constraints import Constraints
from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.letters import FINAL_FORMS
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.lists.former import named, once_accepted
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage.documents import reading, stamp, version_of
from cowsbulls.storage.parts import Lettered, dump_letters, dump_turns, load_turns
from cowsbulls.storage.paths import write_atomically
from cowsbulls.storage.trees import StoredConstraints
from cowsbulls.treesearch.layout import EVERY
from cowsbulls.treesearch.run import Knowledge
from cowsbulls.treesearch.tasks import Outcome
from cowsbulls.treesearch.weighted.grains import Grains

_DIFFERENCES = {
    "guesses": "with other guesses ({})",
    "opener": "with another opener ({})",
    "after": "from another position",
    "accepted": "with other accepted words",
}


class _Search(Lettered):
    """What was searched. It is stored in one object with what was found."""

    fingerprint: str
    max_guesses: int | None
    width: int | None
    constraints: StoredConstraints = msgspec.field(default_factory=StoredConstraints)
    weights: str | None = None  # a digest of the candidates' chances, unless they are alike


def _digest(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def _weights(constraints: Constraints) -> str | None:
    chances = constraints.start.chances
    return None if chances is None else _digest(Grains.of(chances).counts.tolist())


def _check_final_forms(made: WordList, asked: WordList) -> None:
    """Replies differ with them, so what is proved for one list is false for the other."""
    theirs, ours = ({letter[0] for letter in words.alphabet} for words in (made, asked))
    for final, usual in FINAL_FORMS.items():
        if (final in theirs) != (final in ours):
            count = "two letters" if final in theirs else "one letter"
            raise SavedDataError(
                f"it counts {final} and {usual} as {count}, and this search does not."
            )


@dataclass
class Checkpoint:
    path: Path
    constraints: Constraints
    max_guesses: int | None
    width: int | None  # as the caller asked for it
    _failing: bool = False

    @cached_property
    def _search(self) -> _Search:
        words, constraints = self.constraints.words, StoredConstraints.of(self.constraints)
        letters = dump_letters(words.rules, [*Recipe.of(words).texts, *constraints.words])
        weights = _weights(self.constraints)
        return _Search(
            words.fingerprint, self.max_guesses, self.width, constraints, weights, letters=letters
        )

    def save(self, known: Knowledge) -> None:
        """The search is worth more than its checkpoint, so a failure is only a warning."""
        state = {
            **msgspec.to_builtins(self._search),
            "best": known.best,
            "lower_bound": known.lower_bound,
            "outcomes": [[*key, *outcome] for key, outcome in known.outcomes.items()],
        }
        document = {**stamp("checkpoint", {"sha256": _digest(state)}), "state": state}
        was_failing, self._failing = self._failing, False
        try:
            write_atomically(self.path, json.dumps(document, separators=(",", ":")) + "\n")
        except OSError as error:
            self._failing = True
            if not was_failing:
                cause = f"The checkpoint {self.path} cannot be written: {error.strerror}."
                warnings.warn(f"{cause} The search goes on.", RuntimeWarning, stacklevel=2)

    def _take_up(self, made: _Search, version: int) -> None:
        """Refuse another search. The same file of words, cut otherwise, is the same search."""
        asked = self.constraints
        words = named(asked.words, made.fingerprint, made.own(version))
        if words is None:
            raise SavedDataError("it was made for another list or other rules.")
        _check_final_forms(words, asked.words)
        if made.max_guesses != self.max_guesses:
            limit = made.max_guesses or "none"
            raise SavedDataError(f"it was made with another limit on guesses ({limit}).")
        # Its bounds hold only for the guesses that it had, and the wide lists have since grown.
        had = made.constraints.accepted
        grown = asked.guesses == "accepted" and asked.wider != had == once_accepted(asked.wider)
        if grown:
            words = words.but(accepted=had)
        if grown or words != asked.words:
            self.constraints = replace(asked, start=load_turns(words, dump_turns(asked.start)))
        ours = StoredConstraints.of(self.constraints)
        for key in ours.__struct_fields__:
            if (value := getattr(made.constraints, key)) != getattr(ours, key):
                raise SavedDataError(f"it was made {_DIFFERENCES[key].format(value or 'none')}.")
        if made.weights != (weights := _weights(self.constraints)):
            how = "with other weights" if weights else "with weights, and this search has none"
            raise SavedDataError(f"it was made {how if made.weights else 'without weights'}.")
        if grown:
            warnings.warn(
                f"The checkpoint {self.path} is from before the wide list grew. The search goes on "
                f"with its {len(self.constraints.pool):,} guesses; without it, there are "
                f"{len(asked.pool):,}.",
                RuntimeWarning,
                stacklevel=4,
            )
        if words != asked.words:
            warnings.warn(
                f"The checkpoint {self.path} cuts words into letters as an earlier version did. "
                f"The search goes on with its {plural(len(words), words.noun)}; without it, the "
                f"list has {len(asked.words):,}.",
                RuntimeWarning,
                stacklevel=4,
            )

    def load(self) -> Knowledge:
        """What the file knows; nothing if there is no file yet. It may change `constraints`."""
        if not os.access(self.path, os.F_OK):
            return Knowledge()
        with reading(f"The checkpoint {self.path}"):
            document = json.loads(self.path.read_bytes())
            version, state = version_of(document, "checkpoint"), document.get("state")
            # A proof rests on these numbers, and they cannot be checked short of searching again.
            if document.get("sha256") != _digest(state):
                raise SavedDataError("it has been changed since it was written.")
            self._take_up(msgspec.convert(state, _Search), version)
        outcomes = {
            (tuple(history), secret, guess, width): Outcome(*outcome)
            for history, secret, guess, width, *outcome in state["outcomes"]
            # What was not proved holds only for the kind of search that found it.
            if width == EVERY or state["width"] == self.width
        }
        return Knowledge(Outcome(*state["best"]), state["lower_bound"], outcomes)
