"""Plain logs as programs, spreadsheets and people save them."""

import gzip
from datetime import UTC, date, datetime

import pyarrow.parquet as pq
import pytest

from gs_warehouse.landing import catalog, streams, writer
from landing.workspaces import T0, comment, epoch, lines, parquet

LOG = "music/plays.csv"
HASH = -8719362123541468914  # of the id k-1; landed data relies on it never changing
CLEAN = "user,community,count\n007,Motörhead,2\n7,NA,1000\n"
ROWS = [{"User": "007", "Community": "Motörhead", "Count": 2}]
ROWS += [{"User": 7, "community": "NA", "Count": "1000"}]


TYPED = parquet(user=["007", "7"], community=["Motörhead", "NA"], count=[2.0, 1e3])
SAVED = {
    "clean": CLEAN,
    "excel": "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n") + ";;\r\n",
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "sep=,\nPlays, by user\n\n" + CLEAN.strip(),
    "spaces": CLEAN.replace(",", " , ").replace("user", "User_Name") + "  \n",
    "quoted": '"user", "community", "count"\n"007", "Motörhead", 2\n7, NA, "1000"\n',
    "thousands": CLEAN.replace("1000", '"1,000"').replace(",2", ",2.0"),
    "trailing comma": CLEAN.replace("0\n", "0,\n"),
    "decomposed": CLEAN.replace("ö", "o\u0308"),
    "notes": b'note,user,community,count\n"a,\n""b""",007,Mot\xc3\xb6rhead,2\n'
    b"\xe9,7,NA,1000\n",
    "json": lines(*ROWS),
    "parquet": TYPED,
    "gzipped parquet": gzip.compress(TYPED),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_rows(ws, form):
    rows = ws.load(LOG, SAVED[form], "user_name", "community", "actions", "month")
    assert rows == [("007", "Motörhead", 2, None), ("7", "NA", 1000, None)]
    assert ws.counts() == (2, 0, 0)


@pytest.mark.parametrize(
    "content",
    [
        f"userId,movieId,rating,timestamp\n1,31,2.5,{T0}\n",
        f"user_id:token\titem_id:token\ttimestamp:float\n1\t31\t{T0}\n",
        parquet(author=[1], subreddit=[31.0], created_utc=[T0]),
        parquet(user=[1], item=[31], time=[datetime.fromtimestamp(T0, UTC)]),
    ],
    ids=["movielens", "recbole", "numbers", "timestamps"],
)
def test_common_headers_need_no_setting(ws, content):
    assert ws.load(LOG, content, "user_name", "community", "time") == [("1", "31", T0)]


def test_counts_in_the_reddit_folder_are_a_log_even_as_json(ws):
    content = lines(comment(0, count=5))
    assert ws.load("reddit/a.jsonl", content, "source", "actions") == [("log", 5)]


def test_other_headers_are_listed_and_can_be_mapped(ws):
    ws.put(LOG, "Who,band,time\nann,abba,3:05\n")
    message = ws.error()
    assert "'Who', 'band', 'time'" in message and "columns: {user: " in message
    columns = {"user": "who", "community": "band", "time": None}
    ws.land(columns=columns)
    assert ws.column("user_name", "community", "time") == [("ann", "abba", None)]
    assert "no column for score" in ws.error(columns=columns | {"score": "typo"})


@pytest.mark.parametrize(
    ("written", "date_format", "utc"),
    [
        ("2020-02-29", None, "2020-02-29T00:00"),
        ("2020-02", None, "2020-02-01T00:00"),
        ("2020-02-29 23:30:00.75", None, "2020-02-29T23:30"),
        ("2020-02-29T23:30:00-05:30", None, "2020-03-01T05:00"),
        ("2020-02-29 23:30:00 UTC", None, "2020-02-29T23:30"),
        ("2020/2/3 12:05 AM", None, "2020-02-03T00:05"),
        ("3 Feb 2020", None, "2020-02-03T00:00"),
        ("29/02/2020", None, "2020-02-29T00:00"),
        ("1500000000123", None, "2017-07-14T02:40"),
        ("1500000000000000000", None, "2017-07-14T02:40"),
        ("03/02/2020 1:15 PM", "%d/%m/%Y", "2020-02-03T13:15"),
        ("03/02/2020 13:15", "%m/%d/%Y %H:%M", "2020-03-02T13:15"),
        ("2020020313", "%Y%m%d%H", "2020-02-03T13:00"),
        ("43864.5", "excel", "2020-02-03T12:00"),
        ("60", "epoch", "1970-01-01T00:01"),
    ],
)
def test_times_alone_and_among_others(ws, written, date_format, utc):
    row = f"user,community,time\na,x,{written}\n"
    ws.put("alone/a.csv", row)
    ws.put("mixed/a.csv", row + "b,x,1999-01-01\nc,x,\nd,x,soon\n")
    ws.land(date_format=date_format)
    assert sorted(ws.column("user_name", "time")) == [
        *[("a", epoch(utc))] * 2,
        ("b", epoch("1999-01-01T00:00")),
        ("c", None),
    ]
    assert [line for line, _ in ws.rejects()] == [5]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("user,community,time\na,x,25/01/2020\na,x,02/01/2020\n", "date_format"),
        ("user,community,time\na,x,43864\n", "date_format"),
        ("user,community,time\na,x,1.5E+09\n", "date_format"),
        ("user,community,time\na,x,2020-02-30\n", "line 2"),
        ("user;community;count\na;x;1.000\n", "decimal_mark"),
        (CLEAN.encode("cp1252"), "encoding"),
        ("user,community,User\na,x,b\n", "two columns"),
        (b"PK\x03\x04....", "save it as CSV"),
        (TYPED[:-20], "damaged Parquet"),
        (parquet(user=[["a"]], community=["x"]), "wrong type"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_surely_is_an_error(ws, content, named):
    ws.put(LOG, content)
    assert named in ws.error()
    assert ws.rows() == []


def test_encoding_and_decimal_mark(ws):
    content = "user;community;count;score\né;x;1.200;-1.234,5\n".encode("cp1252")
    options = {"encoding": "cp1252", "decimal_mark": ","}
    rows = ws.load(LOG, content, "user_name", "actions", "score", **options)
    assert rows == [("é", 1200, -1234.5)]


def test_bad_rows_are_rejected_by_line(ws):
    rows = ["a,x,two", "b,x,1", "c,x", "d,x,0", "e,x,-1", "f,x,1.5", "g,x,1,1"]
    header = "user,community,count"
    content = "\n".join([header, *rows, header, "h,x,2", "Total,,5"])
    assert ws.load(LOG, content, "user_name", "line") == [("b", 3), ("h", 10)]
    assert [line for line, _ in ws.rejects()] == [2, 4, 6, 7, 8, 11]
    assert ws.counts() == (2, 2, 6)


@pytest.mark.parametrize("block", [7, 50, 333])
def test_quoted_lines_across_blocks(ws, monkeypatch, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    monkeypatch.setattr(streams, "PEEK_BYTES", 30)
    body = "".join(f'u{n},x,"one\nv,y,two\n"\n' for n in range(30))
    rows = ws.load(LOG, f"user,community,note\n{body}", "user_name", "line")
    assert rows == [(f"u{n}", 2 + 3 * n) for n in range(30)]


def test_ids_have_one_key_in_every_format(ws):
    ws.put("reddit/RC", lines(comment(1)))
    header = "user,community,id,parent_id\n"
    ws.put("reddit/a.csv", header + "a,x,t1_c2,t1_c1\nb,x,c3,t3_c1\n")
    ws.put(LOG, header + "a,x,12,\nb,x,k-1,12.0\n")
    ws.put("music/b", parquet(user=["c"], item=["x"], id=[13], parent_id=["k-1"]))
    ws.land()
    ids = {
        (p, u): rest
        for p, u, *rest in ws.column("platform", "user_name", "id", "parent_id")
    }
    assert ids["reddit", "a"] == [int("c2", 36), ids["reddit", "user1"][0]]
    assert ids["reddit", "b"][1] is None
    assert ids["music", "b"] == [HASH, 12]
    assert ids["music", "c"] == [13, HASH]


def test_an_id_for_two_actions_is_an_error(ws):
    ws.load(LOG, "id,user,community\n1,a,x\n2,b,x\n", "id")
    ws.load("music/again.csv", "id,user,community\n2,b,x\n3,c,x\n", "id")
    ws.put("music/restarted.csv", "id,user,community\n1,d,x\n")
    ws.put("films/own.csv", "id,user,community\n1,a,x\n1,a,y\n")
    message = ws.error()
    assert "restarted.csv gives the action at line 2" in message
    assert "line 2 of data/music/plays.csv" in message and "own.csv gives" in message
    assert ws.counts() == (4, 0, 0)


def plays(numbers, step=3600):
    rows = (f"u{n},c{n % 7},{T0 + n * step if step else ''}\n" for n in numbers)
    return "user,community,time\n" + "".join(rows)


@pytest.mark.parametrize(
    ("start", "step"),
    [(0, 3600), (60, 3600), (0, None)],
    ids=["all", "part", "undated"],
)
def test_a_log_that_repeats_a_deleted_one_waits_for_forget(ws, start, step):
    old = ws.put("music/jan.csv", plays(range(100), step))
    ws.land()
    old.unlink()
    ws.put("music/feb.csv", plays(range(start, 250), step))
    message = ws.error()
    assert f"feb.csv repeats {100 - start} rows of data/music/jan.csv" in message
    assert "gs-warehouse forget" in message
    assert ws.statuses() == {"music/jan.csv": "deleted"}
    ws.forget("data/music/jan.csv")
    assert ws.land() == []
    assert ws.counts() == (250 - start, 0, 0)


def test_allow_overlap_can_be_turned_on_and_off(ws):
    ws.put("music/a.csv", plays(range(5)))
    ws.put("music/b.csv", plays(range(9)))
    ws.land(allow_overlap=True)
    assert ws.counts() == (14, 0, 0)
    assert "b.csv repeats 5 rows" in ws.error()
    assert "b.csv repeats 5 rows" in ws.error()


def test_split_logs_and_equal_rows_are_separate_actions(ws):
    ws.put("music/a.csv", plays([*range(0, 100, 2), 98, 99]))
    ws.put("music/b.csv", plays(range(1, 100, 2)))
    ws.put("music/c.csv", plays(range(99, 120)))
    ws.land()
    assert ws.counts() == (123, 0, 0)


def test_a_large_unsorted_log_is_grouped_by_month(ws, monkeypatch):
    monkeypatch.setattr(writer, "ROW_GROUP", 50)
    monkeypatch.setattr(writer, "BUFFER_ROWS", 200)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(streams, "PEEK_BYTES", 1000)
    ws.load(LOG, plays([n % 2 * 30 for n in range(1000)], 86400), "month")
    parts = catalog.parts(ws.root).to_pylist()
    months = [(part["month"], part["records"]) for part in parts]
    assert months == [(date(2017, 7, 1), 500), (date(2017, 8, 1), 500)]
    assert set(ws.column("dump")) == {parts[0]["dump"]}
    groups = pq.read_metadata(ws.root / parts[0]["path"]).to_dict()["row_groups"]
    times = [group["columns"][9]["statistics"] for group in groups]
    assert sum(time["min"] == time["max"] for time in times) > len(times) / 2
