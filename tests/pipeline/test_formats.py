"""What a released version stored still opens. Never write these fixtures again."""

import shutil
from datetime import date
from pathlib import Path

from support import build, rows

STORED = Path(__file__).with_name("stored")


def test_landed_format_1_builds_without_its_dumps(tmp_path):
    shutil.copytree(STORED / "landed-1", tmp_path / "landed")
    build(tmp_path, "--select", "+activity", "+reply_counts", "+rejected_records")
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
