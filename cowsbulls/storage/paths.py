"""Where our files live, and how to write one safely."""

import os
import uuid
from pathlib import Path

from cowsbulls.lists.shipped import shipped


def app_notebook() -> Path:
    return shipped("notebooks", "app.ipynb") / "app.ipynb"


def cache_dir() -> Path:
    """The user's cache folder, or COWSBULLS_CACHE. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("COWSBULLS_CACHE") or platformdirs.user_cache_path("cowsbulls"))


def write_atomically(path: str | os.PathLike[str], content: bytes | str) -> None:
    """Replace `path` in one step, so that a crash leaves the old file or the new one."""
    target = Path(path)
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
