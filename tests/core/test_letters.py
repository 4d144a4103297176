"""Letters as their readers count them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cowsbulls import Rules, WordList, score, start, word_list
from cowsbulls.core.errors import CowsBullsError, IllegalGuess
from cowsbulls.core.letters import capitals, normalise, own_letters, spell
from cowsbulls.lists.former import VERSION_1

TURKISH = ["kapı", "ilaç", "kedi", "sarı"]
GREEK = WordList(["φως", "σοκ", "ζωή"], Rules(3))
SPANISH = WordList(["café", "niño", "baúl", "país"])


@pytest.mark.parametrize("given", [TURKISH, ["KAPI", "İLAÇ", "KEDİ", "SARI"]])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_turkish_has_two_letters_i(given, form):
    words = WordList(unicodedata.normalize(form, word) for word in given)
    assert words.secrets == tuple(sorted(TURKISH))
    assert [words.capitals(word) for word in TURKISH] == ["KAPI", "İLAÇ", "KEDİ", "SARI"]
    for typed in (["KAPI", "İLAÇ", "KEDİ", "SARI"], ["kapi", "ILAC", "KEDI", "sari"]):
        assert [words.check_guess(text) for text in typed] == TURKISH
    assert score("KAPI", "sarı") == (2, 0)
    assert score("kedi", "kapı") == (1, 0)


def test_one_turkish_name_does_not_make_a_list_turkish():
    words = WordList([*map(str.upper, word_list()), "İZAN"])
    assert "fish" in words and "izan" in words and words.capitals("fish") == "FISH"


def test_a_final_form_is_the_same_letter():
    assert score("φως", "σοκ") == (0, 1)
    assert score("שלום", "מלכה") == (1, 1)
    assert start(GREEK).after("φως", 0, 1).candidates == ("σοκ",)
    assert "σ" in GREEK.alphabet and "ς" not in GREEK.alphabet
    assert capitals("φως") == "ΦΩΣ"
    assert GREEK.check_guess("ΦΩΣ") == GREEK.check_guess("φωσ") == "φως"
    with pytest.raises(IllegalGuess, match="repeats Σ"):
        GREEK.check_word("σας")


def test_two_spellings_of_the_same_letters_are_one_word():
    words = WordList(["שלומ", "שלום", "מלכה"], accepted=["שלומ"])
    assert set(words) == words.accepted == {"שלום", "מלכה"}


def test_a_conjunct_is_one_letter():
    assert spell("नमस्कार") == ("न", "म", "स्का", "र")
    assert len(WordList(["नमस्कार", "विद्यालय", "अदालत"])) == 3


def test_a_word_may_be_typed_without_its_accents():
    typed = ["cafe", "NINO", "baul", "pais"]
    assert [SPANISH.check_guess(text) for text in typed] == ["café", "niño", "baúl", "país"]
    assert GREEK.check_guess("ΖΩΗ") == "ζωή"
    assert start(SPANISH).after("cafe", 4, 0).candidates == ("café",)
    assert WordList(["père"]).check_word("pere") == "père"
    assert score("cafe", "café") == (3, 0)


def test_typing_never_changes_a_listed_word_or_an_accent_that_was_typed():
    words = WordList(["côte", "coté", "mare", "maré", "café"])
    assert words.check_guess("mare") == "mare"
    with pytest.raises(IllegalGuess, match="COTÉ or CÔTE"):
        words.check_guess("cote")
    for text in ("cafè", "màre"):
        with pytest.raises(IllegalGuess, match="not in the word list"):
            words.check_guess(text)
    assert "cafe" in words.with_secrets("cafe")


def test_vowel_signs_are_not_accents():
    with pytest.raises(IllegalGuess, match="not in the word list"):
        WordList(["किताब"], Rules(3)).check_guess("कतब")


@given(
    st.lists(st.text("σςοמםé", min_size=3, max_size=3), min_size=1),
    st.sampled_from([None, VERSION_1]),
)
def test_the_table_scores_as_the_rules_do(texts, letters):
    words = WordList(texts, Rules(3, "once", letters=letters))
    guess = words.secrets[0]
    replies = [words.rules.reply(code) for code in words.replies(guess)]
    assert replies == [words.rules.score(guess, secret) for secret in words]
    assert replies.count((3, 0)) == 1


@given(st.text(max_size=8), st.booleans())
def test_a_normal_spelling_stays_as_it_is(text, turkish):
    word = normalise(text, turkish)
    assert normalise(word, turkish) == word == "".join(spell(word))


@given(st.lists(st.text("कस्ाខម្ែကာ်္ทำ่ a\t\u200c\u200d\u0301👩🇫🇷", max_size=6)))
def test_own_letters_cut_their_words_as_unicode_did(texts):
    own = own_letters(texts)
    assert [spell(text, own) for text in texts] == [spell(text) for text in texts]


def test_lists_are_equal_only_if_their_letters_score_alike():
    assert WordList(SPANISH, Rules(letters=VERSION_1)) == SPANISH
    old = WordList(GREEK, Rules(3, letters=VERSION_1))
    assert old != GREEK and old.fingerprint == GREEK.fingerprint


@pytest.mark.parametrize(
    "call",
    [
        lambda: score(1234, "cold"),
        lambda: score("cold", "bond", ["once"]),
        lambda: Rules("4"),
        lambda: Rules(alphabet=["a", "b"]),
        lambda: WordList(None),
        lambda: WordList(b"cold"),
        lambda: WordList([["cold"]]),
        lambda: WordList(["cold"], 4),
        lambda: WordList(["cold"], accepted=None),
        lambda: WordList(["cold"], familiar="cold"),
        lambda: WordList(["cold"], name=None),
        lambda: WordList(["cold"], weights=[1]),
        lambda: WordList(["cold"], weights={"cold": 10**400}),
        lambda: SPANISH.check_guess(None),
    ],
)
def test_a_wrong_type_gets_our_own_error(call):
    with pytest.raises(CowsBullsError):
        call()
