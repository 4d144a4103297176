"""Where compiled kernels are kept. It can be asked without loading numba."""

import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from cowsbulls.storage.paths import cache_dir

_HERE = Path(__file__).resolve().parent


@cache
def _stamp(sources: Path) -> str:
    # Compiled code holds its callees, so a change in any file of the folder makes it stale.
    digest = hashlib.sha256(f"{sys.version} {metadata.version('numba')}".encode())
    for path in (_HERE / "jit.py", *sorted(sources.glob("[!.]*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def kernel_folder(sources: Path) -> Path:
    """The cache for the kernels defined in the folder `sources`, as they are now."""
    return cache_dir() / "kernels" / f"{sources.name}-{_stamp(sources)}"


def search_is_compiled() -> bool:
    """False if the next search must first compile. A damaged cache can fool it."""
    if hasattr(sys.modules.get("cowsbulls.treesearch.kernels.solve"), "solve"):
        return True
    # `solve` is the last kernel to be compiled.
    return any(kernel_folder(_HERE / "kernels").glob("solve.solve-*.bin"))
