"""landed/manifest.json: the one record of what is landed.

A Parquet file counts only while the manifest names it, and the manifest is replaced
in one step, so a build may die at any moment.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from gs_warehouse.errors import UserError

FORMAT = 1
MANIFEST = "landed/manifest.json"
PARTS = "landed/parts"
SCRATCH = "landed/scratch"

Key = tuple[str, str]  # a platform and a dump


class File(msgspec.Struct, frozen=True, omit_defaults=True):
    """A file in data/, or one that was landed and then deleted."""

    platform: str
    path: str
    size: int
    mtime: int
    checksum: str = ""  # of the bytes on disk, to know a moved file without parsing it
    dump: str = ""  # the hash of the decompressed content
    ignored: str | None = None  # with a dump, this marks a forgotten file
    deleted: bool = False

    @property
    def key(self) -> Key:
        return self.platform, self.dump


class Reading(msgspec.Struct, omit_defaults=True):
    """What a log's rows depend on, to tell later whether a setting bears on them."""

    header: list[str] = []
    columns: dict[str, str] = {}
    settings: dict[str, str | None] = {}  # only those that some value needed
    time_sample: str | None = None


class Dump(msgspec.Struct, omit_defaults=True):
    """The outcome of reading one content."""

    platform: str
    dump: str
    source: str
    version: str
    part_bytes: int
    months: list[tuple[date | None, int]]
    span: tuple[int, int] | None  # the first and last time
    with_ids: int
    skips: dict[str, int]
    rejected: int
    rejects: list[tuple[int, str]]
    reading: Reading | None

    @property
    def key(self) -> Key:
        return self.platform, self.dump

    @property
    def part(self) -> str:
        return f"{PARTS}/{self.version}.parquet"

    @property
    def landed(self) -> int:
        return sum(records for _, records in self.months)


class Manifest(msgspec.Struct):
    """`pending` is work that is done but does not count yet, kept to be resumed."""

    format: int = FORMAT
    files: list[File] = []
    dumps: list[Dump] = []
    pending: list[tuple[File, Dump]] = []
    overlap_allowed: list[str] = []
    forgets: int = 0


class _Version(msgspec.Struct):
    format: int


def read(workspace: Path) -> Manifest:
    """The workspace's manifest; an empty one if nothing was ever landed."""
    try:
        text = (workspace / MANIFEST).read_bytes()
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise UserError(
                f"{workspace / 'landed'} has format {version}, and this gs-warehouse "
                f"reads format {FORMAT}. Upgrade gs-warehouse."
            )
        return msgspec.json.decode(text, type=Manifest)
    except FileNotFoundError:
        return Manifest()
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(
            f"{workspace / MANIFEST} is damaged ({error}). Restore it from a backup, "
            "or remove landed/ and build again with every dump in data/."
        ) from error


def write(workspace: Path, manifest: Manifest, new: Iterable[Dump] = ()) -> None:
    """Replace the manifest, once it and the new dumps' Parquet are on the disk."""
    draft = workspace / SCRATCH / "manifest.json"
    draft.write_bytes(msgspec.json.encode(manifest))
    with ThreadPoolExecutor(16) as threads:  # a file system commits these together
        list(threads.map(_sync, [draft, *(workspace / dump.part for dump in new)]))
    draft.replace(workspace / MANIFEST)


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)


def sweep(workspace: Path, manifest: Manifest) -> None:
    """Remove the Parquet files that the manifest does not name."""
    dumps = manifest.dumps + [dump for _, dump in manifest.pending]
    named = {dump.part for dump in dumps}
    for part in (workspace / PARTS).iterdir():
        if f"{PARTS}/{part.name}" not in named and part.suffix == ".parquet":
            part.unlink()


@contextmanager
def editing(workspace: Path) -> Iterator[Manifest]:
    """Hold the lock on landed/, with an empty scratch folder."""
    scratch = workspace / SCRATCH
    try:
        (workspace / PARTS).mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "landed" / "lock", timeout=0):
            manifest = read(workspace)
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(exist_ok=True)
            try:
                yield manifest
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise UserError(
            f"Another build is using {workspace}. Wait for it to finish."
        ) from None
    except OSError as error:
        raise UserError(
            f"Cannot write to {workspace / 'landed'}: {error.strerror or error}. Free "
            "some disk space or make it writable, then run again: finished dumps are "
            "kept."
        ) from error
