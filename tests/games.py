"""Small random games, for property tests."""

from hypothesis import strategies as st

from cowsbulls import Rules, WordList


@st.composite
def word_lists(draw, most=25):
    length = draw(st.integers(1, 6))
    repeats = draw(st.sampled_from(["no", "once", "every"]))
    letter = st.sampled_from("abcdeéßя"[: draw(st.integers(length + 1, 8))])
    word = st.lists(letter, min_size=length, max_size=length, unique=repeats == "no").map("".join)
    return WordList(draw(st.lists(word, min_size=1, max_size=most)), Rules(length, repeats))
