"""static/store.js by itself, on a blank page. `one` and `two` stand for two tabs."""

import pytest

from cowsbulls.ui.render import STATIC

TWO_TABS = """async (text) => {
  const { Store } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  [window.one, window.two] = [1, 2].map(() => new Store({ prefix: "p:", kinds: ["a", "b"] }));
}"""


@pytest.fixture
def run(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
        page.goto("http://localhost/")
        page.evaluate(TWO_TABS, (STATIC / "store.js").read_text(encoding="utf-8"))
        assert page.evaluate("[one.news(), two.news()]") == [{"a": None, "b": None}] * 2
        yield page.evaluate


def test_a_tab_hears_once_of_what_another_wrote(run):
    assert run("one.commit({ a: '1' })")
    assert run("[one.behind, two.behind]") == [False, True]
    assert run("[one.news(), two.news(), two.news()]") == [{}, {"a": "1"}, {}]


def test_an_answer_that_another_tab_overtook_is_dropped_and_the_kernel_is_taken_back(run):
    run("one.commit({ a: '1' })")
    assert run("two.commit({})") and not run("two.commit({ b: '2' })")
    assert run("({ ...localStorage })") == {"p:a": "1"}
    assert run("two.news()") == {"a": "1", "b": None}


def test_documents_are_stored_all_or_none_until_there_is_room(run):
    run("one.commit({ a: '1' })")
    run("localStorage.filler = 'x'.repeat(3 << 20)")
    assert run("one.commit({ a: '2', b: 'x'.repeat(3 << 20) })")
    assert run("[one.full, localStorage['p:a'], localStorage.length]") == [True, "1", 2]
    run("localStorage.removeItem('filler'), one.flush()")
    assert run("[one.full, localStorage['p:a'], localStorage['p:b'].length]") == [
        False,
        "2",
        3 << 20,
    ]


def test_what_waited_for_room_never_overwrites_another_tab(run):
    run("localStorage.filler = 'x'.repeat(3 << 20)")
    run("one.commit({ a: 'x'.repeat(3 << 20) })")
    run("localStorage.removeItem('filler'), two.commit({ a: 'newer' }), one.flush()")
    assert run("[one.news(), one.full, localStorage['p:a']]") == [{"a": "newer"}, False, "newer"]
