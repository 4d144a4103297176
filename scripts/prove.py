"""Prove that no strategy beats the shipped tree on the default list. `make proof` runs this.

Stop it at any time: the next run goes on from its checkpoint, which goes once the proof is done.
"""

import argparse
import sys
from pathlib import Path

from cowsbulls import search, word_list
from cowsbulls.cli.search import Reporter
from cowsbulls.storage.trees import shipped_tree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/proof.json"))
    parser.add_argument("--jobs", type=int, help="default: one a core")
    parser.add_argument("--memory", type=int, default=2100, help="in MB")
    options = parser.parse_args()

    words = word_list()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    result = search(words, exact=True, progress=Reporter(), **vars(options))
    if not result.proved:
        sys.exit(f"Stopped. Run it again to go on from {options.checkpoint}.")
    options.checkpoint.unlink(missing_ok=True)
    print(
        f"Proved in {result.seconds:.0f} s: no strategy that guesses words of the list finds all "
        f"{len(words):,} in fewer than {result.total:,} guesses. "
        f"This tree needs {result.worst} at most."
    )
    shipped = shipped_tree(words)
    if shipped is None or shipped.total != result.total:
        sys.exit(f"But the shipped tree is {shipped}.")
    print("The shipped tree has that total, so Best is optimal.")


if __name__ == "__main__":
    main()
