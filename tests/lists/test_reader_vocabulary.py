"""Teachers' and learners' lists: an entry is a headword with decorations."""

import json
from pathlib import Path

import pytest

from cowsbulls import AmbiguousFile, load_words, read_words

FILES = Path(__file__).parent / "files"
ANSWERS = json.loads((FILES / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_gives_its_answer(name):
    words = load_words(FILES / name, repeats="every", **ANSWERS[name]["options"])
    assert set(words) == set(ANSWERS[name]["words"])


ENTRIES = [
    *("*cold", "cold*", "★ cold", "cold²", "**cold**", "<b>c</b>old", "cold&nbsp;"),
    *("<div>cold</div><div>not warm</div>", "a cold", "(to be) cold", "cold (adj)"),
    *("cold(1)", "cold [sound:cold.mp3]", "cold /kəʊld/", "cold adj. B1", "cold/colder"),
]


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize(
    "form",
    [
        "fish\n{}\nmint",
        "fish\r\nmint\r\n{}\r\n",
        "fish, {}, mint",
        "fish\tit swims\n{}\tnot warm\nmint\tgreen herb",
        'level;word\nA1;fish\nA2;"{}"\nB1;mint',
        '["fish", "{}", "mint"]',
    ],
)
def test_a_decoration_makes_no_difference_in_any_form(entry, form):
    assert load_words(form.format(entry).encode()).secrets == ("cold", "fish", "mint")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("der Wald\ndas Brot\neine Frau", "brot frau wald"),
        ("Der Wald\n\nDas Brot\n\nDie Hand", "brot hand wald"),
        ("le pain\nl'ours\nune jupe", "jupe ours pain"),
        ("der Tag, Tage\ndas Ei, Eier\nder Wald, Wälder", "wald"),
        ("der Tag, Tage\nkalt\nblau\nwarm\ndas Brot", "blau brot kalt warm"),
        ("der Wald;the forest\ndas Brot;a loaf\nkalt;not warm", "brot kalt wald"),
        ("der Wald;forest\ndas Brot;loaf\nkalt;cold", "brot kalt wald"),
        ("cold,холод\nfish,рыба", "cold fish"),
        ("cold\t/kəʊld/\tkalt\nhand\t/hænd/\tHaus", "cold hand"),
        ("Der Wald\ndas Brot\ndie Hand", "brot hand wald"),
        ("cold, холод\nfish, плавает\nmint, растение", "cold fish mint"),
        ("BARN,A FARM BUILDING\ncold,not warm\nfish,it swims", "barn cold fish"),
        ("Agir\tTo act\nlire\tto read\nvoir\tto see", "agir lire voir"),
        ("Barn,N.谷仓；农场建筑\ncold,adj.冷\nfish,n.鱼", "barn cold fish"),
        ("Tier,Kurze Bedeutung\ncold,not warm\nfish,it swims", "cold fish"),
        ("Vocabulary\n\nWord\tCount\ncold\t3\nfish\t2", "cold fish"),
        ("Farm\nFront,Back\nbarn,a shed\nlamb,a sheep", "barn lamb"),
        ("Class 4B\nMade in May\n\nbarn (n),a shed\nlamb (n),a sheep\nox (n),a bull", "barn lamb"),
        ("Cold,\nFish,it swims\nMint,green herb", "cold fish mint"),
        ("谷仓，农场建筑,barn\n冷漠，无情,cold", "barn cold"),
        ("cold /kəʊld/ not warm\nfish /fɪʃ/ they swim", "cold fish"),
        ("bank 2 [bæŋk] n. 河岸，一排座位\nlead1 v. 带领，走在前面", "bank lead"),
        ("1 barn [bɑːn] n. 谷仓，农场建筑\n2 cold [kəʊld] adj. 冷的，冷漠无情", "barn cold"),
        ("word\tmeaning\ncold adj.\t冷\nfish n.\t鱼", "cold fish"),
        ("Unit 1\ncold adj. 冷\nfish n. 鱼\nUnit 2\nmint n. 薄荷", "cold fish mint"),
        ("q7]x\tBasic\tcold\tso icy\nf$k\tBasic\tfish\t\nz@1\tBasic\tmint\t", "cold fish mint"),
        ('"cold","adj.冷；不热情的"\n"fish","n.鱼; 水中动物"', "cold fish"),
        ("adj.冷；不热情的,cold\nn.鱼；水中动物,fish", "cold fish"),
        ("cold，fish、mint", "cold fish mint"),
        ("cold: not warm\nfish: cod, carp\nmint: a herb", "cold fish mint"),
        ('fish;"cod; carp"\ncold;"icy; raw"\nmint;"herb"', "cold fish mint"),
        ("Farm,\nword,example\nbarn,It is red.\nfish,They swim.", "barn fish"),
        ("meaning,term\nicy,cold\ncarp,fish", "cold fish"),
        ("not warm,cold\nit swims,fish", "cold fish"),
        ("gray / grey\ncolo(u)r\nOK/okay", "gray grey okay"),
        # Nothing below is a decoration.
        ("heureux/euse\ncold/SMDG\nnoir", "cold noir"),
        ("ice cold\nhot milk\n-ness\nanti-\n'twas\nfish\nmint", "fish mint"),
        ("Name: Sara\nDate: 3 May\ncold\nfish\nmint\nNote: learn these", "cold fish mint"),
        ("The Farm\ncold\nfish", "cold fish"),
        ("The Farm\n\nCold\nFish", "cold fish"),
        ("The Farm\n\ncold fish planet", "cold fish"),
        ("Food:\nword count\nfish 3\nmint 4", "fish mint"),
        ("Words (easy)\nmeaning;word\nicy, raw;COLD\nherb;MINT", "cold mint"),
        ("bond, a link\nmint, a herb", "bond mint"),
        ("a link\tbond\nnot warm\tcold\nherb\tmint", "bond cold mint"),
        ("cold зима fish", "cold fish зима"),
    ],
)  # fmt: skip
def test_the_headwords_and_nothing_else(text, words):
    assert " ".join(load_words(text.encode())) == words


def test_a_count_belongs_to_each_spelling_of_its_headword():
    words = load_words(b"gray/grey,3\nthe cold,2\n*fish,1", weights=2)
    assert words.weights == {"cold": 2, "fish": 1, "gray": 3, "grey": 3}


def test_an_entry_is_reported_as_it_was_written():
    assert read_words(b"cold\n*an ox (n)").skipped == ((2, "*an ox (n)", "fewer than 4 letters"),)


def test_counts_of_codes_need_no_headword():
    assert load_words(b"0123,5\n4567,12", weights=2).weights == {"0123": 5, "4567": 12}


def test_a_column_that_came_first_is_named_and_another_can_be_had():
    data = b"der Wald,bush\ndas Brot,loaf"
    assert read_words(data).notes[0].option == "column"
    assert load_words(data, column=2).secrets == ("bush", "loaf")


def test_bare_words_beside_bare_words_ask():
    with pytest.raises(AmbiguousFile) as caught:
        read_words(b"kalt,cold\nwarm,mild")
    assert caught.value.choices == ("1", "2", "all")
