"""A recipe for a word list, small enough to store and to put in a link."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cowsbulls.core.letters import LETTERING
from cowsbulls.core.rules import Repeats, Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import GAMES, built_in, word_list

OWN = "own"


@dataclass(frozen=True)
class Recipe:
    """A built-in game plus the `extra` secrets, or (game `own`) the `extra` words alone.

    `extra` may hold words that the rules keep out, ready for a change of rule.
    `accepted` holds only what the rest does not give, `familiar` is empty where it is the usual,
    and `alphabet` is that of an own list.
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
    lettering: int = LETTERING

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
        weights = {**words.weights, **words.aside} if words.weights else {}
        return replace(
            recipe,
            extra=tuple(sorted([*extra, *words.aside])),
            accepted=tuple(sorted(words.accepted.difference(accepted, extra))),
            familiar=() if words.familiar == familiar else words.familiar,
            weights=tuple((word, float(weight)) for word, weight in weights.items() if weight),
            lettering=rules.lettering,
        )

    @property
    def rules(self) -> Rules:
        """The rules of an own list; a built-in game adds its symbols."""
        return Rules(self.length, self.repeats, self.alphabet, lettering=self.lettering)

    def lettered(self, lettering: int = LETTERING) -> "Recipe":
        """The recipe under another lettering. An old list stays old if its lengths would change."""
        if lettering == self.lettering:
            return self
        other = replace(self, lettering=lettering)
        whole = lettering < self.lettering or all(
            len(other.rules.spell(word)) == self.length for word in self.extra
        )
        return other if whole and any(map(other.rules.allows, self.extra)) else self

    def words(self) -> WordList:
        if self.game != OWN and not (self.extra or self.accepted or self.familiar or self.weights):
            return word_list(
                self.game, length=self.length, symbols=self.symbols, repeats=self.repeats
            )
        return _build(self)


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
        rules, name = replace(base.rules, lettering=recipe.lettering), base.name
        secrets = tuple({*secrets, *base})
        accepted, familiar = (*accepted, *base.accepted), familiar or base.familiar
    # After a change of rules, the weights may be of other words only.
    weights = dict(recipe.weights)
    weighed = any(rules.allows(word) for word in weights.keys() & secrets)
    return WordList.sifted(
        secrets,
        rules,
        accepted=accepted,
        familiar=familiar,
        name=name,
        weights=weights if weighed else None,
    )
