"""A recipe for a word list, small enough to store and to put in a link."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cowsbulls.core.errors import WordListError
from cowsbulls.core.letters import spell
from cowsbulls.core.rules import Repeats, Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import GAMES, built_in, word_list

OWN = "own"


@dataclass(frozen=True)
class Setup:
    """A built-in game plus the `extra` secrets, or (game `own`) the `extra` words alone.

    An own list may hold words with a repeated letter under `no`, ready for a change of rule.
    """

    game: str = "words"
    length: int = 4
    symbols: int | None = None
    repeats: Repeats = "no"
    extra: tuple[str, ...] = ()
    name: str = ""

    @classmethod
    def of(cls, words: WordList) -> "Setup":
        """The recipe that gives this list's secrets again."""
        rules = words.rules
        symbols = len(rules.alphabet) if rules.alphabet else None
        plain = cls(words.name, rules.length, symbols, rules.repeats)
        base = built_in(words.name, rules)
        if base is words:  # the usual case, met on every save
            return plain
        if base is not None and all(word in words for word in base.secrets):
            return replace(plain, extra=tuple(w for w in words.secrets if w not in base))
        return cls(OWN, rules.length, None, rules.repeats, words.secrets, words.name)

    def words(self) -> WordList:
        if self.game != OWN and not self.extra:
            return word_list(
                self.game, length=self.length, symbols=self.symbols, repeats=self.repeats
            )
        return _build(self)


@lru_cache(maxsize=4)
def _build(setup: Setup) -> WordList:
    rules = Rules(setup.length, setup.repeats)
    allowed = [
        word
        for word in setup.extra
        if rules.repeats != "no" or len(set(spell(word))) == len(spell(word))
    ]
    if setup.game != OWN:
        return replace(setup, extra=()).words().with_secrets(*allowed)
    if setup.extra and not allowed:
        raise WordListError("Every word of this list repeats a letter, so repeats must stay on.")
    # A built-in name would promise a wide list and repairs that an own list does not have.
    name = f"my {setup.name or 'list'}" if setup.name in (*GAMES, "") else setup.name
    return WordList(allowed, rules, name=name)
