"""Starting from a known tree, and the record of a proof."""

import json
import runpy
import shutil
import threading
from pathlib import Path

import pytest

import cowsbulls as cb
from cowsbulls.storage.trees import Proof, read_shipped, shipped_path, shipped_tree, write_tree
from tests.treesearch.brute import least_total, random_list

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "prove.py"))


def first_in_hand(source, **options):
    cancel, seen = threading.Event(), []

    def note(now):
        if now.total:
            seen.append(now.total)
            cancel.set()

    result = cb.search(source, exact=True, progress=note, cancel=cancel, **options)
    assert result.total <= seen[0]
    return seen[0]


def test_an_exact_search_starts_from_the_best_shipped_tree_that_fits():
    assert first_in_hand(cb.word_list()) == 9314
    assert first_in_hand(cb.word_list(), max_guesses=6) == 9451
    assert first_in_hand(cb.word_list(), opener="lots") == 9451
    assert first_in_hand(cb.word_list(), guesses="candidates") > 9451
    position, tree = cb.start().after("pats", 0, 1), shipped_tree(cb.word_list())
    rest = sum(len(tree.paths[secret]) - 1 for secret in position.candidates)
    assert first_in_hand(position) == rest


def test_a_timed_search_that_finds_no_tree_gives_a_shipped_one():
    result = cb.search(max_guesses=6, seconds=0.01)
    assert (result.tree.paths, result.proved) == (cb.tree_of("surest").paths, False)
    assert cb.search(max_guesses=6, seconds=0.01, opener="pats").tree is None


def test_a_given_tree_is_kept_or_beaten(tmp_path):
    words = random_list(5, 40, symbols=12)
    best, poor = (
        cb.search(words, exact=True).tree,
        cb.search(words, width=1, opener=words.secrets[0]).tree,
    )
    assert poor.total > best.total
    assert cb.search(words, width=1, start_from=best).total == best.total
    # A file's own claim to be proved counts for nothing.
    write_tree(poor, tmp_path / "tree.json", Proof(None))
    assert cb.search(words, exact=True, start_from=tmp_path / "tree.json").total == best.total


def test_a_given_tree_that_does_not_fit_is_refused():
    words = cb.word_list("mastermind")
    for source, options, reason in (
        (words, {"max_guesses": 5}, "up to 6 guesses, and the limit is 5"),
        (words, {"opener": "1122"}, "opens with"),
        (words, {"guesses": "candidates"}, "cannot be the secret"),
        (cb.start(words).after("1111", 1, 0), {}, "no guess for 1111="),
        (cb.word_list(), {}, "another list"),
    ):
        with pytest.raises(cb.TreeError, match=reason):
            cb.search(source, start_from=shipped_tree(words), **options)


def test_each_shipped_tree_has_a_name_and_its_record_fits_it():
    files = SCRIPT["shipped_files"]()
    assert len(files) == 7 and files["words-no"] == shipped_path(cb.word_list())
    for name, path in files.items():
        document = json.loads(path.read_text())
        if "-within-" in name and "proved" in document:
            assert document["proved"] == {"max_guesses": document["worst"]}


def test_only_a_finished_proof_is_recorded(tmp_path, monkeypatch):
    path, checkpoint, prove = tmp_path / "tree.json", tmp_path / "proof.json", SCRIPT["prove"]
    cb.save_tree(shipped_tree(cb.word_list()), path)
    cancel = threading.Event()
    cancel.set()
    with monkeypatch.context() as patch:
        patch.setitem(
            prove.__globals__, "search", lambda *a, **k: cb.search(*a, **k, cancel=cancel)
        )
        with pytest.raises(SystemExit, match="Stopped"):
            prove(path, None, checkpoint, 1, 64)
    assert read_shipped(path).proved is None and checkpoint.exists()

    checkpoint.unlink()
    words = random_list(5, 40, symbols=12)
    cb.save_tree(poor := cb.search(words, width=1, opener=words.secrets[0]).tree, path)
    prove(path, poor.worst, checkpoint, 1, 64)
    tree, proved = read_shipped(path)
    assert (tree.total, proved) == (least_total(words, poor.worst), Proof(poor.worst))
    assert not checkpoint.exists()
    # A tree that is saved again is no longer the one that was proved.
    cb.save_tree(tree, shutil.copy(path, tmp_path / "copy.json"))
    assert read_shipped(tmp_path / "copy.json").proved is None
