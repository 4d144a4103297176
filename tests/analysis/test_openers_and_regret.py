"""The two tables, against the naive player and the naive search."""

import pytest

import cowsbulls as cb
from cowsbulls.analysis import least, openers
from tests import naive
from tests.treesearch.brute import least_total, random_list

LISTS = [random_list(seed, 24, repeats=r) for seed, r in enumerate(["no", "once", "every"] * 2)]
CODES = cb.word_list("mastermind", length=3, symbols=3)
FAMILY = cb.WordList(["best", "nest", "rest", "vest", "west", "barn"], accepted=["brow", "quiz"])


def naive_lengths(strategy, words, opener):
    repeats = words.rules.repeats
    for secret in words:
        left, guesses = list(words), [opener]
        while guesses[-1] != secret:
            turn = guesses[-1], naive.score(guesses[-1], secret, repeats)
            left = naive.candidates(left, [turn], repeats)
            guesses.append(naive.choose(strategy, list(words), left, repeats))
        yield len(guesses)


def position_after(words, turns):
    position = cb.start(words)
    for turn in turns.split():
        guess, reply = turn.split("=")
        position = position.after(guess, *map(int, reply.split("/")))
    return position


@pytest.mark.parametrize("strategy", ["entropy", "simple", "advanced", "minimax", "first-clash"])
@pytest.mark.parametrize("words", LISTS[:3])
def test_each_opener_has_the_games_of_the_naive_player(words, strategy):
    games = {opener: list(naive_lengths(strategy, words, opener)) for opener in words}
    expected = sorted((sum(n), max(n), opener) for opener, n in games.items())
    table = cb.opener_table(words, strategy)
    assert table.columns.tolist() == ["opener", "total", "mean", "worst"]
    assert table.to_numpy().tolist() == [[o, t, t / len(words), w] for t, w, o in expected]


@cb.greedy
def cubes(sizes):
    return (sizes**3).sum(axis=-1)


@cb.stateless
def by_turn(position):
    return position.candidates[-(len(position.turns) % 2)]


@pytest.mark.parametrize("strategy", [cubes, by_turn, naive.OwnCandidates(), "likely"])
def test_any_strategy_plays_on_as_in_a_comparison(strategy):
    words = LISTS[0]
    summary = cb.compare([cb.with_opener(word, strategy) for word in words], words).summary
    table = cb.opener_table(words, strategy).sort_values("opener")
    assert table.to_numpy().tolist() == summary[table.columns].to_numpy().tolist()


def test_forgetting_the_sets_played_changes_nothing(monkeypatch):
    expected = cb.opener_table(LISTS[1])
    monkeypatch.setattr(openers, "_SETS_KEPT", 5)
    assert cb.opener_table(LISTS[1]).equals(expected)


@pytest.mark.parametrize("words", [*LISTS, CODES, cb.WordList(["bond"])])
def test_with_best_each_opener_of_a_small_list_has_the_least_total(words):
    table = cb.opener_table(words, "best")
    assert dict(table[["opener", "total"]].to_numpy()) == {
        opener: least_total(words, opener=opener) for opener in words
    }
    assert table["total"].is_monotonic_increasing
    assert (table["mean"] <= table["worst"]).all()


def test_on_a_larger_list_the_leaders_get_a_wider_search(monkeypatch):
    words = cb.WordList(cb.word_list().secrets[::12])
    exact = cb.opener_table(words, "best").set_index("opener")["total"]
    monkeypatch.setattr(openers, "EXACT_WORDS", 0)
    monkeypatch.setattr(openers, "_ROUNDS", ((1, None),))
    narrow = cb.opener_table(words, "best").set_index("opener")["total"]
    monkeypatch.setattr(openers, "_ROUNDS", ((1, None), (200, 30)))
    found = cb.opener_table(words, "best").set_index("opener")["total"]
    assert (exact.attrs["rough"], found.attrs["rough"]) == (False, True)
    leaders, rest = narrow.index[:30], narrow.index[30:]
    assert found[leaders].tolist() == exact[leaders].tolist() != narrow[leaders].tolist()
    assert found[rest].tolist() == narrow[rest].tolist()


@pytest.mark.parametrize(("strategy", "row"), [("best", [5625, 6]), ("surest", [5626, 5])])
def test_a_shipped_tree_stands_for_its_opener_and_for_those_like_it(strategy, row, monkeypatch):
    monkeypatch.setattr(openers, "_ROUNDS", ((2, None),))
    table = cb.opener_table(cb.word_list("mastermind"), strategy).set_index("opener")
    assert table.loc[["1123", "4565"], ["total", "worst"]].to_numpy().tolist() == [row, row]
    assert (len(table), table.index[0], table["total"].nunique()) == (1296, "1123", 5)


@pytest.mark.parametrize("strategy", ["simple", "advanced", "minimax"])
@pytest.mark.parametrize("words", [*LISTS, CODES])
def test_regret_is_that_of_the_naive_search_at_every_position(words, strategy):
    repeats, expected = words.rules.repeats, {}
    for secret in words:
        position = cb.start(words)
        for guess in naive.play(strategy, list(words), secret, repeats):
            after = " ".join(map(str, position.turns))
            if after not in expected:
                cost = least_total(position, opener=guess) - least_total(position)
                expected[after] = [len(position.candidates), guess, cost]
            position = position.after(guess, naive.score(guess, secret, repeats))
    table = cb.regret_table(strategy, words)
    found = {row.after: [row.candidates, row.guess, row.cost] for row in table.itertuples()}
    assert found == {after: row for after, row in expected.items() if row[-1]}
    assert table["cost"].is_monotonic_decreasing
    assert table["proved"].all()
    for row in table.itertuples():
        position = position_after(words, row.after)
        assert least_total(position, opener=row.better) == least_total(position)


def test_the_best_play_has_an_empty_table_with_the_same_columns():
    table = cb.regret_table(cb.search(FAMILY, exact=True).tree)
    assert table.empty
    assert table.dtypes.equals(cb.regret_table("simple", FAMILY).dtypes)


@pytest.mark.parametrize("opener", ["brow", "quiz"])
def test_a_guess_from_off_the_list_costs_what_it_loses_and_never_less_than_nothing(opener):
    strategy = cb.with_opener(opener, "simple")
    distance = cb.tree_of(strategy, FAMILY).total - min(
        least_total(FAMILY), least_total(FAMILY, opener=opener)
    )
    table = cb.regret_table(strategy, FAMILY)
    assert table["cost"].sum() == distance
    assert (table["cost"] > 0).all()


def test_a_guess_from_off_a_list_of_every_code_breaks_its_symmetry():
    words = cb.WordList(CODES.secrets, cb.Rules(3, "once"), accepted=["329"])
    strategy = cb.with_opener("329", "simple")
    distance = cb.tree_of(strategy, words).total - least_total(words)
    assert cb.regret_table(strategy, words)["cost"].sum() == distance


def test_a_position_too_large_to_prove_is_marked_and_the_column_still_adds_up(monkeypatch):
    words = cb.WordList(cb.word_list().secrets[::5])
    exact = cb.regret_table("simple", words).set_index("after")
    monkeypatch.setattr(least, "PROOF_EFFORT", 100_000)
    monkeypatch.setattr(least, "SEARCH_EFFORT", 100_000)
    table = cb.regret_table("simple", words).set_index("after")
    assert not table.loc["", "proved"]
    sure = table[table["proved"]]
    assert len(sure) > 10
    assert sure["cost"].equals(exact.loc[sure.index, "cost"])
    assert 0.8 * exact["cost"].sum() < table["cost"].sum() <= exact["cost"].sum()


@cb.greedy
def noisy(sizes):
    return cb.chance().random(len(sizes))


@pytest.mark.parametrize("strategy", ["random", noisy])
def test_a_strategy_with_chance_is_refused(strategy):
    for table in (cb.opener_table, cb.regret_table):
        with pytest.raises(cb.StrategyError, match="by chance"):
            table(strategy=strategy, words=FAMILY)
