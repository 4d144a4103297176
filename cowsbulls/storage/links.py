"""Challenge links: a word and its rules, carried in the part of an address after `#`."""

import hashlib
import ipaddress
import os
import re
import uuid
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from cowsbulls.core.errors import SavedDataError
from cowsbulls.core.words import MAX_WORDS, WordList, as_word_list
from cowsbulls.lists.former import named
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game
from cowsbulls.storage import documents
from cowsbulls.storage.documents import Document
from cowsbulls.storage.parts import Lettered, dump_letters, dump_recipe, load_recipe

_MARK = "challenge="
_CODE = re.compile(rf"{_MARK}([0-9]{{1,6}})\.([\w-]+)", re.ASCII)

# Longer addresses get cut by mail and chat programs.
_MOST = 4_000
_SHARED_URL = "COWSBULLS_SHARED_URL"


class Address(NamedTuple):
    """What comes before the `#` of a link. One that is `local` works on this computer only."""

    url: str
    local: bool


def serve_address(shared_url: str) -> None:
    """Tell this server's kernels how other computers reach it."""
    os.environ[_SHARED_URL] = shared_url


def link_address(page: str) -> Address:
    """The page's own address if others can reach that, or else the one that the server shares."""
    if not _is_local(page):
        return Address(page, False)
    shared = os.environ.get(_SHARED_URL)
    return Address(shared or page, not shared)


def _is_local(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if f".{host}".endswith(".localhost"):
            return True
        address = ipaddress.ip_address(host)
    except ValueError:  # a name
        return False
    return address.is_loopback or address.is_unspecified


class _Link(Lettered):
    """It carries its `list`, or else names it by the start of its `fingerprint`."""

    secret: str
    list: Document | None = None
    fingerprint: str = ""


def challenge_code(words: WordList, word: str) -> str:
    """What follows `#` in a link that sets `word`, which a person may guess on the list `words`.

    A list of one's own travels in the link if it is short, and is only named if it is not.

    >>> from cowsbulls import challenge_code, word_list
    >>> challenge_code(word_list(), "bond").startswith("challenge=")
    True
    """
    secret = as_word_list(words).check_guess(word)
    for link in _ways_to_send(words, secret):
        if len(code := _code(link)) <= _MOST:
            break
    return code


def _ways_to_send(words: WordList, secret: str) -> Iterator[_Link]:
    """From the fullest to the shortest."""
    # One game needs no weights, and no words for other rules.
    whole = Recipe.of(words)
    recipe = replace(whole, weights=(), extra=tuple(word for word in whole.extra if word in words))
    for sent in (recipe, replace(recipe, accepted=(), familiar=(), name=recipe.name[:40])):
        yield _Link(secret, dump_recipe(sent, [secret]))
    for letters in (dump_letters(words.rules, whole.texts), ()):
        yield _Link(secret, fingerprint=words.fingerprint[:16], letters=letters)


def _code(link: _Link) -> str:
    sealed = documents.seal(msgspec.to_builtins(link), uuid.uuid4().hex)
    return f"{_MARK}{documents.VERSIONS['link']}.{sealed}"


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
        parts = _CODE.search(link)
        if not parts:
            raise SavedDataError("it is damaged or cut short.")
        version = documents.check_version(int(parts[1]), "link")
        stored = msgspec.convert(documents.unseal(parts[2]), _Link)
        words, secret = _list_of(stored, version, known), stored.secret
        if len(words) == MAX_WORDS and secret not in words:
            # One secret makes room. It can still be guessed, so the player sees no difference.
            words = words.but(secrets=words.secrets[:-1])
        game = Game(words.with_secrets(secret), secret, mode="challenge")
        # One link is one game, whatever punctuation a message has put round it.
        game.id = hashlib.sha256(parts[0].encode()).hexdigest()[:12]
        return game


def _list_of(link: _Link, version: int, known: tuple[WordList, ...]) -> WordList:
    if link.list is not None:
        return load_recipe(link.list, version, [link.secret]).words()
    if len(link.fingerprint) != 16:
        raise SavedDataError("its word list is missing.")
    for words in known:
        if found := named(words, link.fingerprint, link.own(version)):
            return found
    raise SavedDataError(
        "its word list was too long to come with it. Load the same list under the same rules, "
        "then open the link again."
    )
