"""Data that has been through another program: read as it was meant, or refused."""

import csv
import io
import json
import pickle
import random
from pathlib import Path

import pyarrow as pa
import pytest

from gs_warehouse.landing import catalog, streams
from gs_warehouse.runtime import summary
from landing.workspaces import T0, comment, epoch, event, lines, parquet

LOG = "app/a.csv"


def as_csv(records, **options):
    text = io.StringIO()
    table = csv.DictWriter(text, list({k: 0 for r in records for k in r}), **options)
    table.writeheader()
    table.writerows(records)
    return text.getvalue()


def as_parquet(records):
    keys = {key: 0 for record in records for key in record}
    return parquet(**{key: [record.get(key) for record in records] for key in keys})


FORMATS = {"json": lambda r: lines(*r), "csv": as_csv, "parquet": as_parquet}


@pytest.mark.parametrize(
    "rows",
    [
        ['a\t"Open', "b\tplain", 'c\tShut 12"'],
        ['a\t"Open', "b\tplain", "c\tplain"],
        ['a\t"Both" here', "b\tplain", "c\tplain"],
        ['a\t"Open', 'b"\tplain', "c\tplain"],
    ],
)
def test_stray_quotes_are_refused_until_quoting_is_off(ws, rows):
    ws.put(LOG, "\n".join(["user\tcommunity", *rows]))
    assert "has a quote at line 2" in ws.error()
    ws.land(quoting=False)
    assert ws.column("user_name", "community") == [tuple(r.split("\t")) for r in rows]
    assert "quote" in ws.error()


def test_lines_that_look_like_rows_are_one_cell_if_quoting_is_declared(ws):
    ws.put(LOG, 'user,community\na,"x\nb,y"\n')
    assert "quoting to true" in ws.error()
    ws.land(quoting=True)
    assert ws.column("community") == ["x\nb,y"]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_csv_module_writes_is_read_back(ws, monkeypatch, seed):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 40)
    monkeypatch.setattr(streams, "PEEK_BYTES", 40)
    pick = random.Random(seed).choices
    texts = ["é" + "".join(pick('ab,;\t" \n', k=n % 5)) + "z" for n in range(200)]
    records = [{"community": text, "user": "u", "note": text[::-1]} for text in texts]
    content = as_csv(records, delimiter=",;\t|"[seed], quoting=seed % 2)
    assert ws.load(LOG, content, "community", quoting=True) == texts


@pytest.mark.parametrize("form", FORMATS)
def test_reddits_rules_hold_in_every_format(ws, form):
    posts = [
        comment(0, author="u/ann", subreddit="r/chess", retrieved_on=T0 + 5),
        comment(1, author="None", parent_id=str(int("c0", 36))),
        comment(
            2, subreddit="u/ann", parent_id="c1", retrieved_on=T0, updated_on=T0 + 9
        ),
        comment(3, title="A title", parent_id=..., body=...),
    ]
    key = int("c0", 36)
    names = "kind", "user_name", "community", "id", "parent_id", "scored_at"
    assert ws.load("reddit/a", FORMATS[form](posts), *names) == [
        ("comment", "ann", "chess", key, None, T0 + 5),
        ("comment", "[deleted]", "chess", key + 1, key, None),
        ("comment", "user2", "u_ann", key + 2, key + 1, T0 + 9),
        ("submission", "user3", "chess", -key - 3, None, None),
    ]


@pytest.mark.parametrize("form", ["json", "parquet"])
def test_a_score_dates_from_its_last_reading(ws, form):
    post = comment(0, retrieved_on=T0 + 60, _meta={"retrieved_2nd_on": T0 + 10**5})
    found = ws.load("reddit/a", FORMATS[form]([post]), "retrieved", "scored_at")
    assert found == [(T0 + 60, T0 + 10**5)]


def test_titles_beside_comments_need_an_answer(ws):
    ws.put("reddit/a.csv", "author,subreddit,title,body\nann,chess,A title,Hello\n")
    assert "submissions or comments" in ws.error()
    ws.land(columns={"title": ["title", None]})
    assert ws.column("kind") == ["submission"]
    ws.land(columns={"title": None})
    assert ws.column("kind") == ["action"]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("is_flat", [False, True])
def test_githubs_rules_hold_in_bigquerys_shapes(ws, form, is_flat):
    events = []
    for n, (kind, action) in enumerate(
        [("Watch", "x"), ("PullRequest", "opened"), ("PullRequest", "x"), ("Gist", "x")]
    ):
        record = event(n, type=f"{kind}Event", payload=json.dumps({"action": action}))
        record["actor"]["id"] = "9"
        for name in ("actor", "repo") if is_flat or form == "csv" else ():
            joint = "_" if is_flat else "."
            record |= {name + joint + k: v for k, v in record.pop(name).items()}
        events.append(record)
    names = "kind", "user_name", "actor_id", "community", "repo_id", "id"
    assert ws.load("github/a", FORMATS[form](events), *names) == [
        ("star", "user0", 9, "a/b", 5, 1),
        ("pull_request", "user1", 9, "a/b", 5, 2),
    ]
    assert ws.skips() == {"GistEvent": 1, "PullRequestEvent, not opened": 1}


def test_githubs_ids_are_left_out_where_they_name_something_else(ws):
    content = (
        "type,actor,actor_id,org,repo_id\nPullRequestEvent,a,1,o,2\ncommit,a,1,o,2\n"
    )
    names = "kind", "actor_id", "repo_id"
    found = ws.load("github/a.csv", content, *names, columns={"community": "org"})
    assert found == [("action", 1, None)]
    assert ws.skips() == {"PullRequestEvent, with no action": 1}


def test_an_early_event_has_its_name_in_the_payload(ws):
    early = event(0, repo={"name": "/"}, payload={"repo": "c/d"})
    assert ws.load("github/a", lines(early), "community") == ["c/d"]


def test_ids_as_floats_are_whole(ws):
    ws.put(LOG, "user,item\n101.0,7.0\n101,007\n1e+05,2.5\n")
    ws.put("app/b", parquet(user=[101.0, None], item=[8, 9]))
    ws.land()
    expected = [("100000", "2.5"), ("101", "007"), ("101", "7"), ("101", "8")]
    assert sorted(ws.column("user_name", "community")) == expected


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("user,item\n7.65612E+16,a\n", "rounded"),
        ("user;item\na;1,23457E+11\n", "rounded"),
        ("user,item,id\na,b,1.23457e+06\n", "rounded"),
        (parquet(user=[2.0**53], item=["a"]), "rounded"),
        (parquet(user=pa.array([2e7], pa.float32()), item=["a"]), "rounded"),
        (lines({"user": 7.65612e16, "item": "a"}), "rounded"),
        ("user_id,item,author\n1,a,x\n2,b,x\n", "{user: author} or {user: user_id}"),
        ("user_id,item,user_name\n1,a,x\n1,b,y\n", "user_id"),
        ("user_id,item,user_name\n1,a,x\n2,b,\n", "user_id"),
        ("user,item,time,date\na,b,2020-01-01,2017-01-01\n", "'time' and 'date'"),
        (lines({"user": 1, "item": 2, "date": T0, "time": None}), "'time' and 'date'"),
        ("user,item,date,time\na,b,2020-01-01,12:30\n", "separate columns"),
        ("user,item,time\na,b,2017011000\n", "%Y%m%d%H"),
        ("user,item\n,a\n", "nothing under 'user'"),
        ('<?xml version="1.0"?>\n<posts/>', "is XML"),
        ('<?xml version="1.0"?>\n<Error/>', "failed download"),
        (b"\1\2\0\0\x28\xb5\x2f\xfd\x60", ".zst_blocks"),
        (b"\x9f" * 8 + b"DUCK@\0\0\0", "DuckDB"),
        (b"SQLite format 3\0\x10", "SQLite"),
        (pickle.dumps({"user": 1}), "pickle"),
        (random.Random(0).randbytes(999), "neither text nor Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refusal_names_the_cause_in_plain_text(ws, content, named):
    ws.put(LOG, content)
    message = ws.error()
    assert named in message and message.isascii() and "\\x" not in message
    assert ws.rows() == []


@pytest.mark.parametrize(
    ("mark", "kind"),
    [("_delta_log/0.json", "Delta Lake"), ("metadata/v1.metadata.json", "Iceberg")],
)
def test_a_table_with_a_history_is_refused_whole(ws, mark, kind):
    ws.put(f"app/t/{mark}", "{}")
    ws.put("app/t/old.parquet", parquet(user=["a"], item=["b"]))
    assert f"{kind} table" in ws.error() and ws.rows() == []


def test_candidates_that_agree_need_no_setting(ws):
    content = f"user_id,user_name,item,timestamp,date,month\n1,a,x,{T0},2017-07-13,7\n"
    assert ws.load(LOG, content, "user_name", "time") == [("a", T0)]
    ws.put("app/b.csv", "user_id,item\n1,y\n")
    assert "b.csv would take the user from 'user_id'" in ws.error()
    ws.land(columns={"user": "user_id"})
    assert ws.column("user_name") == ["1", "1"]


def test_a_mapping_never_gives_way_unless_it_lists_another(ws):
    ws.put(LOG, "listener,author,item\na,x,y\n")
    assert "Did you mean 'listener'?" in ws.error(columns={"user": "listner"})
    ws.put("app/b.csv", "user,item\nb,y\n")
    assert "b.csv has no column for user" in ws.error(columns={"user": "listener"})
    ws.land(columns={"user": ["listener", "user"]})
    assert sorted(ws.column("user_name")) == ["a", "b"]


def test_hive_folders_are_columns(ws):
    for folder in ("year=2017/month=1/item=a%2Fb", "year=2017/month=2/item=c"):
        ws.put(f"app/t/{folder}/part-0.parquet", parquet(user=["u"]))
    ws.land()
    assert sorted(ws.column("community", "time")) == [
        ("a/b", epoch("2017-01-01T00:00")),
        ("c", epoch("2017-02-01T00:00")),
    ]
    assert ws.land() == []
    ws.land(columns={"time": None})
    assert ws.column("time") == [None, None]


@pytest.mark.parametrize("form", ["json", "parquet"])
def test_nested_fields(ws, form):
    records = [{"user": {"id": 7}, "about": {"place": {"name": "x"}, "time": T0}}]
    columns = {"community": "about.place.name", "time": "about.time"}
    names = "user_name", "community", "time"
    assert ws.load(LOG, FORMATS[form](records), *names, columns=columns) == [
        ("7", "x", T0)
    ]


@pytest.mark.parametrize("header", ["", "user,item,rating,time\n"])
@pytest.mark.parametrize("delimiter", ["::", ",", "\t"])
def test_columns_by_position(ws, header, delimiter):
    content = f"{header}1,a;b,4,{T0}\n2,c,5,{T0}\n".replace(",", delimiter)
    columns = {"user": 1, "community": 2, "time": 4}
    found = ws.load(LOG, content, "user_name", "community", "time", columns=columns)
    assert found == [("1", "a;b", T0), ("2", "c", T0)]


def test_rows_with_no_user_are_skipped_not_rejected(ws):
    assert ws.load(LOG, "user,item\na,x\n" + ",x\n\\N,y\n" * 99, "user_name") == ["a"]
    assert (ws.counts(), ws.skips()) == ((1, 198, 0), {"no user": 198})


def test_weight_and_context(ws):
    ws.put(
        LOG, "user,item,weight,context\na,x,2.5,radio\nb,x,-3,\nc,x,,NA\nd,x,lots,\n"
    )
    ws.land()
    assert ws.column("weight") == [None] * 4
    ws.land(columns={"weight": "weight"})
    assert ws.column("weight", "context") == [(2.5, "radio"), (0, None), (0, "NA")]
    assert ws.rejects() == [(5, "weight is not a number")]


def test_a_weight_applies_to_a_raw_dump_too(ws):
    ws.load("reddit/RC", lines(comment(0, score=4)), "id")
    ws.land(columns={"weight": "score"})
    assert ws.column("kind", "weight", "score") == [("comment", 4, 4)]


def test_the_summary_and_the_note_say_what_was_read(ws):
    content = "who,item,unixReviewTime,paid\na,x,1,-1\n"
    ws.load(LOG, content, "id", columns={"user": "who", "weight": "paid"})
    said = "user=who, community=item, weight=paid; not read: unixReviewTime"
    assert catalog.files(ws.root)["note"].to_pylist() == [f"columns: {said}"]
    counts = dict.fromkeys(["actions", "users", "communities", "scored_users"], "1")
    platform = {"platform": "app", "is_synthetic": "False"} | counts
    file = dict.fromkeys(["status", "files", "records", "rejected"], "1") | platform
    text = summary.describe(Path(ws.root), [platform], [file], [], [], [])
    assert said in text and "1 empty or negative" in text


def test_a_repeat_is_found_among_many_logs_that_share_rows(ws):
    pick = random.Random(0).randrange
    logs = ["".join(f"u{pick(40)},c{pick(9)}\n" for _ in range(50)) for _ in range(40)]
    for n, rows in enumerate(logs):
        ws.put(f"app/{n}.csv", "user,item\n" + rows)
    ws.land()
    ws.put("app/again.csv", f"user,item\n{logs[7]}new,c\n")
    assert "again.csv repeats 50 rows of data/app/7.csv" in ws.error()
