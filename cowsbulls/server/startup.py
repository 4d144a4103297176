"""How a visitor's kernel is started, and the notebook run in it."""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from voila.execute import VoilaExecutor

from cowsbulls.storage.paths import cache_dir

Output = dict[str, Any]

_ONE_THREAD = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# A kernel does without the debugger if it cannot import it, and is the lighter for it.
_LAUNCHER = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
# Run last. A move should wait neither for a collection that walks every imported module, nor
# five milliseconds at a time for a thread that is drawing a chart.
_FOR_QUICK_MOVES = "import gc, sys; gc.freeze(); sys.setswitchinterval(0.0005)"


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


class QuietConnection(ZMQChannelsWebsocketConnection):
    """Sends what a kernel prints or raises to the host's console, and not to the visitor.

    The page would show none of it, and it may name a game's secret or the host's files.
    """

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        _, (_, header, _, _, content, *_) = self.session.feed_identities(outgoing_msg)
        if self.session.unpack(header)["msg_type"] not in ("stream", "error"):
            super().handle_outgoing_message(stream, outgoing_msg)
            return
        said = self.session.unpack(content)
        text = said.get("text") or "\n".join([*said.get("traceback", ()), ""])
        # Every page closes one channel twice as it loads, to no harm.
        if not text.startswith("No such comm"):
            sys.stderr.write(text)


def environment(scratch: Path, work_seconds: float | None) -> dict[str, str]:
    """The environment of every kernel. `scratch` is a folder that lasts as long as the server."""
    variables = {**os.environ, **dict.fromkeys(_ONE_THREAD, "1")}
    # The host's IPython start-up files have no business in a visitor's kernel.
    variables["IPYTHONDIR"] = str(scratch)
    # Kernels work in another folder, where a relative path would name another cache.
    variables["COWSBULLS_CACHE"] = str(cache_dir().absolute())
    if work_seconds is not None:
        variables["COWSBULLS_WORK_SECONDS"] = f"{work_seconds:g}"
    if not Path(nbformat.__cached__).exists():  # type: ignore[attr-defined]
        # This install has no bytecode and is getting none, so each kernel would spend
        # seconds compiling its imports. Let the first one do it for all.
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        variables["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
    return variables


async def run_notebook(path: Path, kernel: Any) -> list[Output]:
    """Run every cell in `kernel`, and return what the cells display."""
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    notebook.cells.append(nbformat.v4.new_code_cell(_FOR_QUICK_MOVES))  # type: ignore[no-untyped-call]
    executor = VoilaExecutor(notebook, km=kernel)
    executor.kc = client = kernel.client()
    try:
        # No heartbeat: its thread runs wild if it is stopped just as it starts.
        client.start_channels(hb=False)
        await client.wait_for_ready(timeout=300)
        for index, cell in enumerate(notebook.cells):
            await executor.execute_cell(cell, None, index, store_history=False)
    finally:
        client.stop_channels()
    return [
        {"data": output.data, "metadata": output.metadata, "trusted": True}
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "data" in output
    ]
