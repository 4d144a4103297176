"""Rendering the templates. Everything put into them is escaped."""

import base64
import datetime
import math
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from cowsbulls.analysis.colours import DARK, LIGHT
from cowsbulls.core.rules import Reply
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import GAMES
from cowsbulls.treesearch.compiled import COMPILING
from cowsbulls.ui.compiled import CompiledTemplates

_HERE = Path(__file__).parent
STATIC = _HERE / "static"
REPEATS_LABELS = {"no": "Not allowed", "once": "Count once", "every": "Count every time"}
_CONTROLS = {"skip_capitalised": "Leave out capitalised words"}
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


def own_name(words: WordList) -> str:
    """`week3.xlsx, 40 words` for a list that is not built in; else nothing."""
    return "" if words.name in GAMES else f"{words.name}, {plural(len(words), words.noun)}"


def direction(word: str) -> str:
    """Stated outright, since Chromium does not work out `dir="auto"` again when tiles change."""
    return "rtl" if unicodedata.bidirectional(word[0]) in ("R", "AL") else "ltr"


def list_direction(words: WordList) -> str:
    return direction(words.secrets[len(words) // 2])


def long_date(day: datetime.date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def short_date(day: datetime.date) -> str:
    return f"{day.day} {day:%b}"


def image_address(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def as_control(option: str, value: object) -> str:
    """An error's option, as Settings calls it."""
    label = _CONTROLS.get(option, option.capitalize())
    if option == "repeats" and value is not None:
        value = REPEATS_LABELS.get(str(value), value)
    return f"“{label}”" if value is None or value is True else f"“{label}: {value}”"


def modules() -> dict[str, str]:
    """The text of each script that static/panel.js imports, by its name."""
    paths = sorted(STATIC.glob("*.js"))
    return {path.stem: path.read_text("utf-8") for path in paths if path.stem != "panel"}


def styles(*names: str) -> str:
    themes = f'.cb {{ {LIGHT.css()} }}\n.cb[data-theme="dark"] {{ {DARK.css()} }}'
    return "\n".join([themes, *((STATIC / name).read_text("utf-8") for name in names)])


def percent(chance: float) -> str:
    """A chance that is neither none nor sure is never shown as either."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{round(100 * chance, 1):g}%"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(Path(__file__)),
    )
    environment.filters.update(
        caps=jinja2.pass_context(lambda page, word: page["spelling"].capitals(word)),
        spell=jinja2.pass_context(lambda page, word: page["spelling"].rules.spell(word)),
        fold=jinja2.pass_context(lambda page, word: page["spelling"].rules.fold(word)),
        direction=direction,
        list_direction=list_direction,
        long_date=long_date,
        short_date=short_date,
        kind_of_word=kind_of_word,
        log=math.log,
        own_name=own_name,
        percent=percent,
        plural=plural,
        unit=unit,
    )
    environment.globals.update(zip=zip, COMPILING=COMPILING)
    return environment


def page(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(**context)
