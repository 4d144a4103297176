"""A list in a code page gives the right letters, or a question that offers them."""

import pickle
import random
from collections import Counter

import pytest

from cowsbulls import AmbiguousFile, load_words, read_words

LISTS = [
    ("cp1252", "café mère père bête fête idée noël côte pain lune mois rose"),
    ("cp1252", "käse grün löwe weiß tür früh müde böse wald hand kind brot"),
    ("cp1252", "daño niño baño país aquí allí café mamá casa gato luna mesa"),
    ("cp1250", "ręka mąka żaba koło góra łąka róża płot ryba woda okno lato"),
    ("cp1250", "řeka tělo víno dáma růže moře žena dítě voda hora okno ruka"),
    ("cp1254", "kapı sarı ağaç ışık ateş çöl ayna kedi elma masa dört köprü"),
    ("cp1257", "upė žemė širdis ąžuolas gėlė duona saulė žuvis šuo katė diena žmogus"),
    ("cp1251", "вода гора день зима лето море небо река рыба соль стол хлеб"),
    ("koi8-r", "вода гора день зима лето море небо река рыба соль стол хлеб"),
    ("cp1253", "νερό μέρα γάλα ψωμί ψάρι γάτα μήλο πόλη χέρι μάτι αυγό ώρες"),
    ("cp1255", "שלום חתול מלון חלון ילדה תפוח שמים כדור אדמה חודש שבוע בוקר"),
    ("cp1256", "كتاب سلام صباح مساء سماء طعام شارع جميل كبير صغير طريق حليب"),
    ("gb18030", "井底之蛙 亡羊补牢 守株待兔 对牛弹琴 掩耳盗铃 画蛇添足 一心一意 人山人海"),
    ("cp932", "ひまわり たんぽぽ あさがお えんぴつ くつした にわとり ともだち せんせい"),
    ("iso8859-2", "řeka tělo víno dáma růže moře žena šest voda hora okno ruka"),
    ("mac-roman", "café mère père bête fête idée noël côte pain lune mois rose"),
    ("cp850", "käse grün löwe weiß tür früh müde böse wald hand kind brot"),
]
FORMS = [
    "\n".join,
    ", ".join,
    lambda words: "".join(f'"{word}";{count}\r\n' for count, word in enumerate(words)),
    lambda words: "Week 3 spelling list\n\n" + "\n".join(words),
]


def outcome(text, encoding):
    data, right = text.encode(encoding), load_words(text.encode(), repeats="every")
    try:
        return "read" if load_words(data, repeats="every") == right else "misread"
    except AmbiguousFile as error:
        assert error.option == "encoding"
        assert text in [data.decode(choice) for choice in error.choices]
        return "asked"


def test_short_lists_are_never_misread_and_seldom_ask():
    chance, outcomes = random.Random(1), Counter()
    for encoding, text in LISTS:
        for form in FORMS:
            words = chance.sample(text.split(), 8)
            outcomes[outcome(form(words), encoding)] += 1
    assert outcomes["misread"] == 0
    assert 6 * outcomes["asked"] <= outcomes.total()


@pytest.mark.parametrize(("encoding", "text"), LISTS)
def test_a_list_in_capitals_is_never_misread(encoding, text):
    assert outcome(text.upper().replace(" ", "\n"), encoding) != "misread"


def test_russian_capitals_that_look_like_greek_ask():
    assert outcome("ЭТАП\nПОРА\nМОИМ\nОКНО\nТЕМУ\nСИЛА\nТЕЛО\nКИНО", "koi8-r") == "asked"


def test_a_question_shows_words_that_tell_its_choices_apart():
    data = "ЗИМА\nЛЕТО\n".encode("cp1251")
    with pytest.raises(AmbiguousFile, match='cp1251 gives "ЗИМА, ЛЕТО"') as caught:
        read_words(data)
    error = pickle.loads(pickle.dumps(caught.value))
    assert tuple(error.examples) == error.choices
    assert len(set(error.examples.values())) == len(error.choices)
    report = read_words(data, encoding="cp1251")
    assert (report.words.secrets, report.notes) == (("зима", "лето"), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_never_asks(encoding):
    for _, text in LISTS:
        word = next(word for word in text.split() if len(word) == 4)
        assert load_words(word.encode(encoding), repeats="every").secrets == (word,)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_weights_follow_the_encoding_unless_they_are_unicode(encoding):
    data, counts = "ЗИМА\nЛЕТО".encode("cp1251"), "ЗИМА,3\nЛЕТО,1".encode(encoding)
    assert load_words(data, encoding="cp1251", weights=counts).weights == {"зима": 3, "лето": 1}


def test_weights_in_doubt_ask_and_the_answer_spares_a_list_in_unicode():
    data, counts = "зима\nлето".encode(), "ЗИМА,3\nЛЕТО,1".encode("cp1251")
    with pytest.raises(AmbiguousFile, match="In the weights") as caught:
        load_words(data, weights=counts)
    assert "cp1251" in caught.value.choices
    assert load_words(data, weights=counts, encoding="cp1251").weights == {"зима": 3, "лето": 1}
