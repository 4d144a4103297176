"""A user's own strategies, from modules, files and folders."""

import importlib.util
import itertools
import sys
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from types import ModuleType

from cowsbulls.core.errors import Cancelled, StrategyError
from cowsbulls.core.position import Strategy
from cowsbulls.strategies.running import explain, move_limit, within

USUAL_NAME = "strategy"  # of the function in a file, unless another is given
FORMS = "module:function or path/to/file.py:function"

_LOADS = itertools.count()


def _split(source: str) -> tuple[str, str]:
    """The place and the function. The colon of a Windows drive belongs to the place."""
    place, colon, function = source.rpartition(":")
    return (place, function) if colon and not _is_path(function) else (source, USUAL_NAME)


def _is_path(text: str) -> bool:
    return "/" in text or "\\" in text


def is_loadable(source: str) -> bool:
    """Whether this names code of the user's, and so no built-in strategy."""
    return ":" in source or _is_path(source) or source.endswith(".py")


def in_folder(source: str) -> dict[str, str] | None:
    """For `folder` or `folder/:function`, what to `load` under each file's name; else None."""
    place, function = _split(source)
    # Without a slash, `package:function` is a module.
    if not place or (place != source and not _is_path(place)):
        return None
    try:
        files = sorted(Path(place).expanduser().iterdir())
    except PermissionError as error:
        raise StrategyError(f"The folder {place} cannot be read: {error.strerror}.") from None
    except (OSError, ValueError, RuntimeError):  # no folder has this name
        return None
    found = {
        file.name: f"{file}:{function}"
        for file in files
        if file.suffix == ".py" and file.name[0] not in "_." and not file.is_dir()
    }
    if not found:
        raise StrategyError(f"The folder {place} has no strategy: each is a .py file in it.")
    return found


def load(
    source: str, seconds: float | None = None, cancel: threading.Event | None = None
) -> Strategy:
    """Run a module or a file, and take a function from it. A file has as long as a move has."""
    place, function = _split(source)
    if not place or not function or (place.startswith(".") and not _is_path(place)):
        raise StrategyError(f"Write {source!r} as {FORMS}, such as mine.py:pick.")
    limit = move_limit(seconds)
    # An installed command, unlike `python -m`, does not look in the current folder. It stays on
    # the path, since the strategy may import its neighbours late.
    if not _is_path(place) and (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    importlib.invalidate_caches()
    try:
        found: object = _module(place, limit, cancel)
        for part in function.split("."):
            if not hasattr(found, part):
                raise StrategyError(f"{place} has no attribute {part!r}.")
            found = getattr(found, part)
    except Cancelled:
        raise
    except (Exception, SystemExit) as error:
        raise StrategyError(f"The strategy {source} cannot be loaded: {explain(error)}") from error
    if not callable(found):
        raise StrategyError(f"The strategy {source} is {type(found).__name__}, not a function.")
    return found


def _module(place: str, limit: float, cancel: threading.Event | None) -> ModuleType:
    file = Path(place).expanduser()
    if not _is_path(place) and not (file.suffix == ".py" and file.is_file()):
        return importlib.import_module(place.removesuffix(".py"))
    if file.is_dir():
        raise StrategyError("it is a folder, which only a comparison takes. Name one of its files.")
    # A name of its own, since two files may share theirs, or have that of a library.
    name = f"_strategy_{next(_LOADS)}"
    spec = importlib.util.spec_from_file_location(name, file.absolute())
    if not file.is_file() or spec is None or (loader := spec.loader) is None:
        raise StrategyError(f"there is no Python file {place}.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # A file that moves to its own folder must not lose us the next file, or the output.
    with _beside(file.absolute().parent), chdir(Path.cwd()):
        within(limit, lambda: loader.exec_module(module), "loading", cancel)
    return module


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """Let a file import its neighbours. Then forget them: another folder may use their names."""
    if str(folder) in sys.path:
        yield
        return
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        with suppress(ValueError):
            sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            top = name.partition(".")[0]
            if top not in before and ((folder / f"{top}.py").exists() or (folder / top).is_dir()):
                del sys.modules[name]
