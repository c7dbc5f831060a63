"""Files that come, go and change, and builds that die."""

import errno
import json
import pickle
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from gs_warehouse.errors import UserError
from gs_warehouse.landing import catalog, manifest, store, streams
from gs_warehouse.landing.load import land
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.support import interrupt
from landing.workspaces import COMPRESS, T0, Workspace, comment, lines, long_zstd


def log(n):
    return f"user,community,time\nu{n},x,{T0 + n * 10**6}\nu{n},y,\n".encode()


def test_no_dumps_land_as_nothing(ws):
    assert ws.land() == [] and ws.counts() == (0, 0, 0)
    assert catalog.platforms(ws.root) == []


def test_what_is_ignored_and_odd_paths(ws, tmp_path):
    ignored = [".DS_Store", "README.txt", "sha256sums.txt", "a.zst.md5", "b.zst.part"]
    ignored += [
        "c.zst",
        "c.zst.aria2",
        "~$plays.csv",
        "get.sh",
        "hashes.txt",
        "d.gz.crdownload",
    ]
    for name in ignored:
        ws.put(f"my 'log'/{name}", "junk")
    loaded = ws.put("my 'log'/é [1]/*\"a\".csv", log(0))
    elsewhere = Workspace(tmp_path / "disk").put("b.csv", log(1)).parent
    links = {"disk": elsewhere, "loop": "..", "top": ws.root, "self": "self", "no": "x"}
    for name, target in links.items():
        (loaded.parents[1] / name).symlink_to(target)
    assert ws.land() == ["my 'log'/disk/b.csv", "my 'log'/é [1]/*\"a\".csv"]
    statuses = list(ws.statuses().values())
    assert (statuses.count("ignored"), len(statuses)) == (15, 17)
    assert catalog.platforms(ws.root) == ["my 'log'"]


def test_only_new_content_is_read(ws, monkeypatch):
    first = ws.put("x/a.csv", log(0))
    assert ws.land() == ["x/a.csv"]
    with monkeypatch.context() as patch:
        patch.delattr(streams.Content, "stored")
        assert ws.land() == []
    parts = catalog.parts(ws.root)
    first.rename(first.with_name("b.csv"))
    ws.put("x/b (1).csv", log(0))
    ws.put("x/b.csv.xz", COMPRESS[".xz"](log(0)))
    assert ws.land() == ["x/b.csv.xz"]
    assert list(ws.statuses().values()) == ["copy", "loaded", "copy"]
    assert catalog.parts(ws.root) == parts


def test_a_moved_workspace_keeps_deleted_dumps_and_reads_nothing(ws, tmp_path):
    ws.put("x/a.csv", log(0))
    gone = ws.put("y/b.csv", log(1))
    ws.land()
    shutil.rmtree(gone.parent)
    shutil.copytree(ws.root, tmp_path / "moved", copy_function=shutil.copy)
    shutil.rmtree(ws.root)
    moved = Workspace(tmp_path / "moved")
    assert moved.land() == []
    assert moved.statuses() == {"x/a.csv": "loaded", "y/b.csv": "deleted"}
    assert moved.counts() == (4, 0, 0)
    assert catalog.platforms(moved.root) == ["x", "y"]


def test_a_bad_replacement_loses_nothing(ws):
    ws.load("x/a.csv", log(0), "id")
    path = ws.put("x/a.csv", "<html>")
    assert "a.csv is a web page" in ws.error()
    path.unlink()
    ws.land()
    assert set(ws.column("user_name")) == {"u0"}


def test_a_setting_reads_again_only_the_files_that_it_bears_on(ws):
    ws.put("reddit/RC", lines(comment(0)))
    ws.put("x/iso.csv", log(0))
    dated = ws.put("x/dated.csv", "user,community,time\né,x,01/02/2020\n")
    ws.land(date_format="%d/%m/%Y")
    versions = set(catalog.parts(ws.root)["version"].to_pylist())
    assert ws.land(date_format="%m/%d/%Y", decimal_mark=",") == ["x/dated.csv"]
    assert len(versions - set(catalog.parts(ws.root)["version"].to_pylist())) == 1
    assert ws.land(date_format="%m/%d/%Y", encoding="cp1252") == ["x/dated.csv"]
    dated.unlink()
    assert "dated.csv is needed again" in ws.error(date_format="%d/%m/%Y")
    assert ws.land(date_format="%m/%d/%Y", encoding="cp1252") == []
    assert ws.counts() == (4, 0, 0)


def test_a_platform_without_options_is_left_as_it_is(ws):
    ws.load("x/a.csv", log(0), "id")
    files = catalog.files(ws.root)
    ws.put("x/b.csv", "not a log")
    land(ws.root, lambda _: None, 1, 1 << 30)
    assert catalog.files(ws.root) == files


def test_a_newer_format_and_a_second_build_are_refused(ws):
    ws.load("x/a.csv", log(0), "id")
    with store.editing(ws.root):
        assert "Another build" in ws.error()
    (ws.root / manifest.MANIFEST).write_text(json.dumps({"format": 3, "files": 0}))
    assert "has format 3" in ws.error()
    assert len(list(ws.root.glob("landed/parts/*"))) == 1


def test_a_window_over_the_memory_limit_is_refused(ws):
    ws.put("reddit/RC.zst", long_zstd(random.Random(0).randbytes(1 << 20)))
    with pytest.raises(UserError, match="over the memory limit"):
        land(ws.root, lambda _: ReadOptions(), 1, 1 << 20)


def test_ctrl_c_keeps_finished_work_but_does_not_count_it(ws):
    def stop_after_two(function, tasks):
        for task in tasks:
            yield pickle.loads(pickle.dumps(function(pickle.loads(pickle.dumps(task)))))
            if task is tasks[1]:
                interrupt.requested.set()

    for n in range(4):
        ws.put(f"x/{n}.csv", log(n))
    try:
        with pytest.raises(KeyboardInterrupt):
            ws.land(stop_after_two)
    finally:
        interrupt.requested.clear()
    assert ws.rows() == []
    assert len(ws.land()) == 2 and ws.counts() == (8, 0, 0)


@pytest.mark.parametrize("writes", range(10))
def test_a_disk_that_fills_at_any_write(ws, monkeypatch, writes):
    ws.load("x/9.csv", log(9), "id")
    for n in range(3):
        ws.put(f"x/{n}.csv", log(n))
    left, replace = iter(range(writes)), Path.replace

    def filling(path, target):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", filling)
        assert "No space left on device. Free some disk space" in ws.error()
    (ws.root / "data/x/9.csv").unlink()
    ws.land()
    assert sorted(ws.column("user_name")) == sorted(2 * ["u0", "u1", "u2", "u9"])
    assert len(list(ws.root.glob("landed/*/*"))) == 4


def test_killed_workers_follow_and_the_next_build_finishes(ws):
    for n in range(300):
        ws.put(f"x/{n}.csv", f"user,community,time\nu{n},x,{T0 + n}\n")
    script = (
        "import sys, pathlib; from gs_warehouse.landing import load, options;"
        "workspace = pathlib.Path(sys.argv[1]);"
        "load.land(workspace, lambda _: options.ReadOptions(), 2, 2**32)"
    )
    with subprocess.Popen([sys.executable, "-c", script, ws.root]) as build:
        while build.poll() is None and not (ws.root / manifest.MANIFEST).exists():
            time.sleep(0.01)
        workers = psutil.Process(build.pid).children()
        build.kill()

    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert len(workers) >= 2 and len(ws.land()) < 300
    assert sorted(ws.column("time")) == list(range(T0, T0 + 300))
    assert len(list(ws.root.glob("landed/*/*"))) == 300
