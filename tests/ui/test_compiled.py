"""Each `kernel` has an environment of its own, and they share a cache folder."""

import jinja2
import pytest

from cowsbulls.ui.compiled import CompiledTemplates


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Renders a template, and says whether it had to compile it."""
    monkeypatch.setenv("COWSBULLS_CACHE", str(tmp_path / "cache"))

    def render(source="Hello, {{ name }}", settings="as shipped"):
        (tmp_path / "settings").write_text(settings)
        compiled = []

        class Noting(jinja2.Environment):
            def compile(self, *args):
                compiled.append(args)
                return super().compile(*args)

        cache = CompiledTemplates(tmp_path / "settings")
        environment = Noting(loader=jinja2.DictLoader({"page": source}), bytecode_cache=cache)
        return environment.get_template("page").render(name="Ada"), bool(compiled)

    return render


def test_a_template_is_compiled_again_only_after_a_change(kernel):
    assert [kernel(), kernel()] == [("Hello, Ada", True), ("Hello, Ada", False)]
    assert kernel(settings="upgraded") == ("Hello, Ada", True)
    assert kernel("Bye, {{ name }}", "upgraded") == ("Bye, Ada", True)


def test_a_damaged_entry_is_replaced(kernel, tmp_path):
    kernel()
    (entry,) = (tmp_path / "cache" / "templates").iterdir()
    whole = entry.read_bytes()
    for damaged in (b"", whole[:-9], whole[:200] + bytes([whole[200] ^ 4]) + whole[201:]):
        entry.write_bytes(damaged)
        assert [kernel(), kernel()] == [("Hello, Ada", True), ("Hello, Ada", False)]


def test_a_cache_that_cannot_be_written_costs_only_time(kernel, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert [kernel(), kernel()] == [("Hello, Ada", True)] * 2
