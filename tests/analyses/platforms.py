"""Small synthetic platforms with awkward edges, as raw rows and as files."""

import json
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from gs_warehouse.synthetic.generate import generate

CUTOFF = "2017-01"
HOLED_MONTH, THIN_MONTH, GAP_MONTH = "2016-04", "2016-07", "2017-02"
LATE_MONTH, LACKING_MONTH, SHORT_MONTH = "2016-01", "2017-10", "2017-12"
UNMOVED_MONTH, EARLY_MONTH, BAN_MONTH = "2016-09", "2017-05", "2017-08"
TWINS = [f"Twin_{number}" for number in range(7)]
GENERAL = {"dimensions": 24, "min_scored_users": 5, "prediction_users": 500}
SPECIAL = {
    "reddit": {"cutoff": CUTOFF, "replicates": 1, "vocabulary_size": 100},
    "monthly": {"community_retention_periods": 4, "platform_retention_periods": 2},
    "ratings": {"min_actions": 3},
    "midmonth": {"cutoff": "2016-05-17"},
    "faded": {
        "analyses": False,
        "holes": [{"start": "2016-02-27", "end": "2016-03"}],
    },
}


@cache
def world():
    """Two years of comments, and the analogy pairs planted in them."""
    with tempfile.TemporaryDirectory() as folder:
        paths = generate(Path(folder), 80_000, platform="log")
        rows = pd.concat(map(pd.read_parquet, paths), ignore_index=True)
        pairs = pd.read_csv(Path(folder, "extras/analogies.csv"))
    return rows.astype({"parent_id": "Int64", "score": "Int64"}), pairs


def month_of(rows):
    return rows.time.dt.to_period("M")


def lacking_community():
    return world()[0].community.value_counts().index[5]


def banned_community():
    return world()[0].community.value_counts().index[7]


def reddit():
    rows, rng = world()[0].copy(), np.random.default_rng(0)
    month, day, draw = month_of(rows), rows.time.dt.day, rng.random(len(rows))
    rows.loc[draw < 0.01, "user"] = "AutoModerator"
    rows.loc[draw > 0.99, "score"] = pd.NA
    respelled = (draw > 0.4) & (draw < 0.45) & (rows.user != "[deleted]")
    rows.loc[respelled, "user"] = rows.user.str.upper()
    rows.loc[respelled, "community"] = rows.community.str.lower()
    rows["read"] = (rows.time + pd.Timedelta(days=2)).where(month >= "2017-01")
    rows.loc[(month == EARLY_MONTH) & (day < 20), "read"] -= pd.Timedelta(hours=47)
    rows.loc[(month == UNMOVED_MONTH) & (draw < 0.95), "score"] = 1
    # A thin month keeps one comment in every community and on every day.
    is_spare = rows.assign(month=month).duplicated(["month", "community"])
    is_spare &= rows.time.dt.date.duplicated() & (rng.random(len(rows)) > 0.08)
    rows = rows[
        ~((month == HOLED_MONTH) & day.between(10, 17))
        & ~((month == THIN_MONTH) & is_spare)
        & ~((month == LATE_MONTH) & (day < 8))
        & (month != GAP_MONTH)
        & ~((month == SHORT_MONTH) & (day > 28))
        & ~((month == LACKING_MONTH) & (world()[0].community == lacking_community()))
        & ~((month >= BAN_MONTH) & (world()[0].community == banned_community()))
    ]
    first = rows[month_of(rows) == "2016-11"].drop_duplicates("community")
    model = pd.concat([first[:3]] * 4)
    others = [model.assign(user=name) for name in TWINS]
    others.append(first[:1].assign(user="Outsider", community="Unvisited"))
    return pd.concat([rows, renumbered(pd.concat(others))], ignore_index=True)


def renumbered(rows):
    return rows.assign(id=np.arange(len(rows)) + 10**12)


def totals(rows, *keys):
    return rows.groupby(list(keys), dropna=False).size().reset_index(name="count")


def monthly():
    """Sixteen months of totals. The last lacks communities; a few have no time,
    and two a wrong one."""
    rows = world()[0]
    rows = rows.assign(time=month_of(rows).dt.to_timestamp())
    lost = rows.community.isin(rows.community.value_counts().index[::2])
    rows = rows[(rows.time < "2017-04") | ((rows.time == "2017-04") & ~lost)]
    rows = rows.assign(time=rows.time.mask(rows.id % 97 == 0))
    strays = rows[:2].assign(time=pd.to_datetime(["1970-01-01", "2099-01-01"]))
    return totals(pd.concat([rows, strays]), "user", "community", "time")


def undated():
    return totals(world()[0], "user", "community")


def ratings():
    return world()[0].groupby(["user", "community"], as_index=False).time.min()


def brief():
    """Half of the actions, squeezed into three months."""
    rows = world()[0][["user", "community", "time"]][::2]
    days = pd.to_timedelta(np.arange(len(rows)) % 91, unit="D")
    return rows.assign(time=pd.Timestamp("2016-01-01") + days)


def midmonth():
    rows = world()[0][["user", "community", "time"]]
    return rows[rows.time < "2017-01-03"]


def faded():
    """Twelve ordinary months of totals, and six at a fiftieth of their volume."""
    rows = world()[0][["user", "community", "time"]]
    rows = rows[
        (rows.time < "2017-07") & ((rows.time < "2017") | (rows.index % 50 == 0))
    ]
    rows = rows.assign(time=month_of(rows).dt.to_timestamp())
    return totals(rows, "user", "community", "time")


def tiny():
    rows = world()[0]
    return rows[rows.user.isin(rows.user.unique()[:60])][:4000]


def shuffled():
    rows = undated()
    return rows.assign(community=np.random.default_rng(0).permutation(rows.community))


PLATFORMS = {
    make.__name__: cache(make)
    for make in (
        *(reddit, monthly, undated, ratings, brief),
        *(midmonth, faded, tiny, shuffled),
    )
}


@cache
def extras():
    """Own outcomes and segments, with blanks and with names that no user has."""
    rng = np.random.default_rng(1)
    names = [*sorted(set(world()[0].user) - {"[deleted]"}), "Nobody"]
    users = pd.DataFrame({"platform": ["reddit", "undated"]}).merge(
        pd.DataFrame({"user": names}), how="cross"
    )
    breadth = users.user.map(world()[0].groupby("user").community.nunique())
    spend = (breadth + rng.normal(size=len(users))).round(2)
    outcomes = users.assign(
        cancelled=rng.choice([0, 1, np.nan], len(users), p=[0.6, 0.3, 0.1]),
        spend=spend,
    )
    plans = rng.choice(
        ["free", "paid", "trial", None], len(users), p=[0.6, 0.3, 0.02, 0.08]
    )
    return outcomes, users.assign(plan=plans)


def analogy_pairs():
    """The planted pairs, and one that the vocabulary does not cover."""
    pairs = world()[1].assign(platform="reddit", family=lambda d: "own_" + d.family)
    return pd.concat([pairs, pairs[:1].assign(a="Nowhere", b="Nothing")])


def write_reddit(folder, rows):
    def base36(number):
        return np.base_repr(number, 36).lower()

    comments = pd.DataFrame(
        {
            "id": rows.id.map(base36),
            "author": rows.user,
            "subreddit": rows.community,
            "created_utc": rows.time.dt.as_unit("s").astype("int64"),
            "parent_id": [
                "t3_1" if parent is pd.NA else "t1_" + base36(parent)
                for parent in rows.parent_id
            ],
            "score": rows.score,
            "retrieved_on": (rows.read - pd.Timestamp(0))
            .dt.total_seconds()
            .astype("Int64"),
        }
    )
    for month, part in comments.groupby(month_of(rows)):
        part.to_json(folder / f"RC_{month}.json", orient="records", lines=True)


def write(workspace, platforms, files=1):
    """Write each platform's rows, and return the vars to build them with."""
    for name, rows in platforms.items():
        folder = workspace / "data" / name
        folder.mkdir(parents=True)
        if name == "reddit":
            write_reddit(folder, rows)
        else:
            for part in range(files):
                rows[part::files].to_csv(folder / f"{part}.csv", index=False)
    special = {name: SPECIAL[name] for name in SPECIAL if name in platforms}
    return json.dumps(GENERAL | {"platforms": special})


def write_extras(workspace):
    (workspace / "extras").mkdir()
    tables = [*extras(), analogy_pairs()]
    for name, table in zip(["outcomes", "segments", "analogies"], tables, strict=True):
        table.to_csv(workspace / "extras" / f"{name}.csv", index=False)
