import codecs
import hashlib
import re
import runpy
from pathlib import Path

import pytest

from cowsbulls.lists.builtin import unsaid_words, word_list
from cowsbulls.lists.shipped import data_dir
from cowsbulls.play.game import Game

FOLDER = data_dir() / "words"
SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_word_lists.py"))
LENGTHS = range(3, 7)


def read(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8").split()


def every(kind):
    return {word for length in LENGTHS for word in read(f"{kind}-{length}")}


def daily():
    return [codecs.decode(word, "rot13") for word in read("daily-1")]


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("kind", ["wide", "common", "familiar"])
def test_a_list_is_sorted_plain_words(kind, length):
    words = read(f"{kind}-{length}")
    assert words == sorted(set(words))
    assert all(re.fullmatch(f"[a-z]{{{length}}}", word) for word in words)


def test_each_list_lies_within_the_next():
    assert set(daily()) < every("familiar") < every("common") < every("wide")


def test_the_default_game_has_its_known_size():
    assert sum(len(set(word)) == 4 for word in read("common-4")) == 1854


def test_british_spellings_may_be_guessed_but_are_never_secrets():
    assert {"grey", "tyre", "colour"} <= every("wide") - every("common")


def test_everyday_words_are_taken_as_guesses():
    game = Game(word_list(), "cold")
    assert (game.guess("TECH"), game.guess("CAFE")) == ((0, 1), (1, 0))
    assert Game(word_list(length=6, repeats="every"), "cheese").guess("CLICHE") == (2, 2)
    assert {"app", "vlog", "wifi", "donut", "gaol", "saute", "maths", "fiance"} <= every("wide")
    assert not {"govt", "dept", "blvd", "dont", "mary"} & every("wide")


@pytest.mark.parametrize("word", ["ave", "pend", "vert", "plat", "ling", "morph", "therm"])
def test_a_word_of_enable_is_a_guess_but_no_secret(word):
    words = word_list(length=len(word))
    assert words.check_guess(word.upper()) == word and word not in words


def test_the_secrets_are_as_released():
    text = " ".join([*sorted(every("common")), *sorted(every("familiar"))])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "1f03bb8568b681ba"


def test_familiar_words_have_no_s_forms():
    familiar = every("familiar")
    assert not {"cats", "does", "boxes", "tries", "wolves", "has"} & familiar
    assert {"lens", "news", "plus", "this", "boss", "gas", "yes"} <= familiar


def test_no_list_holds_a_word_that_is_kept_out_of_it():
    blocked = SCRIPT["blocked_words"]()
    for kind in ("wide", "common", "familiar"):
        assert len(blocked[kind]) > 20
        assert not blocked[kind] & every(kind)
    assert not blocked["daily"] & set(daily())
    assert unsaid_words() == blocked["wide"] | blocked["common"]


def test_well_known_slurs_and_obscenities_are_in_no_list():
    # Written apart from the script's own list, so that a slip there shows here.
    known = "phz snt jbc shpx fuvg phag xvxr fcvp qlxr puvax ovgpu juber avttre snttbg ergneq"
    known += " fuvgr fcvx ubaxrl tvcfl"  # other spellings
    assert not set(codecs.decode(known, "rot13").split()) & every("wide")


def test_the_daily_sequence_is_frozen():
    digest = hashlib.sha256("".join(f"{word}\n" for word in read("daily-1")).encode()).hexdigest()
    assert digest == "f84468a7656f77ba83ee2481b954aa97667f90d911453db5403de8810d1a6c1a"
    words = daily()
    assert len(set(words)) == len(words)
    assert all(len(set(word)) == 4 for word in words)


def test_the_script_sorts_words_into_lists_and_keeps_the_daily_sequence(tmp_path):
    sources = {
        "english-words.10": "cat cats cold café it's " + codecs.decode("fuvg", "rot13"),
        "english-words.50": "yurt",
        "english-words.95": "zarf",
        "american-words.10": "gray",
        "british-words.10": "grey",
        "british_variant_1-words.35": "gaol",
        "english-abbreviations.10": "govt",
    }
    for name, words in sources.items():
        (tmp_path / name).write_text(words.replace(" ", "\n"), "utf-8")
    out = tmp_path / "out"
    SCRIPT["make_lists"](tmp_path, out)
    wide = set((out / "wide-4.txt").read_text("utf-8").split()) - SCRIPT["everyday_words"]()
    assert wide == {"cafe", "cats", "cold", "gaol", "gray", "grey", "yurt"}
    assert (out / "common-4.txt").read_bytes() == b"cats\ncold\ngray\nyurt\n"
    assert (out / "familiar-4.txt").read_bytes() == b"cold\ngray\n"
    assert sorted((out / "daily-1.txt").read_bytes().split()) == [b"pbyq", b"tenl"]

    (out / "daily-1.txt").write_bytes(b"frozen")
    SCRIPT["make_lists"](tmp_path, out)
    assert (out / "daily-1.txt").read_bytes() == b"frozen"
