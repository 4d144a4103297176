"""Where our files live, and how to write one safely."""

import errno
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from cowsbulls.core.errors import RulesError
from cowsbulls.lists.shipped import shipped


def app_notebook() -> Path:
    return shipped("notebooks", "app.ipynb") / "app.ipynb"


def cache_dir() -> Path:
    """The user's cache folder, or COWSBULLS_CACHE. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("COWSBULLS_CACHE") or platformdirs.user_cache_path("cowsbulls"))


def data_dir() -> Path:
    """The user's data folder, or COWSBULLS_DATA. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("COWSBULLS_DATA") or platformdirs.user_data_path("cowsbulls", False))


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RulesError(f"Expected the path of a file, not {path!r}.")
    return Path(path)


def write_atomically(path: str | os.PathLike[str], content: bytes | str) -> None:
    """Replace `path` in one step, so that a crash leaves the old file or the new one.

    A symbolic link stays, and its target changes. An error names `path`.
    """
    given = as_path(path)
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(data)  # a device or a pipe must not be replaced
        elif given.exists() and not os.access(given, os.W_OK):  # replacing it would not ask
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        else:
            _replace(Path(os.path.realpath(given)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there is no old file, or the disk keeps no modes
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
