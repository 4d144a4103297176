"""From bytes to text: chardet's answer where it is clearly ahead, and otherwise a question."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from heapq import nsmallest
from itertools import filterfalse, islice

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.limits import SAVE_AS
from cowsbulls.lists.reader.table import SAMPLE, cite

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = """cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030
    big5hkscs koi8-r iso8859-2 iso8859-7 mac-roman cp850 cp866""".split()  # noqa: SIM905
# chardet knows prose, so it is shown the words with spaces between them.
_AS_PROSE = bytes.maketrans(b'\t\n\r\x1a,;:."0123456789', b" " * 19)
# chardet takes Russian or Greek in capitals for another alphabet in small letters, so a file that
# could be in capitals needs this much more confidence in its first reading than in the next.
_LEAD_OF_CAPITALS = 0.25


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    confidences = _confidences(data)
    name = next(iter(confidences))
    if encoding is not None:
        # One option serves a list and the files that go with it, of which some may be Unicode.
        given = codec_name(encoding)
        name = name if name and name.startswith("utf") and not given.startswith("utf") else given
    elif name is None:
        cause = f"The file looks binary, as PDF and old Office files do. {SAVE_AS}"
        raise WordListError(f"{cause} Or is it text?", "encoding", ["utf-8", "utf-16-le"])
    elif name not in _UNICODE:
        readings = _readings(data, confidences)
        best, second, *_ = (*(confidences.get(page, 0) for page in readings), 0)
        in_capitals = any("".join(words).isupper() for words in readings.values())
        if best - second < (_LEAD_OF_CAPITALS if in_capitals else 0.01 + best / 10):
            raise _question("The file is not Unicode, so its letters are in doubt.", readings)
        name = next(iter(readings))
    try:
        return data.decode(name), "utf-8" if name in ("ascii", "utf-8-sig") else name
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, "replace").count("\n") + 1
        cause = f"Line {line:,} is not valid {name}: the file is damaged, or in another encoding."
        raise _question(cause, _readings(data, confidences)) from None


def codec_name(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        "a".encode(name)  # refuses a codec that is not for text, such as hex
        if name not in ("idna", "punycode", "unicode-escape", "raw-unicode-escape"):
            return name
    cause = f"{cite(encoding)} is not an encoding."
    raise WordListError(cause, "encoding", ["utf-8", "utf-16", "cp1252"])


def _confidences(data: bytes) -> dict[str | None, float]:
    """chardet's ranking. None stands for a binary file."""
    import chardet  # 70 ms, which someone who only plays need not wait for

    # chardet takes a first word such as OTTO or BMX for the signature of a font or a picture.
    # Two bytes in front hide it, and keep the units of UTF-16 in step.
    sample = b"  " * data[:2].isalpha() + data.translate(_AS_PROSE)
    ranking = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        compat_names=False,
    )
    return {result["encoding"]: result["confidence"] for result in ranking}


def _readings(data: bytes, confidences: dict[str | None, float]) -> dict[str, list[str]]:
    """Each encoding that gives a text of its own, the likeliest first, with words in doubt."""
    readings, seen = {}, set()
    for name in dict.fromkeys([*filter(None, confidences), *_CODE_PAGES]):
        with suppress(UnicodeDecodeError):
            if hash(text := data.decode(name)) not in seen:
                seen.add(hash(text))
                words = (match[0] for match in re.finditer(r"[^\x00-@]{1,20}", text))
                readings[name] = list(islice(filterfalse(str.isascii, words), SAMPLE))
    return readings


def _question(cause: str, readings: dict[str, list[str]]) -> AmbiguousFile:
    """The likely readings, each shown by the words that fewest others have."""
    # After chardet's first come the readings that are all letters, and first those in capitals.
    first, *others = readings
    texts = {name: "".join(readings[name]) for name in others}
    others.sort(key=lambda name: (not texts[name].isalpha(), not texts[name].isupper()))
    likely = [first, *others[:7]]
    counts = Counter(word for name in likely for word in set(readings[name]))
    examples = {
        name: printable(", ".join(nsmallest(3, dict.fromkeys(readings[name]), counts.__getitem__)))
        for name in likely
    }
    shown = "; ".join(f'{name} gives "{words}"' for name, words in islice(examples.items(), 4))
    error = AmbiguousFile(f"{cause} Of the encodings, {shown}.", "encoding", likely)
    error.examples = examples
    return error
