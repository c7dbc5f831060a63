"""Reddit and GitHub dumps, whole and damaged."""

import gzip
import json
import random
from datetime import date

import pytest

from gs_warehouse.landing import catalog, fields, github, reddit, streams
from gs_warehouse.landing.tally import Tally
from landing.workspaces import COMPRESS, T0, comment, epoch, event, lines

RC, HOUR = "reddit/RC_2001-01", "github/hour.json"


def test_a_comment_lands_with_every_column(ws):
    ws.put(RC, lines(comment(1, parent_id="t1_zz", score=-4, retrieved_on=T0 + 9)))
    ws.land()
    assert ws.rows() == [
        {
            "platform": "reddit",
            "dump": catalog.files(ws.root)["dump"][0].as_py(),
            "line": 1,
            "source": "reddit",
            "kind": "comment",
            "user_name": "user1",
            "community": "chess",
            "repo_id": None,
            "month": date(2017, 7, 1),
            "time": T0 + 1,
            "actions": 1,
            "id": int("c1", 36),
            "parent_id": int("zz", 36),
            "score": -4.0,
            "retrieved": T0 + 9,
            "weight": None,
            "context": None,
            "actor_id": None,
            "scored_at": T0 + 9,
        }
    ]


def test_times_as_integers_strings_and_floats(ws):
    times = [T0, str(T0), float(T0), T0 + 0.9, f"{T0}.0"]
    content = lines(*(comment(n, created_utc=time) for n, time in enumerate(times)))
    assert ws.load(RC, content, "time") == [T0] * 5


@pytest.mark.parametrize("batch_bytes", [1, 1 << 20])
def test_a_value_does_not_depend_on_its_neighbours(ws, batch_bytes, monkeypatch):
    monkeypatch.setattr(fields, "SLICE_BYTES", batch_bytes)
    monkeypatch.setattr(reddit, "BATCH_BYTES", batch_bytes)
    scores = [3] * 20 + [2.5, "4", None, True, [1], 3]
    content = lines(*(comment(n, score=score) for n, score in enumerate(scores)))
    assert ws.load(RC, content, "score") == [3] * 20 + [2.5, 4, None, None, None, 3]


def test_only_user_community_and_time_are_required(ws):
    bare = comment(0, id=..., parent_id=None, score="hidden")
    bad = [comment(1, author=...), comment(2, subreddit=""), comment(3, created_utc=[])]
    content = lines(bare, *bad, comment(4, author="x" * 1001))
    assert ws.load(RC, content, "id", "parent_id", "score") == [(None, None, None)]
    assert ws.rejects() == [
        (2, "no user"),
        (3, "no community"),
        (4, "no valid created_utc"),
        (5, "user name of over 1000 bytes"),
    ]


@pytest.mark.parametrize("body", [rb"\udc00", rb"\u0000", b"\xff\xfe", b"\t", rb"\\"])
@pytest.mark.parametrize("author", ["ann", "zoë"])
def test_a_field_that_is_never_read_costs_no_row(ws, body, author):
    content = lines(comment(0, author=author)).replace(b"text", body)
    assert ws.load(RC, content, "user_name") == [author]


def test_rows_that_sql_decides_on_are_landed_as_spelled(ws):
    post = comment(0, title="é", parent_id=..., author="[deleted]", subreddit="u_A")
    content = lines(comment(0, subreddit="Chess"), post, comment(0, retrieved_utc=T0))
    key = int("c0", 36)
    assert ws.load(RC, content, "kind", "community", "id", "retrieved") == [
        ("comment", "Chess", key, None),
        ("submission", "u_A", -key, None),
        ("comment", "chess", key, T0),
    ]


A, B, C = (lines(comment(n)) for n in range(3))


@pytest.mark.parametrize(
    ("content", "rejected_lines"),
    [
        (b"\xef\xbb\xbf" + (A + b"\n" + B + C).replace(b"\n", b"\r\n").strip(), []),
        (A.strip() + B.strip() + C, []),
        (b"\0" * 900 + A + b"\0" * 9 + B.strip() + b"\0" + C + b"\0\0", []),
        (A + B[:40] + b"\n" + B + C, [2]),
        (A + B[:25] + B + C, [2]),
        (A[30:] + A + B + C, [1]),
        (A + b"[1]\n" + B + b"null\n" + C, [2, 4]),
        (A + b'{"a":' + b"[" * 200_000 + b"\n" + B + C, [2]),
        (json.dumps([comment(n) for n in range(3)], indent=1).encode(), []),
        ((A + B + C).decode().encode("utf-16"), []),
    ],
    ids=range(10),
)
def test_damage_costs_only_the_damaged_record(ws, content, rejected_lines):
    assert ws.load(RC, content, "user_name") == ["user0", "user1", "user2"]
    assert [line for line, _ in ws.rejects()] == rejected_lines
    assert ws.counts() == (3, 0, len(rejected_lines))


@pytest.mark.parametrize("suffix", COMPRESS)
def test_files_joined_with_cat(ws, suffix):
    pack = COMPRESS[suffix]
    assert len(ws.load(RC + suffix, pack(A) + pack(b"") + pack(B + C), "id")) == 3


def test_every_bad_file_is_named_and_the_good_one_stays(ws):
    many = lines(*map(comment, range(300)))
    bad = {"github/page.json.gz": "<html>Not found</html>", "github/none.gz": ""}
    for suffix in (".gz", ".zst", ".bz2", ".xz"):
        packed = COMPRESS[suffix](many)
        bad[f"reddit/cut{suffix}"] = packed[:-3]
        bad[f"reddit/sum{suffix}"] = packed[:-3] + bytes(b ^ 85 for b in packed[-3:])
        bad[f"reddit/second{suffix}"] = packed + b"x" + packed[1:]
    bad["reddit/crc.gz"] = gzip.compress(many, 0).replace(b"user7", b"userX")
    bad["reddit/rejects"] = many + b"{\n" * 101
    bad["reddit/all"] = lines(comment(0, author=None))
    bad["stray.csv"] = "user,community\na,b\n"
    for name, content in bad.items():
        ws.put(name, content)
    ws.put(RC, many + b"{\n" * 100)
    message = ws.error()
    assert all(f"data/{name} " in message for name in bad)
    assert "page.json.gz is not gzip" in message
    assert "cut.zst is cut short" in message
    assert ws.counts() == (300, 0, 100)
    assert len(list(ws.root.glob("landed/**/*.parquet"))) == 1
    for name in bad:
        (ws.root / "data" / name).unlink()
    assert ws.land() == []


def test_limits_are_refused_before_the_end_of_the_file(ws):
    ws.put(
        "reddit/line.gz", gzip.compress(b'{"a":"') + gzip.compress(b"x" * 2**20) * 4000
    )
    ws.put(
        "reddit/junk.gz", gzip.compress(A) + gzip.compress(b'{"a":1}\n' * 10**5) * 999
    )
    message = ws.error()
    assert "line.gz has a line of over 32 MB" in message
    assert "junk.gz has too many bad records" in message


def test_github_kinds_and_skips(ws):
    content = lines(
        event(0),
        event(1, type="PullRequestEvent", payload={"action": "opened"}),
        event(2, type="PullRequestEvent", payload={"pull": {"action": "opened"}}),
        event(3, type="ForkEvent", payload={"forkee": {"id": 9, "name": "c/d"}}),
        event(4, type="WatchEvent", payload=None),
        event(5, type="IssuesEvent", repo=...),
        event(6, actor={}),
        event(7, repo={"name": "/"}),
        event(8, type=...),
        event(9, type="PullRequestEvent", payload={"action": "closed"}),
        event(10, type="Event"),
    )
    assert ws.load(HOUR, content, "kind", "id", "repo_id", "community") == [
        (kind, n, 5, "a/b")
        for kind, n in (("push", 1), ("pull_request", 2), ("fork", 4), ("star", 5))
    ]
    reasons = catalog.skips(ws.root)["reason"].to_pylist()
    pulls = [f"PullRequestEvent, {why}" for why in ("not opened", "with no action")]
    assert reasons == ["Event", "IssuesEvent", *pulls]
    assert ws.rejects() == [(7, "no user"), (8, "no community"), (9, "no event type")]


def test_timeline_events_have_utc_times_and_ids_from_their_content(ws):
    old = {"id": ..., "repo": ..., "actor": "ann"}
    old["repository"] = {"owner": "a", "name": "b", "created_at": "2009-01-01"}
    first = event(0, **old, created_at="2013-12-31T17:30:00-08:00")
    slashed = first | {"created_at": "2013/12/31 17:30:00 -0800"}
    content = lines(first, first | {"payload": {"head": "f"}}, slashed)
    content = content.replace(b"\n", b"\r\n")
    ws.load(HOUR, content + 2 * lines(first).strip() + b"\n", "id")
    assert set(ws.column("user_name", "community", "repo_id", "month", "time")) == {
        ("ann", "a/b", None, date(2014, 1, 1), epoch("2014-01-01T01:30"))
    }
    ids = ws.column("id")
    assert max(ids) < 0 and len(set(ids)) == 3 and ids[0] == ids[3] == ids[4]


def test_an_hour_with_no_action_is_still_loaded(ws):
    ws.put("github/empty.json.gz", gzip.compress(b""))
    assert ws.load(HOUR, lines(event(0, type="GollumEvent")), "id") == []
    assert ws.counts() == (0, 1, 0)


@pytest.mark.parametrize("seed", range(12))
def test_counts_add_up_under_random_damage(ws, seed, monkeypatch):
    random_ = random.Random(seed)
    monkeypatch.setattr(streams, "BLOCK_BYTES", random_.choice([100, 1000, 1 << 20]))
    monkeypatch.setattr(streams, "PEEK_BYTES", 2000)
    monkeypatch.setattr(reddit, "BATCH_BYTES", 300)
    monkeypatch.setattr(github, "BATCH_BYTES", 3000)
    name, header, make = [
        (RC, b"", lambda n: lines(comment(n))),
        (HOUR, b"", lambda n: lines(event(n, type=("Push", "Gist")[n % 2] + "Event"))),
        ("x/a.jsonl", b"", lambda n: lines({"user": f"user{n}", "community": "c"})),
        ("x/a.csv", b"user,community,time\n", lambda n: b"user%d,c,%d\n" % (n, T0)),
    ][seed % 4]
    records = [make(n) for n in range(200)]
    damaged = random_.sample(range(200), 40)
    for n in damaged:
        line, at = records[n][:-1], random_.randrange(1, len(records[n]) - 1)
        noise = bytes([random_.choice(b'"\\:,]x\x01'[bool(header) :])])
        records[n] = line[:at] + random_.choice([b"", noise + line[at + 1 :]]) + b"\n"
    users = ws.load(name, header + b"".join(records), "user_name")
    assert sum(ws.counts()) == 200
    assert {line - 1 - bool(header) for line, _ in ws.rejects()} <= set(damaged)
    intact = set(range(0, 200, 2 if name == HOUR else 1)) - set(damaged)
    assert {f"user{n}" for n in intact} <= set(users)


def test_chosen_fields_agree_with_the_json_module():
    random_ = random.Random(0)
    shape = fields.shape("bb", "ccc", a=("bb",))
    leaves = [None, True, 7, -12, 2.5, "", "null", "é", 'q"\\', "x" * 31, "y" * 70]

    def value(depth):
        kind = random_.random() if depth else 1
        if depth > 3 or kind < 0.6:
            return random_.choice(leaves)
        if kind < 0.7:
            return [value(depth + 1) for _ in range(random_.randrange(3))]
        keys = random_.sample(["a", "bb", "bx", "ccc", "", "k" * 40], 3)
        return {key: value(depth + 1) for key in keys[: random_.randrange(4)]}

    def text(found):
        if isinstance(found, dict | list | None):
            return None
        return found if isinstance(found, str) else json.dumps(found)

    records = [value(0) for _ in range(5000)]
    styles = [(",", ":"), (" , ", " :\t")]
    texts = [json.dumps(r, separators=random_.choice(styles)) for r in records]
    block = "".join(f"{line}\n" for line in texts).encode()
    (batch,) = fields.read(iter([block]), shape, Tally(), 1 << 30)
    for key in ("a", "bb", "ccc"):
        assert batch.column(key).to_pylist() == [text(r.get(key)) for r in records]
    inner = [r["a"] if isinstance(r.get("a"), dict) else {} for r in records]
    assert batch.column("a.bb").to_pylist() == [text(r.get("bb")) for r in inner]
