"""Challenge links: a word and its rules, carried in the part of an address after `#`."""

import re
import uuid

from cowsbulls.core.errors import SavedDataError, WordListError
from cowsbulls.core.words import WordList, as_word_list
from cowsbulls.play.game import Game
from cowsbulls.storage import documents
from cowsbulls.storage.setup import Setup

MARK = "challenge="

# Longer addresses get cut by mail and chat programs.
_MOST = 4_000


def challenge_code(words: WordList, word: str) -> str:
    """What follows `#` in a link that sets `word`. An own list travels in the link."""
    content = {
        "secret": as_word_list(words).check_guess(word),
        "list": documents.dump_setup(Setup.of(words)),
    }
    code = f"{MARK}{documents.VERSION}.{documents.seal(content, uuid.uuid4().hex)}"
    if len(code) > _MOST:
        raise WordListError(
            f"A link must carry your own list, and its {len(words):,} words are too many. "
            "A few hundred fit."
        )
    return code


def open_challenge(link: str) -> Game:
    """The game that a link, or its code alone, sets."""
    with documents.reading("This challenge link"):
        parts = re.search(rf"{MARK}([0-9]{{1,6}})\.([\w-]+)", link, re.ASCII)
        if not parts:
            raise SavedDataError("it is damaged or cut short.")
        if int(parts[1]) > documents.VERSION:
            raise documents.NewerVersion
        documents.one_of(int(parts[1]), (1,), "version")
        content = documents.unseal(parts[2])
        words = documents.load_setup(documents.field(content, "list", dict)).words()
        return Game(words, documents.short_text(content.get("secret"), "word"), mode="challenge")
