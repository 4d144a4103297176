"""`kernel`: numba's `njit` without the GIL, cached in the user's folder.

Left alone, numba's cache writes beside the source, misses a change in a callee's file, and can
crash on a damaged entry. So it works in a folder of the moment, which is kept between runs as a
zip file: that has checksums, and is replaced in one step. Its place changes with any file in the
kernel's folder, so a kernel may call only kernels of its own folder.
"""

import inspect
import io
import tempfile
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from cowsbulls.core.deadline import off_the_clock
from cowsbulls.storage.paths import write_atomically
from cowsbulls.treesearch.compiled import archive_of

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba
OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba compiles before it writes, so each further try on a full disk would double the wait.
_has_room = True


@contextmanager
def _caching_in(folder: str) -> Iterator[None]:
    """numba reads its setting as it decorates, so the user's own kernels keep theirs."""
    theirs, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, folder
    try:
        yield
    finally:
        _numba.config.CACHE_DIR = theirs


def _unpack(archive: Path, folder: str) -> None:
    """A failure to write is raised, since numba would crash on the files that it cut short."""
    try:
        packed = zipfile.ZipFile(io.BytesIO(archive.read_bytes()))
        whole = packed.testzip() is None
    except Exception:  # whatever is wrong with the file, compiling again mends it
        return
    if whole:
        packed.extractall(folder)


def _pack(folder: str, archive: Path) -> None:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", strict_timestamps=False) as packed:
        for path in Path(folder).glob("*/*"):
            packed.write(path, path.relative_to(folder))
    archive.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(archive, content.getvalue())


def _through_the_cache(function: Callable[..., Any], signature: object) -> Any:
    archive = archive_of(Path(inspect.getfile(function)), function.__name__)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, _caching_in(folder):
        _unpack(archive, folder)
        compiled = _numba.njit(signature, cache=True, **OPTIONS)(function)
        if compiled.stats.cache_misses:
            with suppress(OSError):
                _pack(folder, archive)
        return compiled


def kernel(signature: object) -> Callable[[Function], Function]:
    """Compile a function for this signature now, or load it from the cache."""

    @off_the_clock()
    def decorate(function: Function) -> Function:
        global _has_room
        if _has_room:
            try:
                return cast(Function, _through_the_cache(function, signature))
            except OSError as error:
                _has_room = False
                warnings.warn(
                    f"No temporary file can be written ({error.strerror}), so the search is "
                    "compiled in memory. That takes about half a minute each time.",
                    RuntimeWarning,
                    stacklevel=1,
                )
        return cast(Function, _numba.njit(signature, **OPTIONS)(function))

    return decorate
