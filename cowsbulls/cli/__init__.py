"""The command line: parsing and printing."""

import importlib
import io
import shlex
import sys
from collections import Counter
from typing import Any

import click

from cowsbulls import __version__
from cowsbulls.core.errors import CowsBullsError, worded

COMMANDS = ("serve", "lab", "score", "solve", "words", "compare", "search", "verify", "review")
# Given twice, these and the files would seem to ask for both, and click would drop the first.
_NAMING_ONE = ("--weights", "--column")


def as_flag(option: str, value: object) -> str:
    flag = f"--{option.replace('_', '-')}"
    return flag if value is None or value is True else f"{flag} {shlex.quote(str(value))}"


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Imports only the command that runs, and shows our errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Bare `cowsbulls` serves, so `cowsbulls --port 80` should too.
        if args and args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        given = Counter(arg.partition("=")[0] for arg in rest)
        for option in command.params if command else ():
            flag = option.opts[0]
            names_one = isinstance(option.type, click.Path) or flag in _NAMING_ONE
            if given[flag] > 1 and names_one and flag.startswith("--") and not option.multiple:
                raise BadInput(f"{name} takes one {flag}, and was given {given[flag]}.")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CowsBullsError as error:
            raise BadInput(worded(error, as_flag)) from None
        except MemoryError:
            raise BadInput("Out of memory. Free some, or choose a shorter list.") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{where}{error.strerror or error}") from None


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="cowsbulls", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Cows and Bulls. With no command, serves the app.

    A cow is a right letter in the right place; a bull is a right letter in the wrong place.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8, whatever the system's code page. A console that lacks
            # a word's letters must not end the command.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if ctx.invoked_subcommand is None:
        ctx.invoke(importlib.import_module(f"{__name__}.serve").command)
