"""What a released version stored still opens. Never write these fixtures again."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from support import build, rows

STORED = Path(__file__).with_name("stored")


@pytest.mark.parametrize(
    ("version", "settings", "plays"),
    [
        (1, "{}", (None, 3)),
        (2, "{platforms: {music: {columns: {weight: minutes}}}}", ("radio", 12.5)),
    ],
)
def test_landed_builds_without_its_dumps(tmp_path, version, settings, plays):
    shutil.copytree(STORED / f"landed-{version}", tmp_path / "landed")
    wanted = ["+actions", "+activity", "+reply_counts", "+rejected_records"]
    build(tmp_path, "--vars", settings, "--select", *wanted)
    music = "select context, weight from actions where platform = 'music'"
    assert rows(tmp_path, music) == [plays]
    assert rows(tmp_path, "from activity order by all") == [
        ("github", "dev", "org/tool", date(2017, 1, 1), 1),
        ("music", "007", "Björk", None, 3),
        ("reddit", "ann", "nba", date(2017, 1, 1), 1),
        ("reddit", "bob", "nba", date(2017, 2, 1), 1),
    ]
    assert rows(tmp_path, "from reply_counts") == [("reddit", "compared", 1)]
    assert rows(tmp_path, "select path, line from rejected_records") == [
        ("data/reddit/RC", 3)
    ]
