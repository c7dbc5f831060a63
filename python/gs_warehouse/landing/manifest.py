"""landed/manifest.json: the record of what is landed, replaced in one step."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import msgspec
import xxhash

from gs_warehouse.errors import UserError

FORMAT = 2
MANIFEST = "landed/manifest.json"
PARTS = "landed/parts"  # the parts that count, and no others
PENDING = "landed/pending"  # parts of files that are read but do not count yet
REPLACED = "landed/replaced"  # parts that no longer count, kept until forgotten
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

    @property
    def long_path(self) -> str:
        """What the file is called once another has taken its path."""
        return f"{self.path.removesuffix(f'#{self.dump[:8]}')}#{self.dump[:8]}"


class Reading(msgspec.Struct, omit_defaults=True):
    """What a log's rows depend on, to tell later whether a setting bears on them."""

    header: list[str] = []
    columns: dict[str, str] = {}
    settings: dict[str, str | None] = {}  # only those that some value needed
    time_sample: str | None = None
    partition: dict[str, str] = {}  # the key=value folders that were read as columns
    zero_weights: int = 0  # rows whose weight was empty or negative

    def describe(self, most_unread: int | None = None) -> str:
        """Which header was read as which column, and which were not read."""
        read = ", ".join(f"{ours}={theirs}" for ours, theirs in self.columns.items())
        unread = [h for h in self.header if h and h not in self.columns.values()]
        if most_unread and len(unread) > most_unread:
            unread[most_unread:] = [f"and {len(unread) - most_unread:,} more"]
        return f"{read}; not read: {', '.join(unread)}" if unread else read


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
    checksum: str = ""  # of the part's bytes; format 1 has none
    stale: bool = False  # read by other rules than today's, so read again if possible

    @property
    def key(self) -> Key:
        return self.platform, self.dump

    @property
    def name(self) -> str:
        return f"{self.checksum or self.version}.parquet"

    @property
    def part(self) -> str:
        return f"{PARTS}/{self.name}"

    @property
    def landed(self) -> int:
        return sum(records for _, records in self.months)


class Manifest(msgspec.Struct):
    """`moves` are the renames and removals of parts that are decided but not done."""

    files: list[File] = []
    dumps: list[Dump] = []
    pending: list[tuple[File, Dump]] = []
    replaced: list[tuple[File, Dump]] = []
    overlap_allowed: list[str] = []  # platforms whose logs may repeat each other
    moves: dict[str, str | None] = {}


class _Stored(msgspec.Struct):
    format: int
    checksum: str = ""
    content: msgspec.Raw = msgspec.Raw()


def read(workspace: Path) -> Manifest:
    """The manifest as it is stored; an empty one if there is none."""
    try:
        text = (workspace / MANIFEST).read_bytes()
        stored = msgspec.json.decode(text, type=_Stored)
        if stored.format > FORMAT:
            raise UserError(
                f"{workspace / 'landed'} has format {stored.format}, and this "
                f"gs-warehouse reads format {FORMAT}. Upgrade gs-warehouse."
            )
        if stored.format == 1 and not stored.checksum:
            return _from_format_1(msgspec.json.decode(text, type=Manifest))
        if digest(bytes(stored.content)) != stored.checksum:
            raise ValueError("it fails its checksum")
        return msgspec.json.decode(stored.content, type=Manifest)
    except FileNotFoundError:
        return Manifest()
    except (msgspec.DecodeError, ValueError) as error:
        raise UserError(
            f"{workspace / MANIFEST} is damaged ({error}). Delete that one file and "
            "build again: it is made anew from the parts beside it."
        ) from error


def _from_format_1(old: Manifest) -> Manifest:
    """Format 1 kept the parts of unfinished work among those that count."""
    unfinished = {d.part for _, d in old.pending} - {d.part for d in old.dumps}
    dumps = [msgspec.structs.replace(dump, stale=True) for dump in old.dumps]
    return msgspec.structs.replace(
        old, dumps=dumps, pending=[], moves=dict.fromkeys(unfinished)
    )


def write(workspace: Path, manifest: Manifest, new: Iterable[Dump] = ()) -> None:
    """Replace the manifest, once it and the new, pending parts are on the disk."""
    content = msgspec.json.encode(manifest)
    text = msgspec.json.encode(_Stored(FORMAT, digest(content), msgspec.Raw(content)))
    target, draft = workspace / MANIFEST, workspace / SCRATCH / "manifest.json"
    if target.exists() and target.read_bytes() == text:
        return
    draft.write_bytes(text)
    paths = [draft, *(workspace / PENDING / dump.name for dump in new)]
    with ThreadPoolExecutor(16) as threads:  # a file system commits these together
        list(threads.map(_sync, paths))
    draft.replace(target)


def digest(content: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(content)


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)
