"""The modes, stopping, checkpoints and the cluster."""

import json
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from cowsbulls import WordList, load_tree, start, word_list
from cowsbulls.core.errors import IllegalGuess, RulesError, SavedDataError
from cowsbulls.treesearch import pools, watch
from cowsbulls.treesearch.driver import search
from cowsbulls.treesearch.tasks import Attempt
from tests.treesearch.brute import replayed_total

SAMPLE = Path(__file__).parents[1] / "samples" / "checkpoint-1.json"


def every(step):
    return WordList(word_list().secrets[::step])


@pytest.fixture
def tasks(monkeypatch):
    """Every task that is given to a thread."""
    given, submit = [], pools.Threads.submit
    monkeypatch.setattr(
        pools.Threads, "submit", lambda *args: (given.append(args[1]), submit(*args))[1]
    )
    return given


@pytest.mark.parametrize(
    ("words", "width", "limit"),
    [(every(3), 3, None), (every(3), 10, 6), (word_list("mastermind"), 9, 5)],
    ids=str,
)
def test_a_width_gives_one_total_whatever_the_threads_and_memory(words, width, limit):
    results = [
        search(words, width=width, max_guesses=limit, jobs=jobs, memory=memory)
        for jobs, memory in [(1, 64), (2, 1), (5, 64)]
    ]
    assert {result.total for result in results} == {replayed_total(results[0].tree)}
    assert not any(result.proved for result in results)


def test_wider_is_never_worse_and_the_widest_is_a_proof():
    words = every(8)
    totals = [search(words, width=width).total for width in (1, 2, 5, 20)]
    widest = search(words, width=len(words))
    assert totals == sorted(totals, reverse=True)
    assert totals[0] > totals[-1] >= widest.total == search(words, exact=True).total
    assert widest.proved


def test_anytime_ends_early_with_a_proof_and_its_bounds_hold_throughout():
    words, seen = every(6), []
    result = search(words, seconds=600, progress=seen.append)
    assert result.proved
    assert result.total == search(words, exact=True).total
    totals = [now.total for now in seen if now.total]
    assert totals == sorted(totals, reverse=True)
    assert totals[0] > totals[-1] == result.total
    assert all((now.lower_bound or 0) <= result.total for now in seen)


def test_even_no_time_gives_a_tree_within_the_limit():
    result = search(seconds=1e-9, max_guesses=7)
    assert result.worst <= 7
    assert result.lower_bound < result.total
    assert not result.proved
    assert not result.cancelled


@pytest.mark.parametrize("mode", [{"exact": True}, {"width": 500}, {"seconds": 3600}])
def test_cancel_keeps_the_best_tree_and_leaves_no_thread(mode):
    cancel = threading.Event()
    result = search(cancel=cancel, progress=lambda now: now.total and cancel.set(), **mode)
    assert replayed_total(result.tree) == result.total
    assert result.cancelled
    assert not result.proved
    assert not any("cowsbulls-search" in thread.name for thread in threading.enumerate())


def test_ctrl_c_keeps_the_best_tree():
    pressed = []

    def press(now):
        if now.total and not pressed:
            pressed.append(now.total)
            raise KeyboardInterrupt

    result = search(exact=True, progress=press)
    assert (result.total, result.cancelled) == (pressed[0], True)


@pytest.mark.parametrize(
    "options",
    [
        {"width": 0},
        {"width": 2.5},
        {"max_guesses": 0},
        {"max_guesses": True},
        {"jobs": -1},
        {"memory": "1G"},
        {"seconds": 0},
        {"seconds": float("nan")},
        {"seconds": "3"},
        {"seconds": 1, "exact": True},
        {"width": 1, "exact": True},
        {"words": ["sate", "rein"]},
        {"words": start().after("sate", 4, 0)},
        {"guesses": "hard"},
        {"guesses": "candidates", "accept": ["bond"]},
    ],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(RulesError):
        search(**options)


def test_an_opener_must_be_a_word_that_may_be_guessed():
    with pytest.raises(IllegalGuess, match="not in the word list"):
        search(opener="zxqv")
    with pytest.raises(IllegalGuess, match="hard mode"):
        search(start().after("sate", 0, 0), opener="rein", guesses="candidates")


@pytest.mark.parametrize("mode", [{"exact": True}, {"width": 3}, {"seconds": 0.05}], ids=str)
def test_every_mode_keeps_to_the_constraints(mode):
    position = start(WordList(every(6), accepted=word_list())).after("sate", 0, 1)
    hard = search(position, guesses="candidates", opener=position.candidates[-1], **mode).tree
    assert hard.opener == position.candidates[-1]
    assert all(hard.paths[guess][-1] == guess for path in hard.paths.values() for guess in path)
    assert hard.worst_from(position) == 1 + hard.worst
    wide = search(position, guesses="accepted", **mode)
    assert {guess for path in wide.tree.paths.values() for guess in path} - set(position.words)
    assert wide.lower_bound <= wide.total < hard.total


def test_a_proof_counts_its_refuted_openers(monkeypatch):
    monkeypatch.setattr(watch, "_REPORT_SECONDS", 0)
    words, seen = every(4), []
    search(words, exact=True, progress=seen.append)
    counts = [now.refuted for now in seen if now.refuted is not None]
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] == seen[-1].openers == len(words)
    assert any(now.seconds_left for now in seen)


def test_a_checkpoint_that_cannot_be_written_is_one_warning(tmp_path):
    folder = tmp_path / "soon gone"
    folder.mkdir()
    with pytest.warns(RuntimeWarning, match="cannot be written") as said:
        result = search(
            every(9),
            exact=True,
            checkpoint=folder / "run.json",
            progress=lambda now: shutil.rmtree(folder, ignore_errors=True),
        )
    assert (result.proved, len(said)) == (True, 1)


@pytest.mark.parametrize("version", [2, 3])
def test_the_sample_checkpoint_with_constraints_resumes(version, tmp_path, tasks):
    path = Path(shutil.copy(SAMPLE.with_name(f"checkpoint-{version}.json"), tmp_path))
    tree = load_tree(SAMPLE.with_name("tree-2.json"))
    options = {"guesses": "accepted", "opener": tree.opener, "checkpoint": path}
    result = search(tree.start, exact=True, **options)
    assert (result.total, result.proved) == (tree.total, True)
    assert not any(isinstance(task, Attempt) for task in tasks)
    with pytest.raises(SavedDataError, match="other accepted words"):
        search(tree.start, accept=[tree.opener], **options)


def test_a_checkpoint_from_before_the_wide_list_grew_resumes(tmp_path, tasks):
    path = shutil.copy(SAMPLE.with_name("checkpoint-2-wide.json"), tmp_path)
    position = start(word_list(length=3)).after("bat", 2, 0)
    for _ in "as it was released", "as it is written again":
        with pytest.warns(RuntimeWarning, match="goes on with its 1,047 guesses"):
            result = search(position, exact=True, guesses="accepted", checkpoint=path)
        assert (result.total, result.proved, result.tree.opener) == (67, True, "eth")
    assert not any(isinstance(task, Attempt) for task in tasks)


def test_a_killed_search_resumes_from_its_checkpoint(tmp_path, tasks):
    path = tmp_path / "run.json"
    code = f"""
import time
from cowsbulls import WordList, word_list
from cowsbulls.treesearch import complete, driver, watch
complete._BUNCH_EFFORT = 0
watch._SAVE_SECONDS = watch._SAVE_RATIO = watch._REPORT_SECONDS = 0
def stall(now):
    if now.stage == "opener 20 of 24":
        print(flush=True)
        time.sleep(600)
words = WordList(word_list().secrets[::4])
driver.search(words, width=24, jobs=1, checkpoint={str(path)!r}, progress=stall)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.kill()
    resumed = search(every(4), width=24, jobs=1, checkpoint=path)
    assert len(tasks) < 10
    assert resumed.total == search(every(4), width=24).total


def test_the_sample_checkpoint_resumes(tmp_path, tasks):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    result = search(word_list("digits", symbols=5), exact=True, max_guesses=5, checkpoint=path)
    assert (result.total, result.proved) == (search(word_list("digits", symbols=5)).total, True)
    assert json.loads(SAMPLE.read_text())["state"]["outcomes"]


@pytest.mark.parametrize(
    ("change", "options", "reason"),
    [
        (lambda text: text[:-40], {}, "cut short"),
        (lambda text: text.replace('"lower_bound":', '"lower_bound":1'), {}, "changed"),
        (lambda text: text.replace('"version":1', '"version":4'), {}, "newer"),
        (lambda text: "[]", {}, "not data of this kind"),
        (str, {"max_guesses": 6}, "another limit"),
        (str, {"guesses": "candidates"}, r"other guesses \(secrets"),
        (str, {"opener": "0123"}, "another opener"),
        (str, {"words": start(word_list("digits", symbols=5)).after("0123", 1, 2)}, "position"),
        (str, {"words": word_list("digits", symbols=6)}, "another list"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_alone(tmp_path, change, options, reason):
    path, text = tmp_path / "run.json", change(SAMPLE.read_text())
    path.write_text(text)
    with pytest.raises(SavedDataError, match=reason):
        search(
            **{"words": word_list("digits", symbols=5), "max_guesses": 5, **options},
            checkpoint=path,
        )
    assert path.read_text() == text


def test_a_cluster_survives_the_death_of_a_worker():
    import psutil
    from distributed import Client, LocalCluster

    words, killed = every(4), []
    expected = search(words, exact=True).total
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):

        def kill_a_busy_worker(now):
            busy = [address for address, keys in client.processing().items() if keys]
            if now.stage.startswith("opener") and busy and not killed:
                nanny = next(n for n in cluster.workers.values() if n.worker_address == busy[0])
                killed.append(nanny.pid)
                psutil.Process(nanny.pid).kill()

        result = search(words, exact=True, client=client, progress=kill_a_busy_worker)
        assert killed
        assert (result.total, result.proved) == (expected, True)
        codes = start(word_list("mastermind")).after("1122", 1, 0)
        for source, options in [
            (codes, {"guesses": "candidates"}),
            (every(20), {"opener": "sate", "accept": ["sate", *every(7)]}),
        ]:
            here, there = (search(source, exact=True, client=c, **options) for c in (None, client))
            assert (there.total, there.proved) == (here.total, True)
        deadline = time.monotonic() + 30
        while any(client.run(lambda: len(pools._engines), on_error="ignore").values()):
            assert time.monotonic() < deadline, "a worker kept its engine"

        with pytest.warns(RuntimeWarning, match="cluster failed"):
            result = search(
                exact=True, client=client, progress=lambda n: n.total and client.close()
            )
        assert result.cancelled
        assert replayed_total(result.tree) == result.total
