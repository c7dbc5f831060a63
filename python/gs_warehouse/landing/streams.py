"""A file's content as blocks of whole lines: decompressed, checked and hashed."""

import bz2
import codecs
import json
import lzma
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import xxhash
from backports import zstd
from isal import igzip_lib

from gs_warehouse.errors import UserError
from gs_warehouse.landing.scan import Entry
from gs_warehouse.support import interrupt
from gs_warehouse.support.progress import progress_bar

BLOCK_BYTES = 1 << 20  # larger blocks leave the cache and cost page faults
ZSTD_BLOCKS = 8  # at a time, as zstd takes the GIL several times a call
PEEK_BYTES = 64 << 10
MAX_RECORD_BYTES = 32 << 20
DAMAGE: tuple[Any, ...] = OSError, lzma.LZMAError, zstd.ZstdError, igzip_lib.IsalError
MAGIC = {
    b"\x1f\x8b": "gzip",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\x50\x2a\x4d\x18": "zstd",  # a skippable frame, as pzstd writes first
    b"BZh": "bzip2",
    b"\xfd7zXZ\0": "xz",
}
DECOMPRESSORS: dict[str, Callable[[], Any]] = {
    "gzip": lambda: igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_GZIP),
    "zstd": lambda: zstd.ZstdDecompressor(
        options={zstd.DecompressionParameter.window_log_max: 31}
    ),
    "bzip2": bz2.BZ2Decompressor,
    "xz": lzma.LZMADecompressor,
}


class Content:
    """One pass over a file. The hashes are complete once `chunks` is exhausted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.position = 0
        self.checksum = xxhash.xxh3_128()
        self.digest = xxhash.xxh3_128()
        self.compression: str | None = None

    def stored(self) -> Iterator[bytes]:
        """The bytes on disk."""
        try:
            with self.path.open("rb") as file:
                while data := file.read(BLOCK_BYTES):
                    interrupt.check()
                    self.position += len(data)
                    self.checksum.update(data)
                    yield data
        except OSError as error:
            raise UserError(f"cannot be read: {error.strerror}.") from error

    def chunks(self) -> Iterator[bytes]:
        """The decompressed bytes."""
        head, chunks = peek(self.stored())
        self.compression = next((MAGIC[m] for m in MAGIC if head.startswith(m)), None)
        if self.compression:
            chunks = _decompress(chunks, self.compression)
        for chunk in chunks:
            interrupt.check()
            self.digest.update(chunk)
            yield chunk


def checksums(entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """Hash the files that may only have been moved, copied or touched."""
    if not entries:
        return
    with progress_bar("Recognising files", sum(e.size for e in entries), "B") as bar:
        for entry in entries:
            content = Content(Path(entry.location))
            with suppress(UserError):  # reading the file will report it
                for data in content.stored():
                    bar.update(len(data))
            yield entry, content.checksum.hexdigest()


def _decompress(stored: Iterator[bytes], name: str) -> Iterator[bytes]:
    # The standard file objects take a damaged later stream for trailing junk, and
    # end without an error. Here every byte must belong to a stream or be padding.
    stream = None
    size = BLOCK_BYTES * (ZSTD_BLOCKS if name == "zstd" else 1)
    try:
        for data in stored:
            while data or (stream and not stream.needs_input):
                if stream is None:
                    if not (data := data.lstrip(b"\0")):
                        break
                    stream = DECOMPRESSORS[name]()
                yield stream.decompress(data, size)
                data = b""
                if stream.eof:
                    data, stream = stream.unused_data, None
    except DAMAGE as error:
        raise UserError(f"is damaged {name} ({error}). Download it again.") from error
    if stream:
        raise UserError(f"is cut short: its {name} data ends early. Download it again.")


def window_bytes(path: Path) -> int:
    """The history that a zstd file asks its reader to keep; 0 for other files."""
    with path.open("rb") as file:
        head = file.read(18)
    if len(head) < 18 or not head.startswith(b"\x28\xb5\x2f\xfd"):
        return 0
    if head[4] & 0x20:  # a single segment: the window is the whole content
        return zstd.get_frame_info(head).decompressed_size or 0
    return (8 + (head[5] & 7)) << (7 + (head[5] >> 3))


def peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start of a stream, 64 kB or more if it has that, and the whole stream."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= PEEK_BYTES:
            break
    return head, chain([head], chunks)


def as_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """Text in UTF-8, from the encoding of its byte-order mark or else `encoding`."""
    head, chunks = peek(chunks)
    marked = json.detect_encoding(head.lstrip(b"\0"))
    encoding = encoding if marked == "utf-8" else marked
    if codecs.lookup(encoding).name.startswith("utf-8"):
        yield next(chunks).removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    try:
        yield from map(str.encode, codecs.iterdecode(chunks, encoding))
    except UnicodeError as error:
        raise UserError(
            f"is not {encoding} text. Save it as UTF-8, or set the var encoding."
        ) from error


def whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks that each end in a newline."""
    head, chunks = peek(chunks)
    if b"\n" not in head and b"\r" in head:
        chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
    rest = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if len(rest) + (chunk.find(b"\n") if end else len(chunk)) > MAX_RECORD_BYTES:
            raise UserError(
                f"has a line of over {MAX_RECORD_BYTES >> 20} MB, the limit for a "
                "record. Check that it is complete and has one record a line."
            )
        if end:
            yield b"".join((rest, memoryview(chunk)[:end]))
            rest = b""
        rest += chunk[end:]
    if rest:
        yield rest + b"\n"


def ahead(blocks: Iterable[bytes], thread: Executor) -> Iterator[bytes]:
    """The same blocks, made on a single other thread while earlier ones are used."""
    source = iter(blocks)
    coming = [thread.submit(next, source, None) for _ in range(16)]
    while (block := coming.pop(0).result()) is not None:
        coming.append(thread.submit(next, source, None))
        yield block
