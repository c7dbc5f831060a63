"""landed/ may be the only copy, so no record leaves it unless `forget` names it."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from gs_warehouse.cli import main
from gs_warehouse.errors import UserError
from gs_warehouse.landing import catalog, manifest, writer
from landing.workspaces import COMPRESS, comment, killed_after, lines

FORMAT_1 = Path(__file__).parents[1] / "pipeline" / "stored" / "landed-1"


def month(number, users="abc", year=2017):
    days = zip(users, (1, 15, 28), strict=False)
    return "".join(f"{user},x,{year}-{number:02}-{day:02}\n" for user, day in days)


def log(*rows):
    return "user,community,time\n" + "".join(rows)


def stored(ws, folder="parts"):
    return sorted(ws.root.glob(f"landed/{folder}/*.parquet"))


def flip(path, bit):
    content = bytearray(path.read_bytes())
    content[bit // 8 % len(content)] ^= 1 << bit % 8
    path.write_bytes(content)


def test_a_lost_manifest_is_made_anew_from_the_parts(ws):
    gone = ws.put("gone/jan.csv", log(month(1), "bad\n"))
    ws.put("x/feb.csv", log(month(2)))
    ws.land()
    shutil.rmtree(gone.parent)
    ws.land()
    files, rows = catalog.files(ws.root), ws.rows()
    (ws.root / manifest.MANIFEST).unlink()
    assert catalog.platforms(ws.root) == ["gone", "x"]
    assert ws.land() == []
    assert (catalog.files(ws.root), ws.rows()) == (files, rows)


def test_an_older_manifest_keeps_the_newer_parts(ws):
    ws.load("x/jan.csv", log(month(1)), "id")
    backup = (ws.root / manifest.MANIFEST).read_bytes()
    ws.load("x/feb.csv", log(month(2)), "id")
    shutil.rmtree(ws.root / "data")
    (ws.root / manifest.MANIFEST).write_bytes(backup)
    ws.land()
    assert ws.counts() == (6, 0, 0)


def test_a_damaged_manifest_and_a_foreign_part_are_refused(ws):
    ws.load("x/jan.csv", log(month(1)), "id")
    path = ws.root / manifest.MANIFEST
    path.write_text(path.read_text().replace('"2017-01-01"', '"2017-03-01"'))
    assert "manifest.json is damaged" in ws.error()
    path.unlink()
    (ws.root / manifest.PARTS / "mine.parquet").write_text("mine")
    assert "mine.parquet is damaged, or was not written" in ws.error()
    assert len(stored(ws)) == 2


def test_dumps_are_read_again_once_landed_is_removed(ws):
    ws.load("x/jan.csv", log(month(1)), "id")
    shutil.rmtree(ws.root / "landed")
    assert ws.land() == ["x/jan.csv"] and ws.counts() == (3, 0, 0)


def test_every_flipped_bit_is_noticed(ws):
    dump = ws.put("x/jan.csv", log(month(1)))
    ws.land()
    rows, (part,) = ws.rows(), stored(ws)
    flip(part, 999)
    assert ws.land() == ["x/jan.csv"] and ws.rows() == rows
    dump.unlink()
    for bit in random.Random(0).sample(range(8 * part.stat().st_size), 50):
        flip(part, bit)
        assert f"data/x/jan.csv was landed in landed/parts/{part.name}" in ws.error()
        flip(part, bit)
    ws.land()
    assert ws.rows() == rows


def test_forget_takes_only_what_it_names(ws):
    ws.put("x/jan.csv", log(month(1)))
    ws.load("x/jan (1).csv", log(month(1)), "id")
    for path in ("", " ", ".", "data/x/jan"):
        with pytest.raises(UserError, match="nothing was forgotten"):
            ws.forget(path)
    (loss,) = ws.forget("x/jan (1).csv")
    assert loss == ("data/x/jan (1).csv", 0, False, "data/x/jan.csv")
    ws.land()
    assert ws.statuses() == {"x/jan (1).csv": "ignored", "x/jan.csv": "loaded"}
    assert ws.forget(ws.root / "data/x/jan.csv") == [("data/x/jan.csv", 3, False, None)]
    (ws.root / "data/x/jan.csv").rename(ws.root / "data/x/moved.csv")
    assert ws.land() == [] and stored(ws) == []
    shutil.rmtree(ws.root / "data")
    ws.land()
    assert len(ws.load("x/jan.csv", log(month(1)), "id")) == 3


@pytest.mark.parametrize(
    ("answer", "flags", "left"),
    [(None, [], 1), ("", [], 1), ("y", [], 0), (None, ["--yes"], 0)],
)
def test_forget_asks_before_removing_an_only_copy(
    ws, capsys, monkeypatch, answer, flags, left
):
    ws.load("x/jan.csv", log(month(1)), "id")
    (ws.root / "data/x/jan.csv").unlink()
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("sys.stdin.isatty", lambda: answer is not None)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert main(["forget", str(ws.root), "data/x", *flags]) == left
    assert "jan.csv: 3 records go, and landed/ has the only" in capsys.readouterr().out
    assert len(stored(ws)) == left


@pytest.mark.parametrize(
    ("new", "users", "statuses"),
    [
        ([month(2, "def")], "abcdef", ["loaded", "deleted"]),
        ([month(1), month(2, "def")], "abcdef", ["loaded"]),
        ([month(1, "abz")], "abz", ["loaded", "replaced"]),
        ([], "abc", ["loaded", "deleted"]),
    ],
    ids=["next month", "cumulative", "corrected", "empty"],
)
def test_new_content_under_an_old_name(ws, new, users, statuses):
    ws.load("x/export.csv", log(month(1)), "id")
    found = ws.load("x/export.csv", log(*new), "user_name")
    assert "".join(sorted(found)) == users
    assert list(ws.statuses().values()) == statuses
    assert len(stored(ws, "replaced")) == statuses.count("replaced")


def test_replaced_content_can_be_restored_or_forgotten(ws):
    ws.load("x/export.csv", log(month(1)), "id")
    ws.load("x/export.csv", log(month(1, "def")), "id")
    (part,) = stored(ws, "replaced")
    part.rename(ws.root / manifest.PARTS / part.name)
    ws.land()
    assert ws.counts() == (6, 0, 0)
    ws.load("x/export.csv", log(month(1, "ghi")), "id")
    (path,) = (path for path, status in ws.statuses().items() if status == "replaced")
    assert ws.forget(path) == [(f"data/{path}", 3, True, None)]
    assert stored(ws, "replaced") == [] and ws.counts() == (6, 0, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [("a,x,\nb,x,\n", "c,x,\n"), (month(1), "z,x,2016-12-31\n" + month(2, "def"))],
    ids=["undated", "a stray date"],
)
@pytest.mark.parametrize("keep", [True, False])
def test_unclear_new_content_waits_for_an_answer(ws, old, new, keep):
    before = ws.load("x/export.csv", log(old), "user_name")
    path = ws.put("x/export.csv", log(new))
    assert "To count both, rename the file" in ws.error()
    message = ws.error()
    assert ws.column("user_name") == before
    if keep:
        path.rename(path.with_name("second.csv"))
    else:
        ws.forget(message.split('"')[-2])
    assert ws.land() == []
    assert ws.counts()[0] == new.count("\n") + keep * len(before)


def test_a_renamed_platform_counts_once_with_its_deleted_dumps(ws):
    deleted = ws.put("music/jan.csv", log(month(1)))
    ws.put("music/feb.csv", log(month(2)))
    ws.land()
    deleted.unlink()
    ws.land()
    (ws.root / "data/music").rename(ws.root / "data/songs")
    assert ws.land() == []
    assert ws.statuses() == {"songs/feb.csv": "loaded", "songs/jan.csv": "deleted"}
    assert ws.column("platform") == ["songs"] * 6 and len(stored(ws)) == 2
    assert catalog.platforms(ws.root) == ["songs"]


def test_a_misfiled_dump_moves_alone_and_takes_its_new_rules(ws):
    ws.put("x/jan.csv", log(month(1)))
    path = ws.put("x/RC", lines(comment(1, author="u/ann")))
    ws.land()
    (ws.root / "data/reddit").mkdir()
    path.rename(ws.root / "data/reddit/RC")
    assert ws.land() == ["reddit/RC"]
    assert ws.column("platform", "user_name")[:2] == [("reddit", "ann"), ("x", "a")]
    assert ws.counts() == (4, 0, 0)


def format_1_rows():
    parts = (FORMAT_1 / "parts").iterdir()
    rows = [row for part in parts for row in pq.read_table(part).to_pylist()]
    unknown = dict.fromkeys(["weight", "context", "actor_id", "scored_at"])
    return sorted((row | unknown for row in rows), key=lambda row: row["platform"])


@pytest.mark.parametrize("steps", range(13))
def test_a_kill_during_the_upgrade_loses_nothing(ws, steps):
    shutil.copytree(FORMAT_1, ws.root / "landed")
    with killed_after(steps):
        ws.land()
    ws.land()
    assert ws.rows() == format_1_rows() and ws.counts() == (4, 0, 1)
    assert [pq.read_schema(p).names for p in stored(ws, "*")] == [
        writer.SCHEMA.names
    ] * 3


def test_format_1_is_read_again_where_the_dump_is_there(ws):
    shutil.copytree(FORMAT_1, ws.root / "landed")
    ws.put("music/plays.csv", "user,community,count\n007,Björk,3\n")
    assert ws.land() == ["music/plays.csv"]
    assert ws.land() == [] and ws.rows() == format_1_rows()


def test_format_1_parts_do_without_their_manifest(ws):
    shutil.copytree(FORMAT_1 / "parts", ws.root / manifest.PARTS)
    ws.land()
    assert ws.rows() == format_1_rows() and ws.counts() == (4, 0, 0)


class History:
    """Seeded changes to a platform whose every record has a user of its own."""

    def __init__(self, ws, seed):
        self.ws, self.random = ws, random.Random(seed)
        self.folder = ws.root / "data" / "p"
        self.folder.mkdir(parents=True)
        self.serial = 0
        self.disk = {}  # name -> rows
        self.corrected = set()  # users whose file was overwritten for the same period
        self.owed = set()  # users that were landed, and not forgotten

    def rows(self, year=None):
        self.serial += 1
        return month(
            1, [f"u{self.serial}-{n}" for n in range(3)], year or 1900 + self.serial
        )

    def put(self, name, rows):
        self.disk[name] = rows
        pack = self.random.choice([bytes, COMPRESS[".xz"]])
        self.ws.put(f"{self.folder.name}/{name}", pack(log(rows).encode()))

    def change(self):
        name, other = self.random.sample("abcd", 2)
        path, old = self.folder / name, self.disk.get(name)
        kind = self.random.randrange(9) if old else 0
        if kind == 0:
            self.put(name, self.rows())
        elif kind == 1:
            self.put(name, old + self.rows())
        elif kind == 2:
            self.corrected |= {row.split(",")[0] for row in old.split()}
            years = dict.fromkeys(int(row[-10:-6]) for row in old.split())
            self.put(name, "".join(map(self.rows, years)))
        elif kind == 3:
            self.put(other, old)
        elif kind == 4:
            path.replace(path.with_name(other))
            self.disk[other] = self.disk.pop(name)
        elif kind in (5, 6):
            path.unlink() if kind == 5 else path.write_text("<html>")
            del self.disk[name]
        elif kind == 7:
            self.land()
            self.folder = self.folder.rename(
                self.folder.with_name(f"{self.folder.name}p")
            )
        else:
            self.forget(path)

    def forget(self, path):
        self.land()
        before = Counter(self.users("*"))
        try:
            losses = self.ws.forget(path)
        except UserError:
            return
        gone = before - Counter(self.users("*"))
        assert len(losses) == 1 and gone.total() == losses[0].records
        self.owed -= gone.keys()

    def users(self, folder):
        paths = [p for p in stored(self.ws, folder) if p.parent.name != "pending"]
        return [u for p in paths for u in pq.read_table(p)["user_name"].to_pylist()]

    def land(self):
        try:
            self.ws.land()
        except UserError as error:
            return str(error)
        live = set(catalog.parts(self.ws.root)["path"].to_pylist())
        assert {self.ws.root / path for path in live} == set(stored(self.ws))
        assert (
            max(Counter(self.ws.column("platform", "user_name")).values(), default=1)
            == 1
        )
        return ""

    def mishap_and_check(self):
        kind, parts = self.random.randrange(6), stored(self.ws)
        if kind == 0:
            with killed_after(self.random.randrange(12)):
                self.land()
        elif kind == 1:
            (self.ws.root / manifest.MANIFEST).unlink(missing_ok=True)
        elif kind == 2 and parts:
            part, bit = self.random.choice(parts), self.random.randrange(1 << 20)
            backup = part.read_bytes()
            flip(part, bit)
            problem = self.land()
            for path in stored(self.ws, "*"):
                if path.name == part.name and path.read_bytes() != backup:
                    assert problem or path.parent.name == "replaced"
                    path.write_bytes(backup)
        self.land()
        assert self.owed <= set(self.users("*"))
        self.owed |= set(self.ws.column("user_name"))


@pytest.mark.parametrize("seed", range(8))
def test_no_record_disappears_without_forget(ws, seed):
    history = History(ws, seed)
    for _ in range(20):
        for _ in range(history.random.randint(1, 2)):
            history.change()
        history.mishap_and_check()
    assert history.owed
