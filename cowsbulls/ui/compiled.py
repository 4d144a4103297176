"""Compiled templates, kept in the user's cache folder.

Every visitor has a kernel of their own, and compiling the Game's templates in it would take as long
as twenty moves. jinja2's own cache of files fails on a full disk, and runs a damaged entry.
"""

import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from cowsbulls.storage.paths import cache_dir, write_atomically


class CompiledTemplates(jinja2.BytecodeCache):
    """`settings` is the file that sets up the environment, on which compiled code depends."""

    def __init__(self, settings: Path) -> None:
        self._folder = cache_dir() / "templates"
        self._stamp = f"{version('jinja2')} {zlib.crc32(settings.read_bytes())}"

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(f"{self._stamp} {source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, zlib.error):  # compressed for the sake of the checksum
            bucket.bytecode_from_string(zlib.decompress((self._folder / bucket.key).read_bytes()))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / bucket.key, zlib.compress(bucket.bytecode_to_string()))
