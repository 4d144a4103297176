"""How a visitor's kernel is started, and the notebook run in it."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from nbclient import NotebookClient

from cowsbulls.core.words import WordList
from cowsbulls.storage.paths import cache_dir
from cowsbulls.storage.served import serve_words

Output = dict[str, Any]

_ONE_THREAD = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# ipykernel loads the debugger whenever it can import it, which takes 8 MB in every kernel, and
# has no setting against that. Nearly all that a start makes is kept, so collecting then is wasted.
_LAUNCHER = (
    "import gc, runpy, sys; gc.disable(); sys.modules['debugpy'] = None; "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
# Run last. A move should wait neither for a collection that walks every imported module, nor
# five milliseconds at a time for a thread that is drawing a chart.
_FOR_QUICK_MOVES = "import gc, sys; gc.freeze(); gc.enable(); sys.setswitchinterval(0.0005)"


class OwnKernel(KernelSpecManager):
    """Knows one kernel, this environment's, so that a user-level `python3` cannot win."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        arguments = [
            *("-c", _LAUNCHER, "-f", "{connection_file}"),
            "--HistoryManager.enabled=False",
            "--IPKernelApp.log_level=ERROR",
            "--InteractiveShell.colors=nocolor",
        ]
        return KernelSpec(argv=[sys.executable, *arguments], language="python")


def environment(work_seconds: float | None) -> dict[str, str]:
    """The environment that the server's child processes share."""
    variables = {**os.environ, **dict.fromkeys(_ONE_THREAD, "1")}
    # glibc would give each of a kernel's threads a heap of its own, at 2 MB a kernel.
    variables.setdefault("MALLOC_ARENA_MAX", "1")
    # Kernels work in another folder, where a relative path would name another cache.
    cache = cache_dir().absolute()
    variables["COWSBULLS_CACHE"] = str(cache)
    if work_seconds is not None:
        variables["COWSBULLS_WORK_SECONDS"] = f"{work_seconds:g}"
    bytecode = nbformat.__spec__ and nbformat.__spec__.cached
    if not (bytecode and Path(bytecode).exists()):
        # This install has no bytecode and is getting none, so each kernel would spend
        # seconds compiling its imports. Let the first one do it for all.
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        variables["PYTHONPYCACHEPREFIX"] = str(cache / "bytecode")
    return variables


@dataclass(frozen=True)
class Program:
    """What every kernel runs."""

    notebook: Path
    words: WordList | None  # None: the app's own choice
    work_seconds: float | None

    @contextlib.contextmanager
    def prepared(self) -> Iterator[tuple[str, dict[str, str]]]:
        """A folder for one kernel's files, and that kernel's environment.

        Systems clear out temporary folders, so the server relies on none for longer than a start.
        """
        Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="cowsbulls-", ignore_cleanup_errors=True) as folder:
            if self.words is not None:
                serve_words(self.words, Path(folder))
            # The host's IPython start-up files have no business in a visitor's kernel.
            yield folder, {**environment(self.work_seconds), "IPYTHONDIR": folder}


async def run_notebook(path: Path, kernel: Any) -> list[Output]:
    """Run every cell in `kernel`, and return what the cells display."""
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    notebook.cells.append(nbformat.v4.new_code_cell(_FOR_QUICK_MOVES))  # type: ignore[no-untyped-call]
    executor = NotebookClient(notebook, km=kernel)
    executor.kc = client = kernel.client()
    try:
        # No heartbeat: its thread runs wild if it is stopped just as it starts.
        client.start_channels(hb=False)
        await client.wait_for_ready(timeout=300)
        for index, cell in enumerate(notebook.cells):
            await executor.async_execute_cell(cell, index, store_history=False)
    finally:
        client.stop_channels()
    return [
        {"data": output.data, "metadata": output.metadata, "trusted": True}
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "data" in output
    ]
