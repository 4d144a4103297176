"""Reading a browser's messages as a pupil who has the source could."""

import contextlib
import re
import zlib

from cowsbulls.storage.documents import unseal


def plain(text):
    """Every word of `text` in lower case, even one that is sealed or spelt in tiles."""
    words = set(re.findall(r"[a-z]+", text.lower()))
    words |= set(re.findall(r"[a-z]+", re.sub(r"<[^>]*>", "", text).lower()))
    for part in set(re.findall(r"[\w-]{12,}", text, re.ASCII)):
        with contextlib.suppress(ValueError, zlib.error):
            words |= plain(str(unseal(part)))
    return words
