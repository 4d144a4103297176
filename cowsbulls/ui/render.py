"""Rendering the templates. Everything put into them is escaped."""

import base64
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from cowsbulls.core.letters import capitals, spell
from cowsbulls.core.rules import Reply
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList

_HERE = Path(__file__).parent
_NUMBERS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1))


class Names(NamedTuple):
    """What the two counts are called. Only labels change with the classic names."""

    right: str
    wrong: str

    @classmethod
    def of(cls, classic: bool) -> "Names":
        return cls("bull", "cow") if classic else cls("cow", "bull")

    def reply(self, reply: Reply) -> str:
        return f"{plural(reply.cows, self.right)}, {plural(reply.bulls, self.wrong)}"


def unit(words: WordList) -> str:
    return "symbol" if words.rules.alphabet else "letter"


def kind_of_word(words: WordList) -> str:
    """`a four-letter word`, or `a code of four symbols from 123456`."""
    rules = words.rules
    length = _NUMBERS.get(rules.length, str(rules.length))
    if rules.alphabet:
        return f"a code of {length} symbols from {rules.alphabet}"
    return f"{'an' if rules.length in (8, 11) else 'a'} {length}-letter word"


def image_address(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def static(*names: str) -> str:
    return "\n".join((_HERE / "static" / name).read_text("utf-8") for name in names)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        caps=capitals, plural=plural, spell=spell, unit=unit, kind_of_word=kind_of_word
    )
    environment.globals["zip"] = zip
    return environment


def page(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(**context)
