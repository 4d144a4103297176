"""Every public function refuses a wrong type with one of our errors, and never takes it."""

import datetime
import inspect
from functools import partial
from pathlib import Path

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import cowsbulls as cb
from cowsbulls.strategies.registry import STRATEGIES

WORDS = cb.WordList(["band", "bond", "fond", "quit"])
POSITION = cb.start(WORDS).after("quit", 0, 0)
TREE = cb.Tree(cb.WordList(["bond"]), {"bond": ["bond"]})
WORD_KEYS = {"bond": None}
VALUES = [None, 3, 2.5, "text", b"bond", [3], WORD_KEYS, object()]

# Which of those are of a right type for which arguments. So is None, where it is the default.
FITTING = [
    (None, "count memory seed"),
    (3, "count cows depth jobs length max_guesses memory move_seconds seconds seed trials"),
    (2.5, "move_seconds seconds"),
    ("text", "alphabet checkpoint guess known name path secret word"),
    (b"bond", "source"),
    (WORD_KEYS, "accepted familiar guesses known secrets"),
]

# A right value for each argument that has no default, or whose default is slow; by its name,
# or where that is not enough by the function's too.
RIGHT = {
    "words": WORDS,
    "position": POSITION,
    "secret": "bond",
    "secrets": ["bond"],
    "word": "bond",
    "text": "bond",
    "guess": "band",
    "guesses": ["band", "bond"],
    "cows": 3,
    "bulls": 0,
    "turn": 1,
    "strategy": cb.find_strategy("entropy"),
    "strategies": ["simple"],
    "name": "simple",
    "source": b"bond\nband\n",
    "link": cb.challenge_code(cb.word_list(), "bond"),
    "path": "tree.json",
    "tree": TREE,
    "paths": TREE.paths,
    "day": datetime.date(2026, 3, 13),
    "best": cb.find_strategy("simple"),
    "jobs": 1,
    "seconds": 0.05,
    ("Tree", "words"): TREE.words,
    ("load_tree", "words"): None,
    ("Game", "day"): None,
    ("search", "guesses"): "secrets",
    ("Tree", "guesses"): "secrets",
    ("Comparison.plot_tree", "strategy"): "simple",
}
SLOW_DEFAULTS = {("opener_table", "words"), ("regret_table", "words")}


def played():
    match = cb.Match(POSITION)
    match.play("band", 3, 0)
    return match


def results():
    return cb.compare("simple", WORDS)


def is_error(value):
    return isinstance(value, type) and issubclass(value, Exception)


# An error or a Reply holds anything, and a Position comes from `start`.
CALLABLES = {
    name: partial(getattr, cb, name)
    for name in cb.__all__
    if name not in ("Position", "Reply") and not is_error(getattr(cb, name))
} | {
    "Position.after": lambda: POSITION.after,
    "Position.partition": lambda: POSITION.partition,
    "Match.play": lambda: cb.Match(POSITION).play,
    "Match.correct": lambda: played().correct,
    "Game.guess": lambda: cb.Game(WORDS, "bond").guess,
    "Tree.after": lambda: cb.tree_of("simple", WORDS).after,
    "Tree.plot": lambda: TREE.plot,
    "Tree.__call__": lambda: TREE.__call__,
    "Comparison.paths": lambda: results().paths,
    "Comparison.plot_tree": lambda: results().plot_tree,
    "Comparison.plot_shrinkage": lambda: results().plot_shrinkage,
    "with_opener(...)": lambda: cb.with_opener("bond"),
    **{name: partial(cb.find_strategy, name) for name in STRATEGIES},
}


@pytest.mark.parametrize("name", sorted(CALLABLES))
def test_a_wrong_type_is_named(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cb.save_tree(TREE, Path("tree.json"))
    parameters = inspect.signature(CALLABLES[name]()).parameters
    right = {key: RIGHT.get((name, key), RIGHT[key]) for key in parameters if key in RIGHT}
    if name == "Tree.__call__":
        right["position"] = cb.start(TREE.words)
    if "ax" in parameters:
        right["ax"] = Figure().add_subplot()

    def call(arguments):
        rest = next((key for key, p in parameters.items() if p.kind == p.VAR_POSITIONAL), None)
        if rest not in arguments:
            return CALLABLES[name]()(**arguments)
        first, more = arguments.pop(next(iter(parameters))), arguments.pop(rest)
        return CALLABLES[name]()(first, *(more if isinstance(more, list) else [more]), **arguments)

    call(dict(right))
    faults = []
    # As in matplotlib, anything can be a label.
    for key in parameters.keys() - {"label"}:
        for value in VALUES:
            if value is None and (name, key) in SLOW_DEFAULTS:
                continue
            try:
                call(right | {key: value})
            except (cb.CowsBullsError, FileNotFoundError):
                pass
            except Exception as error:
                faults.append(f"{key}={value!r} raised {error!r}")
            else:
                fits = any(value == v and key in keys.split() for v, keys in FITTING)
                if not fits and value is not parameters[key].default:
                    faults.append(f"{key}={value!r} was taken")
    pyplot.close("all")
    assert faults == []
