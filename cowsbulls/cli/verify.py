"""`cowsbulls verify`."""

from pathlib import Path

import click

from cowsbulls.cli.options import RulesChoice, json_option, print_json, rules_options
from cowsbulls.core.errors import TreeError
from cowsbulls.storage.trees import load_tree


@click.command("verify")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@rules_options
@click.option("--sheet", is_flag=True, help="Print the tree as a cheat sheet.")
@json_option
def command(path: Path, rules: RulesChoice, sheet: bool, as_json: bool) -> None:
    """Replay a saved tree against every secret, and check its constraints.

    The file names its own list and rules. With rules options, it must be a tree for those.
    """
    if sheet and as_json:
        raise click.UsageError("Choose one of --sheet and --json.")
    words = rules.word_list() if rules.given else None
    try:
        tree = load_tree(path, words)
    except OSError:
        raise  # bad input, not a wrong tree
    except TreeError as error:
        raise click.ClickException(str(error)) from None
    weighted = tree.weighted_mean
    if as_json:
        more = {"weighted_mean": weighted} if weighted else {}
        print_json({"total": tree.total, "worst": tree.worst, **more})
    elif sheet:
        click.echo(tree.cheat_sheet(), nl=False)
    else:
        click.echo(
            f"The tree is right for all {tree.scope} "
            f"(repeats: {tree.words.rules.repeats}): "
            f"total {tree.total}, mean {tree.mean:.4f}, worst {tree.worst}"
            + (f", weighted mean {weighted:.4f}." if weighted else ".")
        )
