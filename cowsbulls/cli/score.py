"""`cowsbulls score`: the reply to one guess."""

from dataclasses import replace

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.core.letters import fold, normalise
from cowsbulls.core.rules import Rules, score
from cowsbulls.core.text import plural
from cowsbulls.lists.builtin import CODE_GAMES


@click.command("score")
@click.argument("guess")
@click.argument("secret")
@rules_options
@json_option
def command(guess: str, secret: str, rules: RulesChoice, as_json: bool) -> None:
    """Score GUESS against SECRET.

    Any two words of one length will do, listed or not. Every misplaced letter of the guess
    counts if the secret has it, unless you give --repeats once or --game mastermind.
    With --words, --length or --symbols, both must be words that such a list could hold.
    """
    if rules.weights is not None:
        raise click.UsageError("--weights has no bearing on a score.")
    game = CODE_GAMES.get(rules.game or "")
    usual = game.usual_repeats if game else "no"
    repeats = usual if rules.repeats in (None, "no") else rules.repeats
    if replace(rules, game=None, repeats=None).given:
        guess, secret = _spelt(rules, guess, secret)
    cows, bulls = score(guess, secret, "once" if repeats == "once" else "every")
    if as_json:
        print_json({"cows": cows, "bulls": bulls})
    else:
        click.echo(f"{plural(cows, 'cow')} (right place), {plural(bulls, 'bull')} (wrong place)")


def _spelt(rules: RulesChoice, *pair: str) -> list[str]:
    """The words as the options' list spells them, if they have its length and its symbols."""
    length = len(fold(normalise(pair[0]))) if rules.length is None else rules.length
    if rules.file is not None:
        words = replace(rules, length=length).word_list()
        return [words.check_word(word, any_repeats=True) for word in pair]
    # A short list has the same symbols, and this length may have no list or one too long to make.
    short = replace(rules, length=1 if rules.game in CODE_GAMES else None, repeats=None).word_list()
    for word in pair:
        Rules(length, "every", short.rules.alphabet).check_word(word)
    return list(pair)
