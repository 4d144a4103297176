"""`kernel`: numba's `njit` without the GIL, cached in the user's folder.

numba's own cache writes beside the source, misses a change in a callee's file, and can crash on
a damaged entry. This one has a file for each signature, under a checksum. It notices any change
in the kernel's folder, so a kernel may call only kernels of its own folder.
"""

import contextlib
import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import compiler, serialize
from numba.core.caching import NullCache

from cowsbulls.storage.paths import write_atomically
from cowsbulls.treesearch.compiled import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_DIGEST = hashlib.sha256().digest_size
_njit: Any = numba.njit
_pickler: Any = serialize
_compiler: Any = compiler


class _Cache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        source = Path(inspect.getfile(function)).resolve()
        self._sources = source.parent
        self._name = f"{source.stem}.{function.__name__}"

    def _path(self, signature: object, codegen: Any) -> Path:
        variant = f"{signature} {codegen.magic_tuple()}".encode()
        name = f"{self._name}-{hashlib.sha256(variant).hexdigest()[:16]}.bin"
        return kernel_folder(self._sources) / name

    def load_overload(self, sig: object, target_context: Any) -> Any:
        target_context.refresh()
        # Whatever is wrong with the entry, compiling again mends it.
        with contextlib.suppress(Exception):
            content = self._path(sig, target_context.codegen()).read_bytes()
            payload = content[_DIGEST:]
            if hashlib.sha256(payload).digest() == content[:_DIGEST]:
                return _compiler.CompileResult._rebuild(target_context, *pickle.loads(payload))
        return None

    def save_overload(self, sig: object, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses that only this process knows
            return
        payload = _pickler.dumps(cres._reduce())
        # Without a folder to write in, every process compiles for itself.
        with contextlib.suppress(OSError):
            path = self._path(sig, cres.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, hashlib.sha256(payload).digest() + payload)


def kernel(signature: object = None, **options: Any) -> Callable[[Function], Function]:
    """Use as `@kernel()`, with any options of `numba.njit`.

    With a signature it compiles at once, and otherwise on the first call. A recursive kernel
    needs one: without it, numba crashes the process that loads the kernel from the cache.
    """

    def decorate(function: Function) -> Function:
        dispatcher = _njit(nogil=True, error_model="numpy", **options)(function)
        dispatcher._cache = _Cache(function)
        if signature is not None:
            with numba.core.typeinfer.register_dispatcher(dispatcher):
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return decorate
