"""From bytes to text. Detectors misread short lists, so we go by marks and strict decoding."""

import codecs
import re
from typing import NamedTuple

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.lists.reader.limits import MAX_LINES, check_limit
from cowsbulls.lists.reader.report import cite, listing

SAVE_AS = "Save the words as plain text, CSV or .xlsx."

# UTF-32 comes first, since its mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
}
_LEGACY = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "mac-roman", "cp850"),
    *("iso8859-2", "koi8-r", "cp1255", "cp1256", "cp874", "shift_jis", "gbk", "big5", "cp949"),
)
# Python offers these as text encodings, but no file is saved in them.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}

_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_ACCENTED_RUN = re.compile("[À-ÿ]{4}")
# Signs that Western text does put against a word.
_PUNCTUATION = "\xa0\xad‘’“”«»–—…•·´€°"


class Decoded(NamedTuple):
    text: str
    encoding: str
    note: str = ""


def decode(data: bytes, encoding: str | None) -> Decoded:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise WordListError(f"The file is {kind}, which cannot be read. {SAVE_AS}")
    if encoding is None:
        encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    decoded = _guess(data) if encoding is None else _decode_as(data, encoding)
    _refuse_binary(decoded.text)
    return decoded


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        name = codecs.lookup(encoding).name
        if name in _NOT_FOR_FILES:
            raise LookupError(name)
        return Decoded(data.decode(name), name)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise WordListError(
            f"Line {line:,} is not valid {encoding}. The file is damaged, or needs another "
            "--encoding."
        ) from None
    except (LookupError, ValueError, TypeError):
        raise WordListError(
            f"{cite(str(encoding))} is not an encoding. Try --encoding utf-8, utf-16 or cp1252."
        ) from None


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _refuse_binary(text: str) -> None:
    # A few stray control characters spoil only their own lines.
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 25):
        raise WordListError(f"The file is binary, not text. {SAVE_AS}")


def _guess(data: bytes) -> Decoded:
    if unmarked := _unmarked_utf16(data):
        return unmarked
    data = data.removeprefix(codecs.BOM_UTF8)
    if (text := _attempt(data, "utf-8")) is not None:
        return Decoded(text, "utf-8")
    _refuse_binary(data[:_SAMPLE].decode("latin-1"))

    lenient = data.decode("utf-8", "replace")
    bad = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) >= 2 * bad:
        check_limit(max(data.count(b"\n"), data.count(b"\r")), MAX_LINES, "lines")
        lines = data.splitlines(keepends=True)
        text = "".join(
            _attempt(line, "utf-8") or line.decode("cp1252", "replace") for line in lines
        )
        return Decoded(text, "utf-8", "Read as UTF-8, and the lines that are not as Windows-1252.")

    text = _attempt(data, "cp1252")
    if text is None or _oddness(text) > 0.1:
        raise _ambiguous(data)
    return Decoded(
        text,
        "cp1252",
        f"Read as Windows-1252, which gives {listing(_examples(text), 3)}. If that looks wrong, "
        "set --encoding.",
    )


def _unmarked_utf16(data: bytes) -> Decoded | None:
    """In any alphabet, UTF-16 puts a zero byte beside each separator, always on the same side."""
    zeros = {"utf-16-le": data[1::2].count(0), "utf-16-be": data[::2].count(0)}
    encoding = max(zeros, key=zeros.__getitem__)
    if zeros[encoding] < 2 or (text := _attempt(data, encoding)) is None:
        return None
    if text.count("\n") < 0.75 * data.count(b"\n") or _CONTROL.search(text):
        return None
    return Decoded(text, encoding, "Read as UTF-16, though the file has no byte-order mark.")


def _foreign_words(text: str) -> list[str]:
    """A sample of the words that are not plain ASCII."""
    first = _FOREIGN.search(text)
    start = max(0, first.start() - 40) if first else 0
    words = re.split(r"[\x00-@\[-`{-\x7f]+", text[start : start + _SAMPLE])
    return [word for word in words if not word.isascii()][:500]


def _examples(text: str) -> list[str]:
    return [cite(word) for word in _foreign_words(text)] or ["no accents"]


def _oddness(text: str) -> float:
    """The share of accented words that no language would spell so: mojibake, most likely."""
    words = _foreign_words(text)
    parts = [part for word in words for part in re.split(f"[{_PUNCTUATION}]", word)]
    odd = sum(
        not part.isalpha()
        or not (part[1:].islower() or part.replace("ß", "").isupper())
        or bool(_ACCENTED_RUN.search(part))
        for part in parts
        if len(part) > 1 and not part.isascii()
    )
    return odd / max(len(words), 1)


def _ambiguous(data: bytes) -> AmbiguousFile:
    readings: dict[str, tuple[float, str]] = {}
    for encoding in _LEGACY:
        if (text := _attempt(data, encoding)) is not None:
            readings[encoding] = _oddness(text), _examples(text)[0]
    choices = sorted(readings, key=lambda encoding: readings[encoding][0])
    shown = [f"{encoding} gives {readings[encoding][1]}" for encoding in choices]
    return AmbiguousFile(
        "The file is not UTF-8 and does not look like Windows-1252. Save it as UTF-8, or name "
        f"its encoding with --encoding: {listing(shown, 6)}.",
        "encoding",
        choices,
    )
