from pathlib import Path

import nbformat
import pytest

from cowsbulls.server.startup import environment


@pytest.mark.parametrize("compiled", [True, False])
def test_kernels_share_bytecode_where_the_install_has_none(tmp_path, monkeypatch, compiled):
    bytecode = __file__ if compiled else str(tmp_path / "none")
    monkeypatch.setattr(nbformat.__spec__, "cached", bytecode)
    monkeypatch.setenv("COWSBULLS_CACHE", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    variables = environment(None)
    found = variables.get("PYTHONDONTWRITEBYTECODE"), variables.get("PYTHONPYCACHEPREFIX")
    assert found == (("1", None) if compiled else (None, str(tmp_path / "bytecode")))


def test_kernels_use_the_servers_cache_and_by_default_have_no_cap(tmp_path, monkeypatch):
    monkeypatch.setenv("COWSBULLS_CACHE", "here")
    monkeypatch.delenv("COWSBULLS_WORK_SECONDS", raising=False)
    variables = environment(None)
    assert Path(variables["COWSBULLS_CACHE"]) == Path.cwd() / "here"
    assert "COWSBULLS_WORK_SECONDS" not in variables
