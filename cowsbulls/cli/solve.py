"""`cowsbulls solve`: the candidates and the next guess, or what would explain there being none."""

import re
import sys
import textwrap
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.coach.forgive import play_on, suspects
from cowsbulls.coach.repairs import Repair, repairs, swapped
from cowsbulls.core.errors import CowsBullsError, ImpossibleReply
from cowsbulls.core.letters import capitals
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.rules import Repeats
from cowsbulls.core.text import plural, quote
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import ask, entry_of, find_strategy

_TURN = re.compile(r"(.*)=\s*(-?\d{1,9})\s*/\s*(-?\d{1,9})\s*")
CANDIDATES_SHOWN = 60
REPAIRS_SHOWN = 10


@click.command("solve")
@click.argument("turns", nargs=-1, metavar="[GUESS=COWS/BULLS]...")
@click.option(
    "--strategy", default="best", show_default=True, metavar="S", help="A name or module:function."
)
@rules_options
@json_option
@click.pass_context
def command(
    ctx: click.Context, turns: Sequence[str], strategy: str, rules: RulesChoice, as_json: bool
) -> None:
    """Show the words that fit the turns so far, and the next guess.

    For example: cowsbulls solve sate=0/2 rein=1/1

    When no word fits, shows what would explain it, and exits with status 1.
    """
    position = _replay(rules.word_list(), turns)
    guess = None
    # Whatever a user's strategy prints must not spoil the result.
    with redirect_stdout(sys.stderr):
        player = find_strategy(strategy, allow_import=True)
        if position.candidates:
            warn_of_compiling(player, position)
            guess = position.candidates[0] if position.solved else ask(player, position)
    found = repairs(position, wider=partial(_read_again, rules, position.rules.length))
    if as_json:
        entries = [_entry(repair) for repair in found]
        print_json({"candidates": position.candidates, "guess": guess, "repairs": entries})
    elif guess is None:
        _show_repairs(position, found)
    else:
        _show_guess(position, guess)
    if guess is None:
        ctx.exit(1)


def warn_of_compiling(strategy: Strategy, position: Position) -> None:
    """Explain the wait if the strategy must compile before it can answer here."""
    if entry_of(strategy).must_compile(position):
        click.echo("Compiling the search. This happens once.", err=True)


def _replay(words: WordList, turns: Sequence[str]) -> Position:
    position = Position.replay(words)
    for number, text in enumerate(turns, 1):
        if not (match := _TURN.fullmatch(text)):
            raise CowsBullsError(f"Write a turn as GUESS=COWS/BULLS, not as {quote(text)}.")
        turn = match[1], int(match[2]), int(match[3])
        try:
            position = position.after(*turn)
        except CowsBullsError as error:
            advice = ""
            if isinstance(error, ImpossibleReply) and swapped(position, *turn):
                advice = " Are the counts swapped? The one for the right place comes first."
            elif match[1].isdigit() and not words.rules.alphabet:
                advice = " For codes, give --game digits or --game mastermind."
            elif error.rule == "repeats":
                advice = " To allow that, give --repeats once or --repeats every."
            raise type(error)(f"Turn {number}: {error.cause}{advice}", rule=error.rule) from None
    return position


def _read_again(rules: RulesChoice, length: int, repeats: Repeats) -> WordList | None:
    from cowsbulls.lists.reader import read_words

    # A pipe can be read only once.
    if rules.file is None or not rules.file.is_file():
        return None
    try:
        return read_words(
            rules.file, length=length, repeats=repeats, column=rules.column, encoding=rules.encoding
        ).words
    except CowsBullsError:
        return None


def _entry(repair: Repair) -> dict[str, object]:
    entry: dict[str, object] = {"kind": repair.kind, "candidates": repair.candidates}
    if repair.reply is not None:
        entry |= {"turn": repair.turn, **repair.reply._asdict()}
    if repair.repeats is not None:
        entry["repeats"] = repair.repeats
    return entry


def _some(words: Sequence[str], most: int) -> str:
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return " ".join(map(capitals, words[:most])) + rest


def _show_guess(position: Position, guess: str) -> None:
    if position.solved:
        click.echo(f"Solved: {capitals(guess)}, in {plural(len(position.turns), 'turn')}.")
        return
    count = len(position.candidates)
    click.echo(f"{plural(count, position.words.noun)} {'fits' if count == 1 else 'fit'}:")
    shown = _some(position.candidates, CANDIDATES_SHOWN)
    click.echo(textwrap.indent(textwrap.fill(shown, 76), "  "))
    click.echo(f"Next guess: {capitals(guess)}")


def _show_repairs(position: Position, found: Sequence[Repair]) -> None:
    noun = position.words.noun
    click.echo(f"No {noun} fits{'.' if found else ', and no single mistake explains it.'}")
    for repair in found[:REPAIRS_SHOWN]:
        click.echo(f"  If {_condition(position, repair)}: {_some(repair.candidates, 5)}")
    if len(found) > REPAIRS_SHOWN:
        click.echo(f"  --json lists {len(found) - REPAIRS_SHOWN:,} more.")
    if suspects(position) and not position.solved:
        click.echo(f"To play on, taking one reply as wrong, guess {capitals(play_on(position))}.")


def _condition(position: Position, repair: Repair) -> str:
    if repair.turn is not None:
        guess = position.turns[repair.turn - 1].guess
        return f"{capitals(guess)} (turn {repair.turn}) was {repair.reply}"
    if repair.kind == "swapped":
        return "cows and bulls were swapped throughout"
    if repair.kind == "unlisted":
        return "the word is only on the wide list"
    cause = "a letter is repeated" if position.rules.repeats == "no" else "the other rule was used"
    return f"{cause} (--repeats {repair.repeats})"
