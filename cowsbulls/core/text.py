"""How words and counts are shown in messages."""

from cowsbulls.core.letters import capitals


def printable(text: str, most: int = 40) -> str:
    """Someone's text, made short and free of control characters."""
    return "".join(c if c.isprintable() else "?" for c in text[:most]) + "…" * (len(text) > most)


def quote(text: str, most: int = 24) -> str:
    """A person's word as a message shows it: printable, and in capitals."""
    return capitals(printable(text, most))


def plural(count: int, noun: str, nouns: str = "") -> str:
    """`1 cow`, `2 cows`, `1,870 words`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
