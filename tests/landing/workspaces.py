"""Small workspaces and records for the landing tests."""

import bz2
import gzip
import io
import itertools
import json
import lzma
import os
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gs_warehouse.errors import UserError
from gs_warehouse.landing import catalog, forgetting
from gs_warehouse.landing.load import land
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.streams import zstd

T0 = 1_500_000_000  # 2017-07-14 02:40:00 UTC
LONG = {zstd.CompressionParameter.window_log: 31}
LONG[zstd.CompressionParameter.checksum_flag] = 1
_ticks = itertools.count(T0)


class Killed(BaseException):
    pass


@contextmanager
def killed_after(steps):
    """Stop the code inside at a rename or removal of a file, as a kill would."""
    left = iter(range(steps))

    def mortal(method):
        def call(*arguments, **options):
            if next(left, None) is None:
                raise Killed
            return method(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        patch.setattr(Path, "replace", mortal(Path.replace))
        patch.setattr(Path, "unlink", mortal(Path.unlink))
        yield


def long_zstd(data):
    stream = zstd.ZstdCompressor(options=LONG)
    return stream.compress(data) + stream.flush()


COMPRESS = {
    "": bytes,
    ".gz": gzip.compress,
    ".zst": long_zstd,
    ".bz2": bz2.compress,
    ".xz": lambda data: lzma.compress(data, preset=0),
}


def comment(n, **changes):
    record = {"author": f"user{n}", "body": "text", "created_utc": T0 + n}
    record |= {"id": f"c{n}", "parent_id": "t3_p", "score": 1, "subreddit": "chess"}
    return {k: v for k, v in (record | changes).items() if v is not ...}


def event(n, **changes):
    record = {"id": str(n + 1), "type": "PushEvent", "actor": {"login": f"user{n}"}}
    record |= {"repo": {"id": 5, "name": "a/b"}, "created_at": "2016-05-01T10:00:00Z"}
    return {k: v for k, v in (record | changes).items() if v is not ...}


def lines(*records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def parquet(**columns):
    sink = io.BytesIO()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue()


def epoch(iso):
    return int(datetime.fromisoformat(f"{iso}+00:00").timestamp())


class Workspace:
    def __init__(self, root):
        self.root = root

    def put(self, name, content):
        path = self.root / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (tick := next(_ticks), tick))
        return path

    def land(self, run_tasks=None, memory=4 << 30, **options):
        """Land, and return the names of the files that were read."""
        read = []

        def spy(function, tasks):
            read.extend(task.entry.path.removeprefix("data/") for task in tasks)
            return (run_tasks or map)(function, tasks)

        land(self.root, lambda _: ReadOptions(**options), 1, memory, spy)
        return sorted(read)

    def error(self, **options):
        with pytest.raises(UserError) as caught:
            self.land(**options)
        return str(caught.value)

    def forget(self, *paths):
        losses = []
        forgetting.forget(self.root, paths, losses.extend)
        return losses

    def rows(self):
        paths = dict.fromkeys(catalog.parts(self.root)["path"].to_pylist())
        return [r for p in paths for r in pq.read_table(self.root / p).to_pylist()]

    def column(self, *names):
        values = [tuple(row[name] for name in names) for row in self.rows()]
        return values if len(names) > 1 else [value for (value,) in values]

    def load(self, name, content, *names, **options):
        self.put(name, content)
        self.land(**options)
        return self.column(*names)

    def statuses(self):
        files = catalog.files(self.root).to_pylist()
        return {f["path"].removeprefix("data/"): f["status"] for f in files}

    def counts(self):
        """Landed, skipped and rejected, after checking that the tables agree."""
        total = Counter()
        for file in catalog.files(self.root).to_pylist():
            total.update({k: v for k, v in file.items() if isinstance(v, int)})
        counts = total["landed"], total["skipped"], total["rejected"]
        assert total["records"] == sum(counts)
        assert counts[0] == sum(catalog.parts(self.root)["records"].to_pylist())
        assert counts[0] == len(set(self.column("platform", "dump", "line")))
        assert counts[1] == sum(catalog.skips(self.root)["records"].to_pylist())
        return counts

    def skips(self):
        return {r["reason"]: r["records"] for r in catalog.skips(self.root).to_pylist()}

    def rejects(self):
        table = catalog.rejects(self.root).to_pylist()
        return [(row["line"], row["reason"]) for row in table]
