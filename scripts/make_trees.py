"""Search for the trees in data/trees/. A tree on disk gives way only to a better one.

python scripts/make_trees.py --seconds 600
python scripts/make_trees.py --exact --checkpoints some/folder words-no
"""

import argparse
from pathlib import Path

from cowsbulls.core.tree import Tree
from cowsbulls.lists.builtin import word_list
from cowsbulls.storage.trees import load_tree, save_tree, shipped_path
from cowsbulls.treesearch.driver import search

# The list, the limit on guesses, and whether a proof takes only moments.
GAMES = {
    "words-no": (word_list(), 7, False),
    "words-once": (word_list(repeats="once"), 7, False),
    "words-every": (word_list(repeats="every"), 7, False),
    "digits": (word_list("digits"), 7, True),
    "mastermind": (word_list("mastermind"), 7, True),
    "mastermind-once-within-5": (word_list("mastermind"), 5, True),
    "words-no-within-6": (word_list(), 6, False),
}
# See fewest_late.py.
OPENERS = {"words-no-within-6": "lots"}


def make(name: str, options: argparse.Namespace) -> None:
    words, limit, easy = GAMES[name]
    result = search(
        words,
        max_guesses=limit,
        opener=OPENERS.get(name),
        jobs=options.jobs,
        memory=options.memory,
        checkpoint=options.checkpoints and options.checkpoints / f"{name}.json",
        **({"exact": True} if easy or options.exact else {"seconds": options.seconds}),
    )
    standing = "proved" if result.proved else f"lower bound {result.lower_bound}"
    print(f"{name}: total {result.total}, worst {result.worst}, {standing}, {result.seconds:.0f} s")
    path, surest = shipped_path(words), "-within-" in name
    path = path.with_stem(name) if surest else path
    tree = result.tree and Tree(words, result.tree.paths)  # the opener was only a lead
    old = load_tree(path, words) if path.exists() else None
    if tree and (old is None or (tree.total, tree.worst) < (old.total, old.worst)):
        path.parent.mkdir(exist_ok=True)
        if not surest:
            for stale in path.parent.glob(f"{words.name}-{words.rules.repeats}-{'?' * 8}.json"):
                if "-within-" not in stale.name:
                    stale.unlink()
        save_tree(tree, path)
    if result.cancelled:
        raise SystemExit(130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(GAMES)} (default: all)")
    parser.add_argument("--seconds", type=float, default=600, help="for each list of words")
    parser.add_argument("--exact", action="store_true", help="go on until there is a proof")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--memory", type=int, default=4096, help="in MB")
    parser.add_argument("--checkpoints", type=Path, help="a folder to resume from")
    options = parser.parse_args()
    if unknown := set(options.names) - GAMES.keys():
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    for name in options.names or GAMES:
        make(name, options)


if __name__ == "__main__":
    main()
