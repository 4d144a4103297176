"""Where compiled kernels are kept. It can be asked without loading numba."""

import hashlib
import os
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from cowsbulls.storage.paths import cache_dir

COMPILING = "Compiling the search. This happens once, and takes about half a minute."

_HERE = Path(__file__).resolve().parent


@cache
def _stamp(sources: Path) -> str:
    # Compiled code holds its callees and constants, so a change in any of these makes it stale.
    digest = hashlib.sha256(ascii((sources, sys.version, metadata.version("numba"))).encode())
    for path in (_HERE / "jit.py", _HERE / "layout.py", *sorted(sources.glob("[!.]*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def archive_of(source: Path, name: str) -> Path:
    """Where the kernel `name` of the file `source` is kept, for its folder as it is now."""
    return cache_dir() / "kernels" / _stamp(source.resolve().parent) / f"{source.stem}.{name}.zip"


def search_is_compiled() -> bool:
    """False if the next search must first compile. A damaged cache can fool it."""
    if hasattr(sys.modules.get("cowsbulls.treesearch.weighted.kernel"), "solve"):
        return True
    # In each folder, `solve` is the last kernel to be compiled.
    sources = _HERE / "kernels" / "solve.py", _HERE / "weighted" / "kernel.py"
    return all(os.access(archive_of(source, "solve"), os.R_OK) for source in sources)
