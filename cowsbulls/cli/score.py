"""`cowsbulls score`: the reply to one guess."""

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.core.rules import score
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
    """
    game = CODE_GAMES.get(rules.game or "")
    usual = game.usual_repeats if game else "no"
    repeats = usual if rules.repeats in (None, "no") else rules.repeats
    cows, bulls = score(guess, secret, "once" if repeats == "once" else "every")
    if as_json:
        print_json({"cows": cows, "bulls": bulls})
    else:
        click.echo(f"{plural(cows, 'cow')} (right place), {plural(bulls, 'bull')} (wrong place)")
