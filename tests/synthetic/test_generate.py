import csv
import gzip
import json
from collections import Counter
from datetime import UTC, datetime

import pandas as pd
import pytest

from gs_warehouse.errors import UserError
from gs_warehouse.synthetic import github, reddit
from gs_warehouse.synthetic.generate import generate

ACTIONS = 8_000


def comments_in(paths):
    window = {reddit.zstd.DecompressionParameter.window_log_max: 31}
    content = b"".join(
        reddit.zstd.decompress(path.read_bytes(), options=window) for path in paths
    )
    return pd.DataFrame(map(json.loads, content.splitlines())), len(content)


def contents(workspace):
    files = (path for path in workspace.rglob("*") if path.is_file())
    return {path.relative_to(workspace): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("reddit"), ACTIONS, months=4)


@pytest.fixture(scope="module")
def comments(dumps):
    frame = comments_in(dumps)[0]
    frame["time"] = pd.to_datetime(frame.created_utc, unit="s")
    frame["is_action"] = ~(
        frame.author.isin(["[deleted]", "AutoModerator"])
        | frame.subreddit.str.startswith("u_")
    )
    return frame


def test_reddit_holds_what_the_manifest_says(dumps, comments):
    manifest = json.loads((dumps[0].parents[2] / "synthetic.json").read_text())
    truths, actions = manifest["reddit"]["truths"], comments[comments.is_action]
    by_month = actions.time.dt.strftime("%Y-%m").value_counts().to_dict()
    assert len(actions) == ACTIONS < len(comments)
    assert by_month == truths["actions_by_month"]
    assert [path.name for path in dumps] == [f"RC_{m}.zst" for m in sorted(by_month)]
    assert actions.author.nunique() == truths["users"]
    assert actions.time.dt.date.nunique() == 31 + 29 + 31 + 30
    assert comments.id.is_unique
    assert 7 < comments_in(dumps)[1] / sum(path.stat().st_size for path in dumps) < 10


def test_replies_form_threads(comments):
    replies = comments[comments.parent_id.str.startswith("t1_")]
    both = replies.merge(
        comments.assign(parent_id="t1_" + comments.id),
        on="parent_id",
        suffixes=("", "_"),
    )
    assert 0.55 < len(replies) / len(comments) < 0.68
    assert 0.9 < len(both) / len(replies) < 1
    assert (both.time >= both.time_).all()
    assert (both.subreddit == both.subreddit_).all()
    assert (both.link_id == both.link_id_).all()
    assert set(both.time.dt.month - both.time_.dt.month) == {0, 1}
    assert (both.author_ == "[deleted]").any()


@pytest.mark.parametrize("log_format", ["csv", "parquet"])
def test_a_log_has_the_same_actions(tmp_path, comments, log_format):
    paths = generate(
        tmp_path, ACTIONS, platform="forum", months=4, log_format=log_format
    )
    log = pd.concat(map(getattr(pd, f"read_{log_format}"), paths))
    log, actions = log[log.user != "[deleted]"], comments[comments.is_action]
    assert list(log.id) == [int(id, 36) for id in actions.id]
    assert list(pd.to_datetime(log.time)) == list(actions.time)
    assert (
        log[["user", "community", "score"]].to_numpy()
        == actions[["author", "subreddit", "score"]].to_numpy()
    ).all()


def test_long_window_is_declared(tmp_path, dumps):
    paths = generate(
        tmp_path, ACTIONS, months=4, only_months=range(1), long_window=True
    )
    with pytest.raises(reddit.zstd.ZstdError, match="too much memory"):
        reddit.zstd.decompress(paths[0].read_bytes())
    assert comments_in(paths)[0].equals(comments_in(dumps[:1])[0])


def test_github_has_both_schemas_and_renames(tmp_path, monkeypatch):
    monkeypatch.setattr(github, "CHUNK", 150)
    paths = generate(tmp_path, 3000, platform="github", months=14, hours=45)
    assert len(set(paths)) == 45
    actions, others, names = Counter(), 0, {}
    for path in paths:
        for event in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            time = datetime.fromisoformat(event["created_at"]).astimezone(UTC)
            assert path.name == f"{time:%Y-%m-%d}-{time.hour}.json.gz"
            if time.year < 2015:
                user, repo = event["actor"], event["repository"]
                name = f"{repo['owner']}/{repo['name']}"
            else:
                user, repo = event["actor"]["login"], event["repo"]
                name = repo["name"]
            names.setdefault(repo["id"], set()).add(name)
            is_action = event["type"] in ("PushEvent", "ForkEvent", "WatchEvent") or (
                event["type"] == "PullRequestEvent"
                and event["payload"]["action"] == "opened"
            )
            actions[time.year] += is_action and not user.endswith("[bot]")
            others += not is_action
    assert actions.total() == 3000
    assert min(actions[2014], actions[2015], others) > 0
    assert max(map(len, names.values())) == 2


def test_months_added_later_belong_to_the_same_world(tmp_path, dumps):
    (last,) = generate(tmp_path, ACTIONS, months=4, only_months=range(3, 4), threads=1)
    assert list(last.parent.iterdir()) == [last]
    written = last.stat().st_mtime_ns
    generate(tmp_path, ACTIONS, months=4, threads=1)
    assert last.stat().st_mtime_ns == written
    assert contents(tmp_path / "data") == contents(dumps[0].parents[1])
    other_seed = generate(tmp_path / "other", ACTIONS, seed=1, months=4)
    assert other_seed[3].read_bytes() != last.read_bytes()


def test_platforms_share_the_extras(tmp_path):
    for platform in ("forum", "club", "forum"):
        paths = generate(tmp_path, ACTIONS, platform=platform, months=1)
    assert set(json.loads((tmp_path / "synthetic.json").read_text())) == {
        "forum",
        "club",
    }
    for name, label in ("analogies", "family"), ("dimensions", "dimension"):
        text = (tmp_path / "extras" / f"{name}.csv").read_text()
        header, *rows = csv.reader(text.splitlines())
        assert header == ["platform", label, "a", "b"]
        assert [row[0] for row in rows].count("club") == len(rows) / 2
        communities = set(pd.read_parquet(paths[0]).community)
        assert {name for row in rows for name in row[2:]} <= communities


@pytest.mark.parametrize(
    "file",
    [
        "data/forum/2016-01.parquet",
        "data/other/a.csv",
        "landed/a",
        "extras/analogies.csv",
    ],
)
def test_other_data_is_left_alone(tmp_path, file):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text("forum,real,a,b\n")
    before = contents(tmp_path)
    with pytest.raises(UserError, match="not written by the generator"):
        generate(tmp_path, 1000, platform="forum")
    assert contents(tmp_path) == before


def test_another_world_or_a_replaced_file_is_refused(tmp_path):
    (path,) = generate(tmp_path, 1000, months=1)
    with pytest.raises(UserError, match="seed = 0, not 1"):
        generate(tmp_path, 1000, seed=1, months=1)
    path.write_text("mine")
    with pytest.raises(UserError, match="not written by the generator"):
        generate(tmp_path, 1000, months=1)


@pytest.mark.parametrize(
    "bad",
    [
        {"actions": 5},
        {"platform": "a/b"},
        {"only_months": range(25)},
        {"hours": 3},
        {"log_format": "xls"},
    ],
)
def test_bad_parameters(tmp_path, bad):
    with pytest.raises(UserError, match=f"{next(iter(bad))} must"):
        generate(tmp_path, **{"actions": 1000} | bad)
    assert not contents(tmp_path)
