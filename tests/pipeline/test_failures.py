"""Builds that cannot start, or cannot finish."""

import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import duckdb
import pytest
from filelock import FileLock

from compare import assert_same
from support import BIN, build, rows, run

SETTINGS = ["--vars", "{replicates: 1, min_scored_users: 5}"]


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "data" / "music").mkdir(parents=True)
    (tmp_path / "data" / "music" / "plays.csv").write_text("user,community\na,x\n")
    return tmp_path


def refusal(workspace, *flags):
    done = build(workspace, *flags, check=False)
    assert done.returncode == 1, done.stdout
    return done.stdout


def test_no_dumps_says_where_to_put_them(tmp_path):
    assert "data/<platform>/" in refusal(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_misspelt_var_stops_the_build_before_any_work(tiny):
    (tiny / "vars.yml").write_text("dimenions: 50")
    assert "Did you mean `dimensions`?" in refusal(tiny)
    assert not (tiny / "landed").exists()


def test_a_second_build_and_an_open_client_get_plain_messages(tiny):
    (tiny / "target").mkdir()
    with FileLock(tiny / "target" / "build.lock"):
        assert "Another build is running" in refusal(tiny)
    with duckdb.connect(tiny / "warehouse.duckdb"):
        assert "open in another program" in refusal(tiny)


def test_a_log_that_cannot_be_written_prints_no_traceback(tiny):
    (tiny / "logs").mkdir()
    (tiny / "logs" / "dbt.log").symlink_to("/dev/full")
    done = build(tiny, "--select", "bots", check=False)
    assert "Logging error" not in done.stdout


def test_plain_dbt_runs_the_same_pipeline_and_checks_its_vars(tiny):
    def dbt(*flags):
        return subprocess.run(
            [BIN / "dbt", "build", *flags],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"GS_WORKSPACE": str(tiny)},
            capture_output=True,
            text=True,
        )

    refused = dbt("--vars", "{cutof: 2017-01-01}")
    assert refused.returncode and "Did you mean `cutoff`?" in refused.stdout
    assert "Traceback" not in refused.stdout and not (tiny / "landed").exists()
    done = dbt()
    assert done.returncode == 0 and "Too little data" in done.stdout
    assert rows(tiny, "select user_name, actions from pairs") == [("a", 1)]


def assert_withdrawn(workspace, built):
    for table in ("user_scores", "community_scores", "findings"):
        assert rows(workspace, f"from {table}") == []
    # What comes before training is current already.
    activity = "from activity order by all"
    assert rows(workspace, activity) == rows(built, activity)
    statuses = rows(
        workspace, "select distinct is_computed, reason from analysis_status"
    )
    assert statuses == [(False, "The last build did not finish. Run it again.")]


def test_a_bad_file_a_full_disk_and_ctrl_c_leave_no_old_scores(built, tmp_path):
    workspace = shutil.copytree(built, tmp_path / "copy")
    whole = min((workspace / "data" / "reddit").glob("*.zst"))
    cut = whole.with_name("RC_2018-01.zst")
    cut.write_bytes(whole.read_bytes()[:-100])
    assert "RC_2018-01.zst" in refusal(workspace, *SETTINGS)
    assert_same(workspace, built, ignore=["analysis_status"])
    assert rows(workspace, "select distinct build from analysis_status") == [
        ("previous",)
    ]
    assert "from before" in run("report", workspace).stdout
    cut.unlink()

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))

    full = run("build", workspace, *SETTINGS, check=False, preexec_fn=small_disk)
    assert full.returncode == 1 and "The disk is full" in full.stdout

    slow = ["--vars", "{epochs: 1000}"]
    with subprocess.Popen(
        [BIN / "gs-warehouse", "build", workspace, *slow], stderr=subprocess.PIPE
    ) as process:
        seen = b""
        while b"Training" not in seen and process.poll() is None:
            seen += process.stderr.read1()
        process.send_signal(signal.SIGINT)
        assert b"Interrupted" in process.stderr.read()
    assert process.returncode == 130
    assert_withdrawn(workspace, built)
    assert "did not finish" in run("report", workspace, check=False).stdout

    build(workspace, *SETTINGS)
    assert_same(workspace, built)
