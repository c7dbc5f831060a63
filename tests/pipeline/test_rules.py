"""The rules that SQL applies to landed records, through one build."""

import gzip
import json
from datetime import date

import pandas as pd
import pytest

from support import build, rows

JANUARY = 1483228800
ODD = 'it\'s "odd" [é] {{ x }}'


def comment(id, author="ann", subreddit="nba", **fields):
    record = {"id": id, "author": author, "subreddit": subreddit, "body": "hello"}
    return record | {"created_utc": JANUARY, "parent_id": "t3_a", "score": 1} | fields


def event(id, login, repo_id, name, second):
    return {
        "id": str(id),
        "type": "WatchEvent",
        "actor": {"login": login},
        "repo": {"id": repo_id, "name": name},
        "payload": {},
        "created_at": f"2017-01-01T00:00:{second:02}Z",
    }


def old_event(login, name, time):
    owner, name = name.split("/")
    repository = {"owner": owner, "name": name}
    return {
        "type": "WatchEvent",
        "actor": login,
        "repository": repository,
        "created_at": time,
    }


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("rules") / 'a b\'s "study" [1] é'
    submission = {"id": "a", "author": "ann", "subreddit": "nba", "title": "t"}
    files = {
        "reddit/RC_2017-01": [
            comment("a", "Ann", "NBA"),
            comment("b"),
            comment("c", retrieved_on=JANUARY + 1),
            comment("d", "bob", "math", retrieved_on=JANUARY + 5),
            comment("e", "[deleted]"),
            comment("f", "automoderator"),
            comment("g", "MyBot"),
            comment("h", "cat", "u_cat"),
        ],
        "reddit/more/nba_comments": [
            comment("b"),
            comment("c", "[deleted]", retrieved_on=JANUARY + 2),
            comment("d", "[deleted]", "math", retrieved_on=JANUARY + 4),
            comment("i"),
        ],
        "reddit/RS_2017-01": [submission | {"created_utc": JANUARY}],
        "github/2012-06-30-20.json.gz": [
            old_event("old", "org/tool", "2012-06-30T20:00:00-07:00"),
            old_event("old", "org/tool", "2012-06-30T20:00:00-07:00"),
            old_event("old", "org/gone", "2012-06-30T16:00:00-07:00"),
        ],
        "github/2017-01-01-0.json.gz": [
            event(1, "dev", 7, "org/tool", 0),
            event(1, "dev", 7, "org/tool", 0),
            event(2, "dev", 8, "Org/Tool", 1),
            event(3, "dev", 9, "old/name", 2),
            event(4, "dev", 9, "old/name", 3),
            event(5, "dev", 9, "new/name", 4),
            event(6, "renovate[bot]", 9, "new/name", 5),
        ],
    }
    for name, records in files.items():
        path = root / "data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(json.dumps(record) + "\n" for record in records).encode()
        path.write_bytes(gzip.compress(text) if name.endswith(".gz") else text)
    log = "user,community,time\n007,NA,2017-01-31\n7,na,2017-02-01\n"
    log += "7,na,\nx,y,2017-03-09\n"
    for platform in (ODD, "windowed"):
        (root / "data" / platform).mkdir()
        (root / "data" / platform / "plays.csv").write_text(log)
    (root / "data" / "windowed" / "README.txt").write_text("About these files.")
    (root / "vars.yml").write_text(
        "bots: [mybot]\n"
        "platforms: {windowed: {start_month: 2017-02, end_month: 2017-02}}"
    )
    (root / "output.txt").write_text(build(root).stdout)
    return root


def activity(workspace, platform):
    found = rows(workspace, "from activity")
    return {row[1:] for row in found if row[0] == platform}


def skipped(workspace, platform):
    found = rows(
        workspace,
        "select platform, reason, sum(records) from skipped_records group by all",
    )
    return {reason: count for name, reason, count in found if name == platform}


def test_reddit_folds_case_keeps_the_last_copy_and_leaves_out_non_people(workspace):
    month = date(2017, 1, 1)
    assert activity(workspace, "reddit") == {
        ("ann", "nba", month, 3),
        ("bob", "math", month, 1),
    }
    assert skipped(workspace, "reddit") == {
        "repeated": 3,
        "by [deleted]": 2,
        "by bots": 2,
        "on profile pages": 1,
        "submissions": 1,
    }


def test_repositories_follow_renames_and_reused_names(workspace):
    assert activity(workspace, "github") == {
        ("old", "org/tool#7", date(2012, 7, 1), 1),
        ("old", "org/gone", date(2012, 6, 1), 1),
        ("dev", "org/tool#7", date(2017, 1, 1), 1),
        ("dev", "Org/Tool", date(2017, 1, 1), 1),
        ("dev", "new/name", date(2017, 1, 1), 3),
    }
    assert skipped(workspace, "github") == {"repeated": 2, "by bots": 1}


def test_a_log_keeps_names_as_text_and_undated_rows_out_of_months(workspace):
    assert activity(workspace, ODD) == {
        ("007", "NA", date(2017, 1, 1), 1),
        ("7", "na", date(2017, 2, 1), 1),
        ("7", "na", None, 1),
        ("x", "y", date(2017, 3, 1), 1),
    }


def test_a_window_holds_for_its_platform_alone(workspace):
    assert activity(workspace, "windowed") == {("7", "na", date(2017, 2, 1), 1)}
    assert skipped(workspace, "windowed") == {
        "outside the month window": 2,
        "undated, with a month window set": 1,
    }


def test_kept_records_are_the_actions(workspace):
    assert rows(workspace, "select sum(kept), sum(records) from dump_files") == [
        (16, 31)
    ]
    assert rows(workspace, "select sum(actions) from activity") == [(16,)]
    ignored = rows(workspace, "select path from dump_files where status = 'ignored'")
    assert ignored == [("data/windowed/README.txt",)]


def test_missing_hours_and_months_are_reported(workspace):
    gaps = rows(
        workspace,
        "select unit, length from data_gaps where platform = 'github' "
        "and starts_at in ('2012-07-01 00:00', '2013-01-01') order by all",
    )
    assert gaps == [("hour", 3), ("month", 1), ("month", 1)]


def test_a_month_that_lost_hours_or_most_of_its_stars_is_not_whole(tmp_path):
    (tmp_path / "data/github").mkdir(parents=True)
    events = []
    for day in pd.date_range("2017-01-01", "2017-09-30"):
        stars = 1 if day.month in (4, 5, 6, 7) else 5
        kinds = ["WatchEvent"] * stars + ["ForkEvent"] * 10
        # One hour a day is an even sample. September lacks every fifth of them.
        for kind in kinds * (day.month < 9 or day.day % 5 != 2):
            events.append(
                event(len(events) + 1, "dev", 7, "org/tool", 0)
                | {"type": kind, "created_at": f"{day:%Y-%m-%d}T15:00:00Z"}
            )
    for login, actor in [("first", 1), ("second", 1), ("first", 2)]:
        events.append(event(len(events) + 1, login, 7, "org/tool", 0))
        events[-1] |= {"created_at": f"2017-01-0{len(events) % 3 + 1}T15:00:00Z"}
        events[-1]["actor"]["id"] = actor
    text = "".join(json.dumps(record) + "\n" for record in events)
    (tmp_path / "data/github/2017-01-01-15.json").write_text(text)
    build(tmp_path, "--select", "+months", "+data_gaps", "+pairs")
    assert rows(tmp_path, "select problem from months order by month") == [
        *[(None,)] * 3,
        *[("events missing",)] * 4,
        (None,),
        ("hours missing",),
    ]
    assert rows(tmp_path, "select count(*) from data_gaps where unit = 'hour'") == [
        (6,)
    ]
    # One person under two logins, and one of those logins under another person.
    people = rows(
        tmp_path, "select actions from pairs where user_name != 'dev' order by 1"
    )
    assert people == [(1,), (2,)]


def test_too_little_data_gives_a_reason_and_no_scores(workspace):
    assert rows(workspace, "from user_scores") == []
    assert rows(workspace, "from community_vectors") == []
    assert rows(workspace, "from analysis_status where is_computed") == []
    assert "Too little data" in (workspace / "output.txt").read_text()
