"""Challenge links: a word and its rules, carried in the part of an address after `#`."""

import re
import uuid

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.words import WordList, as_word_list
from cowsbulls.lists.recipe import Setup
from cowsbulls.play.game import Game
from cowsbulls.storage import documents

_MARK = "challenge="

# Longer addresses get cut by mail and chat programs.
_MOST = 4_000


def challenge_code(words: WordList, word: str) -> str:
    """What follows `#` in a link that sets `word`.

    A list of one's own travels in the link if it is short, and is only named if it is not.
    """
    secret = as_word_list(words).check_guess(word)
    code = _code(secret=secret, list=documents.dump_setup(Setup.of(words)))
    return code if len(code) <= _MOST else _code(secret=secret, fingerprint=words.fingerprint[:16])


def _code(**content: object) -> str:
    return f"{_MARK}{documents.VERSIONS['link']}.{documents.seal(content, uuid.uuid4().hex)}"


def open_challenge(link: str, *known: WordList) -> Game:
    """The game that a link, or its code alone, sets. A list that it only names must be `known`."""
    with documents.reading("This challenge link"):
        parts = re.search(rf"{_MARK}([0-9]{{1,6}})\.([\w-]+)", link, re.ASCII)
        if not parts:
            raise SavedDataError("it is damaged or cut short.")
        documents.check_version(int(parts[1]), "link")
        content = documents.unseal(parts[2])
        secret = documents.short_text(documents.field(content, "secret", str), "word")
        if "list" in content:
            return Game(documents.load_setup(content["list"]).words(), secret, mode="challenge")
        fingerprint = documents.field(content, "fingerprint", str)
        for words in known:
            if words.fingerprint[:16] == fingerprint:
                return Game(words, secret, mode="challenge")
        raise SavedDataError(
            "its word list was too long to come with it. Load the same list under the same "
            "rules, then open the link again."
        )
