"""Prove that no strategy beats a shipped tree, and record that in its file. `make proof` runs this.

Stop it at any time: the next run goes on from its checkpoint, which goes once the proof is done.
If the proof finds a better tree, that one is shipped instead.
"""

import argparse
import re
import sys
from pathlib import Path

from cowsbulls import search
from cowsbulls.cli.search import Reporter
from cowsbulls.lists.shipped import data_dir
from cowsbulls.storage.trees import Proof, read_shipped, write_tree


def shipped_files() -> dict[str, Path]:
    """Each shipped tree under the name of its file, less the list's fingerprint."""
    paths = sorted((data_dir() / "trees").glob("*.json"))
    return {re.sub("-[0-9a-f]{8}$", "", path.stem): path for path in paths}


def prove(path: Path, limit: int | None, checkpoint: Path, jobs: int | None, memory: int) -> None:
    shipped, record = read_shipped(path)
    if limit and limit < shipped.worst:
        sys.exit(f"The tree takes up to {shipped.worst} guesses, so the limit cannot be {limit}.")
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    result = search(
        shipped.words,
        exact=True,
        max_guesses=limit,
        start_from=shipped,
        checkpoint=checkpoint,
        progress=Reporter(),
        jobs=jobs,
        memory=memory,
    )
    tree = result.tree
    if tree is None or not result.proved:
        sys.exit(f"Stopped. Run it again to go on from {checkpoint}.")
    within = f" within {limit} guesses" if limit else ""
    print(
        f"Proved in {result.seconds:.0f} s: no strategy that guesses words of the list finds all "
        f"{len(tree.words):,}{within} with a total below {tree.total:,}."
    )
    if tree.total < shipped.total:
        if tree.worst > shipped.worst:
            sys.exit(
                f"That tree takes up to {tree.worst} guesses, and the shipped one promises "
                f"{shipped.worst}, so nothing is changed. The tree is in {checkpoint}. "
                f"To prove the best within {shipped.worst}, give --max-guesses {shipped.worst}."
            )
        write_tree(tree, path, Proof(limit))
        print(f"The shipped tree had {shipped.total:,}, so this one replaces it in {path}.")
    else:
        # A proof without a limit says more than one with a limit.
        write_tree(shipped, path, record if record == Proof(None) else Proof(limit))
        print(f"The shipped tree has that total, and {path} records the proof.")
    checkpoint.unlink(missing_ok=True)


def main() -> None:
    files = shipped_files()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", default="words-no", choices=files)
    parser.add_argument("--max-guesses", type=int, help="default: that in the name, if any")
    parser.add_argument("--checkpoint", type=Path, help="default: build/proof-NAME.json")
    parser.add_argument("--jobs", type=int, help="default: one a core")
    parser.add_argument("--memory", type=int, default=2100, help="in MB")
    options = parser.parse_args()

    name, limit = options.name, options.max_guesses
    if named := re.search(r"-within-(\d+)$", name):
        if limit not in (None, int(named[1])):
            parser.error(f"{name} has a limit of its own")
        limit = int(named[1])
    elif limit:
        name += f"-max-{limit}"
    checkpoint = options.checkpoint or Path("build", f"proof-{name}.json")
    prove(files[options.name], limit, checkpoint, options.jobs, options.memory)


if __name__ == "__main__":
    main()
