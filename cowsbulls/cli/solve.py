"""`cowsbulls solve`: the candidates and the next guess, or what would explain there being none."""

import re
import sys
import textwrap
from collections.abc import Sequence
from contextlib import redirect_stdout

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.coach.account import Account, account
from cowsbulls.coach.explain import check_word
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.repairs import Repair, repairs, swap_offer, swapped
from cowsbulls.core.errors import CowsBullsError, ImpossibleReply
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.text import plural, quote
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import entry_of, find_strategy
from cowsbulls.strategies.running import ask
from cowsbulls.treesearch.compiled import COMPILING

_TURN = re.compile(r"(.*)=\s*(-?\d{1,9})\s*/\s*(-?\d{1,9})\s*")
CANDIDATES_SHOWN = 60
REPAIRS_SHOWN = 10


@click.command("solve")
@click.argument("turns", nargs=-1, metavar="[GUESS=COWS/BULLS]...")
@click.option(
    "--strategy",
    default="best",
    show_default=True,
    metavar="S",
    help="A name, or file.py:function.",
)
@click.option(
    "--play-on",
    "playing_on",
    is_flag=True,
    help="When no word fits, allow for a rarer word, a repeated letter and one wrong reply.",
)
@rules_options
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    turns: Sequence[str],
    strategy: str,
    playing_on: bool,
    rules: RulesChoice,
    as_json: bool,
) -> None:
    """Show the words that fit the turns so far, and the next guess.

    For example: cowsbulls solve sate=0/2 rein=1/1

    When there is no guess to make, shows what would explain it, and exits with status 1.
    """
    position = _replay(rules.word_list(), turns, playing_on)
    game = account(position)
    shown = game if playing_on else position
    guess = None
    # Whatever a user's strategy prints must not spoil the result.
    with redirect_stdout(sys.stderr):
        player = find_strategy(strategy, allow_import=True)
        if position.solved and (playing_on or position.candidates):
            guess = position.turns[-1].guess
        elif position.candidates:
            warn_of_compiling(player, position)
            guess = ask(player, position)
        elif shown.candidates:
            guess = play_on(game)
    if as_json:
        entries = [_entry(repair) for repair in repairs(position)]
        result = {"candidates": shown.candidates, "guess": guess, "repairs": entries}
        print_json(result | _widening(game) if playing_on else result)
    elif guess is None:
        _show_repairs(position, repairs(position))
        _show_way_on(game)
    else:
        _show_guess(shown, guess)
        _show_causes(position)
    if guess is None:
        ctx.exit(1)


def warn_of_compiling(strategy: Strategy, position: Position) -> None:
    """Explain the wait if the strategy must compile before it can answer here."""
    if entry_of(strategy).must_compile(position):
        click.echo(COMPILING, err=True)


def _replay(words: WordList, turns: Sequence[str], playing_on: bool) -> Position:
    position = Position.replay(words)
    for number, text in enumerate(turns, 1):
        if not (match := _TURN.fullmatch(text)):
            raise CowsBullsError(f"Write a turn as GUESS=COWS/BULLS, not as {quote(text)}.")
        turn = match[1], int(match[2]), int(match[3])
        try:
            if not playing_on:
                words.check_word(turn[0])
                words.rules.check_reply(*turn[1:])
            position = position.after(*turn, any_repeats=playing_on)
        except CowsBullsError as error:
            advice = ""
            if isinstance(error, ImpossibleReply) and swapped(position, *turn):
                advice = " Are the counts swapped? The one for the right place comes first."
            elif match[1].isdigit() and not words.rules.alphabet:
                advice = " For codes, give --game digits or --game mastermind."
            elif error.rule == "repeats":
                advice = " To allow that, give --repeats once, --repeats every or --play-on."
            raise type(error)(f"Turn {number}: {error.cause}{advice}", rule=error.rule) from None
    return position


def _entry(repair: Repair) -> dict[str, object]:
    entry: dict[str, object] = {"kind": repair.kind, "candidates": repair.candidates}
    if repair.reply is not None:
        entry |= {"turn": repair.turn, **repair.reply._asdict()}
    if repair.repeats is not None:
        entry["repeats"] = repair.repeats
    return entry


def _widening(game: Position) -> dict[str, object]:
    if isinstance(game, Account):
        return {"widened_at": game.widened_at, "unsayable": game.unsayable}
    return {"widened_at": None, "unsayable": 0}


def _some(position: Position, most: int) -> str:
    """The candidates, the likeliest first on a list with weights."""
    weights = position.words.weights or {}
    words = sorted(position.candidates, key=lambda word: -weights.get(word, 0))
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return " ".join(map(position.words.capitals, words[:most])) + rest


def _show_guess(position: Position, guess: str) -> None:
    noun, guess = position.words.noun, position.words.capitals(guess)
    if position.solved:
        click.echo(f"Solved: {guess}, in {plural(len(position.turns), 'turn')}.")
        return
    if isinstance(position, Account):
        click.echo(f"No listed {noun} fits since turn {position.widened_at}; looking further.")
    count = len(position.candidates)
    click.echo(f"{plural(count, noun)} {'fits' if count == 1 else 'fit'}:")
    click.echo(textwrap.indent(textwrap.fill(_some(position, CANDIDATES_SHOWN), 76), "  "))
    click.echo(f"Next guess: {guess}")


def _show_causes(position: Position) -> None:
    """What happened in a game that was won by playing on; before the win, any swapped names."""
    if position.candidates:
        return
    if position.solved:
        check = check_word(position, position.turns[-1].guess)
        capitals = position.words.capitals
        if not check.legal:
            click.echo(f"  {capitals(check.word)} has a repeat.")
        elif not check.listed:
            click.echo(f"  {capitals(check.word)} is not among the list's secrets.")
        if check.cause == "swapped":
            click.echo("  Cows and bulls were swapped throughout.")
            return
        if check.cause == "repeats":
            click.echo(f"  Repeats were counted as with --repeats {check.repeats}.")
        for slip in check.unexplained:
            guess = capitals(slip.guess)
            click.echo(f"  {guess} (turn {slip.turn}) scores {slip.right}, not {slip.given}.")
    if mended := swap_offer(position):
        click.echo(f"Or, if cows and bulls were swapped throughout: {_some(mended, 5)}")


def _show_repairs(position: Position, found: Sequence[Repair]) -> None:
    noun = position.words.noun
    click.echo(f"No {noun} fits{'.' if found else ', and no single mistake explains it.'}")
    for repair in found[:REPAIRS_SHOWN]:
        click.echo(f"  If {_condition(position, repair)}: {_some(repair.position, 5)}")
    if len(found) > REPAIRS_SHOWN:
        click.echo(f"  --json lists {len(found) - REPAIRS_SHOWN:,} more.")


def _show_way_on(game: Position) -> None:
    if game.solved:
        return
    if game.candidates:
        click.echo(f"To play on, give --play-on and guess {game.words.capitals(play_on(game))}.")
    elif isinstance(game, Account) and game.unsayable:
        click.echo("What is left is a word that the computer does not say. Which was yours?")


def _condition(position: Position, repair: Repair) -> str:
    if repair.kind != "repeats":
        return repair.condition()
    cause = "a letter is repeated" if position.rules.repeats == "no" else "the other rule was used"
    return f"{cause} (--repeats {repair.repeats})"
