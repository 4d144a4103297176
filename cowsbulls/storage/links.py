"""Challenge links: a word and its rules, carried in the part of an address after `#`."""

import re
import uuid
from dataclasses import replace

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.letters import LETTERINGS
from cowsbulls.core.words import WordList, as_word_list
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game
from cowsbulls.storage import documents

_MARK = "challenge="

# Longer addresses get cut by mail and chat programs.
_MOST = 4_000


def challenge_code(words: WordList, word: str) -> str:
    """What follows `#` in a link that sets `word`, which a person may guess on the list `words`.

    A list of one's own travels in the link if it is short, and is only named if it is not.

    >>> from cowsbulls import challenge_code, word_list
    >>> challenge_code(word_list(), "bond").startswith("challenge=")
    True
    """
    secret = as_word_list(words).check_guess(word)
    # One game needs no weights, and no words for other rules.
    recipe = replace(Recipe.of(words), weights=())
    recipe = replace(recipe, extra=tuple(word for word in recipe.extra if word in words))
    for sent in (recipe, replace(recipe, accepted=(), familiar=())):
        if len(code := _code(secret=secret, list=documents.dump_recipe(sent))) <= _MOST:
            return code
    return _code(secret=secret, fingerprint=words.fingerprint[:16], lettering=recipe.lettering)


def _code(**content: object) -> str:
    return f"{_MARK}{documents.VERSIONS['link']}.{documents.seal(content, uuid.uuid4().hex)}"


def open_challenge(link: str, *known: WordList) -> Game:
    """The game that `link`, or its code alone, sets. A list that it only names must be `known`.

    >>> from cowsbulls import challenge_code, open_challenge, word_list
    >>> open_challenge(challenge_code(word_list(), "bond")).guess("cold")
    Reply(cows=2, bulls=0)
    """
    known = tuple(map(as_word_list, known))
    with documents.reading("This challenge link"):
        if not isinstance(link, str):
            raise SavedDataError(f"a link is text, not {type(link).__name__}.")
        parts = re.search(rf"{_MARK}([0-9]{{1,6}})\.([\w-]+)", link, re.ASCII)
        if not parts:
            raise SavedDataError("it is damaged or cut short.")
        documents.check_version(int(parts[1]), "link")
        content = documents.unseal(parts[2])
        secret = documents.short_text(documents.field(content, "secret", str), "word")
        if "list" in content:
            words = documents.load_recipe(content["list"]).words()
        else:
            lettering = documents.one_of(content.get("lettering", 1), LETTERINGS, "lettering")
            words = _named(documents.field(content, "fingerprint", str), lettering, known)
        return Game(words.with_secrets(secret), secret, mode="challenge")


def _named(fingerprint: str, lettering: int, known: tuple[WordList, ...]) -> WordList:
    for words in known:
        if words.rules.lettering != lettering:
            words = Recipe.of(words).lettered(lettering).words()
        if words.fingerprint[:16] == fingerprint:
            return words
    raise SavedDataError(
        "its word list was too long to come with it. Load the same list under the same rules, "
        "then open the link again."
    )
