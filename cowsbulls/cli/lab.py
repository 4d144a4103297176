"""`cowsbulls lab`: the notebooks, in JupyterLab."""

from pathlib import Path

import click

from cowsbulls.lists.shipped import shipped

NOTEBOOKS = ("tour.ipynb", "strategies.ipynb", "search.ipynb", "app.ipynb")
FOLDER = "cowsbulls-notebooks"


@click.command(
    "lab", context_settings={"ignore_unknown_options": True}, options_metavar="[FOLDER] [OPTIONS]"
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to serve on.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.argument("rest", nargs=-1, type=click.UNPROCESSED, metavar="")
def command(port: int | None, no_browser: bool, rest: tuple[str, ...]) -> None:
    """Copy the notebooks to a folder, and open them in JupyterLab.

    FOLDER is cowsbulls-notebooks unless you give another. A notebook that is already there is
    never replaced. Any other option goes to JupyterLab.
    """
    options = list(rest)
    folder = Path(options.pop(0) if options and not options[0].startswith("-") else FOLDER)
    # Run again from inside the usual folder, it should not make another one there.
    if len(options) == len(rest) and Path.cwd().name == FOLDER:
        folder = Path()
    folder = folder.expanduser().resolve()
    copy_notebooks(folder)
    options += ["--no-browser"] * no_browser + [f"--port={port}"] * (port is not None)
    launch([f"--ServerApp.root_dir={folder}", str(folder / NOTEBOOKS[0]), *options])


def copy_notebooks(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise click.BadParameter(f"{folder} is a file.", param_hint="FOLDER")
    folder.mkdir(parents=True, exist_ok=True)
    source = shipped("notebooks", NOTEBOOKS[0])
    if folder.samefile(source):
        return
    copied = [name for name in NOTEBOOKS if _create(folder / name, (source / name).read_bytes())]
    if copied:
        click.echo(f"Copied {', '.join(copied)} to {folder}", err=True)
    if kept := [name for name in NOTEBOOKS if name not in copied]:
        advice = "For a fresh copy of one, rename it and run this again."
        click.echo(f"Kept your {', '.join(kept)} in {folder}. {advice}", err=True)


def _create(path: Path, content: bytes) -> bool:
    """Write a file unless its name is taken."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # the next run would take half a notebook for the user's own
        raise
    return True


def launch(arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
