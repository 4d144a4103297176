"""A recipe for a word list, small enough to store and to put in a link."""

import itertools
from dataclasses import dataclass, replace
from functools import lru_cache

from cowsbulls.core.errors import CowsBullsError, WordListError
from cowsbulls.core.letters import OwnLetters
from cowsbulls.core.rules import Repeats, Rules
from cowsbulls.core.words import MAX_WORDS, WordList
from cowsbulls.lists.builtin import CODE_GAMES, GAMES, built_in, shipped_words, word_list

OWN = "own"
# A stock lists no more codes than this.
MOST_CODES = 300_000


@dataclass(frozen=True)
class Recipe:
    """A built-in game plus the `extra` secrets, or (game `own`) the `extra` words alone.

    `extra` may hold words that the rules keep out, ready for a change of rule.
    `accepted` holds only what the rest does not give, `familiar` is empty where it is the usual,
    and `alphabet` is that of an own list. `letters` are as in `Rules`. The fields are stored as
    they stand, so a new one needs a default.
    """

    game: str = "words"
    length: int = 4
    symbols: int | None = None
    repeats: Repeats = "no"
    extra: tuple[str, ...] = ()
    name: str = ""
    accepted: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    weights: tuple[tuple[str, float], ...] = ()
    alphabet: str | None = None
    letters: OwnLetters = None

    @classmethod
    def of(cls, words: WordList) -> "Recipe":
        """The recipe that gives this list again."""
        rules = words.rules
        symbols = len(rules.alphabet) if rules.alphabet else None
        recipe = cls(words.name, rules.length, symbols, rules.repeats)
        base = built_in(words.name, rules)
        if base is words:  # the usual case, met on every save
            return recipe
        if base and base.rules.alphabet == rules.alphabet and _extends(words, base):
            extra = [word for word in words if word not in base]
            accepted, familiar = base.accepted, base.familiar
        else:
            recipe = cls(OWN, rules.length, None, rules.repeats, (), words.name)
            recipe = replace(recipe, alphabet=rules.alphabet)
            extra, accepted, familiar = list(words), frozenset(), words.secrets
        weights = {**words.weights, **words.dropped} if words.weights else {}
        return replace(
            recipe,
            extra=tuple(sorted([*extra, *words.dropped])),
            accepted=tuple(sorted(words.accepted.difference(accepted, extra))),
            familiar=() if words.familiar == familiar else words.familiar,
            weights=tuple((word, float(weight)) for word, weight in weights.items() if weight),
            letters=rules.letters,
        )

    @property
    def rules(self) -> Rules:
        """The rules of an own list; a built-in game adds its symbols."""
        return Rules(self.length, self.repeats, self.alphabet, letters=self.letters)

    @property
    def texts(self) -> tuple[str, ...]:
        """All that it holds which is cut into letters."""
        return (*self.extra, *self.accepted, self.alphabet or "")

    def words(self) -> WordList:
        if self.game != OWN and not (self.extra or self.accepted or self.familiar or self.weights):
            return word_list(
                self.game, length=self.length, symbols=self.symbols, repeats=self.repeats
            )
        return _build(self)

    def stock(self) -> tuple[list[str], list[str]]:
        """The secrets and the accepted words before the rule `no` drops any.

        Unlike a WordList, they are unchecked, and so quick to get, and may pass its limit.
        """
        spell, length = self.rules.spell, self.length
        secrets = [word for word in self.extra if len(spell(word)) == length]
        accepted = list(self.accepted)
        if self.game == "words":
            secrets += shipped_words(f"common-{length}")
            accepted += shipped_words(f"wide-{length}")
        elif self.game != OWN:
            preset = CODE_GAMES[self.game]
            symbols = preset.symbols[: self.symbols or preset.usual_count]
            if len(symbols) ** length <= MOST_CODES:
                secrets += map("".join, itertools.product(symbols, repeat=length))
        return secrets, accepted


def under(words: WordList, repeats: Repeats) -> WordList:
    """The list under another rule, with the words that `no` dropped if one list can hold them."""
    if repeats == words.rules.repeats:
        return words
    try:
        return replace(Recipe.of(words), repeats=repeats).words()
    except CowsBullsError:
        if repeats == "no":
            raise
        return words.but(rules=replace(words.rules, repeats=repeats))


def _extends(words: WordList, base: WordList) -> bool:
    return base.accepted <= words.accepted and all(word in words for word in base)


@lru_cache(maxsize=4)
def _build(recipe: Recipe) -> WordList:
    rules, secrets, accepted, familiar = (
        recipe.rules,
        recipe.extra,
        recipe.accepted,
        recipe.familiar,
    )
    if recipe.game == OWN:
        # A built-in name would promise a wide list and repairs that an own list does not have.
        name = f"my {recipe.name or 'list'}" if recipe.name in (*GAMES, "") else recipe.name
    else:
        base = Recipe(recipe.game, recipe.length, recipe.symbols, recipe.repeats).words()
        rules, name = replace(base.rules, letters=recipe.letters), base.name
        secrets = tuple({*secrets, *base})
        accepted, familiar = (*accepted, *base.accepted), familiar or base.familiar
    allowed = list(filter(rules.allows, secrets))
    if not allowed and any(len(rules.spell(word)) == rules.length for word in secrets):
        raise WordListError(
            "Every word of this list repeats a letter.", "repeats", ("once", "every")
        )
    weights = dict(recipe.weights)
    words = WordList(
        allowed or secrets,  # which then say what is wrong with them
        rules,
        accepted=filter(rules.allows, accepted),
        familiar=filter(rules.allows, familiar),
        name=name,
        # After a change of rules, the weights may be of other words only.
        weights=None if weights.keys().isdisjoint(allowed) else weights,
    )
    if len(recipe.extra) <= MAX_WORDS:
        dropped = sorted(set(recipe.extra).difference(words))
        words.dropped = {word: weights.get(word, 0.0) for word in dropped}
    return words
