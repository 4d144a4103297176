"""Starting and stopping a real server and a browser, for the tests and the benchmarks."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
]

# In a page: how many of its HTTP requests, its own included, the cache did not answer.
UNCACHED_REQUESTS = "performance.getEntries().filter((entry) => entry.transferSize > 0).length"

# The command line as it is, but for the notebook that it serves.
_OTHER_NOTEBOOK = """
import pathlib, sys
from cowsbulls.cli import main
from cowsbulls.storage import paths
notebook = pathlib.Path(sys.argv.pop(1))
paths.app_notebook = lambda: notebook
main()
"""


def find_chromium(playwright):
    """The CHROMIUM variable, else a Chromium on PATH, else Playwright's own, else None."""
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=CHROMIUM_FLAGS
    )


def wait_until(condition, what, seconds=60):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(notebook, path)
    return path


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str = ""

    @property
    def output(self):
        """All that it has printed, on both streams."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def complaints(self):
        """The lines that it has printed after its greeting."""
        return self.output.splitlines()[2:]

    def children(self, word=""):
        """Its living descendants that have `word` in their command line."""
        found = []
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    if word in " ".join(child.cmdline()) and is_running(child):
                        found.append(child)
        return found

    def kernels(self):
        """Its kernels' processes, the warm spare among them."""
        return self.children("ipykernel_launcher")

    def stop(self):
        children = self.children()
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            for child in children:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()


@contextlib.contextmanager
def running(command, *, env=None, cwd=None):
    """Run a command that prints the loopback address it serves; `env` adds to ours.

    Its data folder is a temporary one, so that the user's own rooms are never touched.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder) / "log"
        with log.open("wb") as file:
            process = subprocess.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                env={**os.environ, "COWSBULLS_DATA": folder, **(env or {})},
                cwd=cwd,
            )
        server = Server(process, log)

        def address():
            if process.poll() is not None:
                raise RuntimeError(f"The server ended at once:\n{server.output}")
            return re.search(r"(http://(127\.0\.0\.1|localhost):\d+/\S*)\s", server.output)

        try:
            server.url = wait_until(address, "the server's address", 120)[1]
            yield server
        finally:
            server.stop()


def serving(*options, notebook=None, warm_up=False, env=None, first=""):
    """`with serving(...) as server`: `cowsbulls serve` on a free port, with these options.

    Given another `notebook`, it serves that, after running the Python code `first`.
    """
    program = ["-c", first + _OTHER_NOTEBOOK, notebook] if notebook else ["-m", "cowsbulls"]
    quiet = ["--no-browser", *([] if warm_up else ["--no-warm-up"])]
    return running([sys.executable, *program, "serve", "--port", "0", *quiet, *options], env=env)


def serving_with_voila(notebook, *options):
    """`with serving_with_voila(...) as server`: plain Voila, on a free port."""
    where = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"]
    return running([sys.executable, "-m", "voila", notebook, *where, *options])
