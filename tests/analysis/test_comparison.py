import pickle
import random
import threading
import time

import pytest

import cowsbulls as cb
from cowsbulls.core.errors import Cancelled, CowsBullsError, IllegalGuess, StrategyError
from cowsbulls.storage.trees import shipped_tree
from tests import naive

WORDS = cb.WordList(
    random.Random(1).sample(cb.word_list(repeats="every").secrets, 60), cb.Rules(4, "every")
)


def last(position):
    return position.candidates[-1]


@pytest.mark.parametrize(
    ("game", "name", "opener", "total", "worst"),
    [
        # Published: Knuth, Irving and Kooi.
        ("mastermind", "simple", "1111", 7471, 9),
        ("mastermind", "minimax", "1122", 5801, 5),
        ("mastermind", "expected-size", "1123", 5696, 6),
        ("mastermind", "most-parts", "1123", 5668, 6),
        ("digits", "simple", "0123", 28024, 9),
        ("digits", "minimax", "0123", 27139, 7),
        ("digits", "entropy", "0123", 26424, 8),
    ],
)
def test_known_totals(game, name, opener, total, worst):
    words = cb.word_list(game)
    assert cb.compare([name], words).summary.to_dict("records") == [
        {
            "strategy": name,
            "opener": opener,
            "total": total,
            "mean": total / len(words),
            "worst": worst,
        }
    ]


def test_games_and_turns_match_games_played_one_by_one():
    results = cb.compare(["simple", "entropy"], WORDS)
    games, turns = [], []
    for name in ("simple", "entropy"):
        for secret in WORDS.secrets:
            path, left = naive.play(name, WORDS.secrets, secret, "every"), WORDS.secrets
            games.append([name, secret, len(path), " ".join(path)])
            for turn, guess in enumerate(path, 1):
                reply, before = naive.score(guess, secret, "every"), len(left)
                left = naive.candidates(left, [(guess, reply)], "every")
                turns.append([name, secret, turn, guess, *reply, before, len(left)])
    assert results.games.values.tolist() == games
    assert results.turns.values.tolist() == turns


def test_a_list_too_large_for_a_table_plays_the_same(monkeypatch):
    def fresh():
        words = cb.WordList(WORDS.secrets, WORDS.rules)
        return cb.compare(["first-clash", "advanced", "entropy", "likely", last], words).turns

    expected = fresh()
    monkeypatch.setattr("cowsbulls.analysis.compare.TABLE_WORDS", 0)
    assert fresh().equals(expected)


def test_a_stateless_strategy_is_asked_once_a_position():
    seen = []
    results = cb.compare(cb.stateless(lambda p: seen.append(p) or last(p)), WORDS)
    assert len(seen) == len(set(seen)) == len(WORDS) < len(results.turns)
    assert all(p.candidates == cb.Position.replay(WORDS, p.turns).candidates for p in seen)


def test_best_follows_its_tree():
    games = cb.compare("best", cancel=threading.Event()).games
    paths = {row.secret: tuple(row.path.split()) for row in games.itertuples()}
    assert paths == shipped_tree(cb.word_list()).paths


def test_every_strategy_keeps_a_name_of_its_own():
    def simple(position):
        return last(position)

    results = cb.compare(["simple", "Simple", simple, lambda p: last(p), lambda p: last(p)], WORDS)
    assert list(results.records) == ["simple", "simple (2)", "<lambda>", "<lambda> (2)"]
    assert list(cb.compare({"mine": last}, WORDS).paths(WORDS.secrets[0])) == ["mine"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([],), "at least one"),
        (([3],), "not int"),
        ((["simple"], ["bond"]), "Expected a WordList"),
        (([lambda position: WORDS.secrets[0]], WORDS), "never finishes"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(CowsBullsError, match=cause):
        cb.compare(*arguments)


def test_asking_for_what_was_not_compared():
    results = cb.compare(["simple"], WORDS)
    with pytest.raises(IllegalGuess, match="ZZZZ is not one of"):
        results.paths("zzzz")
    with pytest.raises(StrategyError, match="no 'entropy'"):
        results.plot_tree(strategy="entropy")


def test_progress_runs_from_none_to_all():
    reports = []
    cb.compare(["simple", last], WORDS, progress=lambda *report: reports.append(report))
    assert reports[0] == ("simple", 0, 60)
    assert reports.index(("simple", 60, 60)) < reports.index(("last", 0, 60))
    assert reports[-1] == ("last", 60, 60)


@pytest.mark.parametrize(("quiet", "shown"), [(0, True), (1000, False)])
def test_only_a_long_run_shows_a_bar(monkeypatch, capsys, quiet, shown):
    monkeypatch.setattr("cowsbulls.analysis.progress.QUIET_SECONDS", quiet)
    cb.compare({"simple": lambda p: time.sleep(0.001) or last(p)}, WORDS)
    out, err = capsys.readouterr()
    assert (out, "simple" in err) == ("", shown)


def test_cancel_stops_a_run_even_in_the_middle_of_a_move():
    cancel = threading.Event()

    def hang(position):
        cancel.set()
        while True:
            time.sleep(0.001)

    with pytest.raises(Cancelled):
        cb.compare([hang], WORDS, cancel=cancel)
    cancel.clear()
    with pytest.raises(Cancelled):
        cb.compare(["entropy"], WORDS, cancel=cancel, progress=lambda *_: cancel.set())


def test_cancel_does_not_wait_for_the_search_to_compile(monkeypatch):
    cancel, compiled = threading.Event(), threading.Event()

    def compiling():
        cancel.set()
        compiled.wait(30)
        compiled.set()

    monkeypatch.setattr("cowsbulls.strategies.best.search_is_compiled", lambda: False)
    monkeypatch.setattr("cowsbulls.analysis.compare.warm_up", compiling)
    with pytest.raises(Cancelled):
        cb.compare("best", WORDS, cancel=cancel)
    assert not compiled.is_set()
    compiled.set()


def test_a_position_kept_from_a_cancelled_run_still_plays():
    cancel, kept = threading.Event(), []
    with pytest.raises(Cancelled):
        cb.compare(lambda p: kept.append(p) or cancel.set() or last(p), WORDS, cancel=cancel)
    entropy = cb.find_strategy("entropy")
    assert entropy(kept[0]) == entropy(cb.start(WORDS))


def test_openers_and_families():
    results = cb.compare(["simple"], cb.WordList(["bays", "days", "hays", "quit"]))
    assert results.hardest.iloc[0].tolist() == ["hays", "?ays", 3, 3.0, 3]
    assert results.openers.iloc[-1].tolist()[:5] == [4, "quit", 2, 3, 2.5]


def test_a_result_can_be_pickled_whatever_played():
    results = cb.compare(
        ["simple", lambda position: last(position)], WORDS, move_seconds=float("inf")
    )
    assert pickle.loads(pickle.dumps(results)).games.equals(results.games)


def test_strategies_are_chosen_by_label_name_or_callable():
    results = cb.compare({"mine": last, "theirs": "entropy", "again": "entropy"}, WORDS)
    assert list(results.ranked([last, "theirs"]).records) == ["theirs", "mine"]
    with pytest.raises(StrategyError, match="several named 'entropy'"):
        results.ranked("entropy")
