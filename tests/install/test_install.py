"""The package as a user gets it: built, installed elsewhere, read-only, and played there.

To be quick and need no network, each install borrows its dependencies from this environment.
"""

import ast
import contextlib
import os
import stat
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.browser.player import Player
from tests.serving import running, wait_until

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "cowsbulls", "data", "notebooks")

WHERE = """
import cowsbulls
from cowsbulls.lists import shipped
from cowsbulls.storage import paths
print(cowsbulls.__file__, shipped.data_dir(), paths.app_notebook(), sep="\\n")
"""


def run(*command, **options):
    done = subprocess.run(
        [str(part) for part in command], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def snapshot(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def set_writable(folder, writable):
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the sources as they are now, less what git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, "init")
    run(*git, f"--work-tree={ROOT}", "add", *(ROOT / name for name in SOURCES))
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Sources")
    run(*git, "reset", "--hard")
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """The wheel, built by way of the source distribution."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(params=["wheel", "git"])
def install(request, repository, wheel, tmp_path):
    """A read-only environment with the package in it; gives its folder and its scripts' folder."""
    folder = tmp_path / "an install"
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    scripts = Path(paths["scripts"])
    # A folder named in a .pth file has its own .pth files ignored, an editable install's too.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    source = wheel if request.param == "wheel" else f"git+{repository.as_uri()}"
    alone = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *alone, source, cwd=tmp_path)
    set_writable(folder, False)
    yield folder, scripts
    set_writable(folder, True)


def test_a_read_only_install_plays_a_game(install, browser, tmp_path, monkeypatch):
    folder, scripts = install
    before = snapshot(folder)
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    monkeypatch.setenv("COWSBULLS_CACHE", str(tmp_path / "cache"))

    found = [Path(line) for line in run(scripts / "python", "-c", WHERE).splitlines()]
    assert [path.exists() and path.is_relative_to(folder.resolve()) for path in found] == [True] * 3

    command = [scripts / "cowsbulls", "serve", "--no-browser", "--port", "0"]
    with running(command) as server, Player(browser, server.url) as player:
        player.hold("word")
        assert player.board("Solver")[-1] == ("word", (4, 0))
        player.tab("Game")
        player.find_the_word()
        assert {Path(kernel.cmdline()[0]).parent for kernel in server.kernels()} == {scripts}
        wait_until(lambda: any(tmp_path.glob("cache/kernels/*/*")), "compiled code in the cache")
        assert server.complaints == []
    # Root can write in spite of permissions, so look.
    assert snapshot(folder) == before


def test_the_wheel_holds_every_file_of_the_package_and_its_data(repository, wheel):
    tracked = run(
        "git", "-C", repository, "ls-files", "cowsbulls", "data", "notebooks"
    ).splitlines()
    wanted = {name if name.startswith("cowsbulls/") else f"cowsbulls/{name}" for name in tracked}
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if name.startswith("cowsbulls/")}
    assert held == wanted


def imported_by(wheel):
    with zipfile.ZipFile(wheel) as archive:
        trees = [ast.parse(archive.read(n)) for n in archive.namelist() if n.endswith(".py")]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def brought_by(distribution, extra, found):
    """Add to `found` the names of all that installing `distribution[extra]` brings."""
    for requirement in map(Requirement, distribution.requires or ()):
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": extra})
        if applies and name not in found:
            found.add(name)
            with contextlib.suppress(metadata.PackageNotFoundError):
                brought_by(metadata.distribution(name), "", found)
    return found


def test_the_declared_dependencies_cover_what_the_wheel_imports(wheel):
    (info,) = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    brought = brought_by(metadata.PathDistribution(info), "cluster", set())
    providers = metadata.packages_distributions()
    outside = set(imported_by(wheel)) - sys.stdlib_module_names - {"cowsbulls", "_typeshed"}
    assert {"numpy", "voila"} <= outside
    uncovered = [
        module
        for module in sorted(outside)
        if brought.isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    ]
    assert uncovered == []
