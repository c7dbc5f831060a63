"""Activity, coverage and whole months, and that the data has the edges it should."""

import pandas as pd
import pytest

from analyses import platforms
from analyses.compare import assert_same

PAIR = ["user", "community"]


@pytest.mark.parametrize("platform", ["reddit", "monthly", "undated", "tiny"])
def test_activity_pairs_and_retention(oracle):
    assert_same(oracle.mart("activity"), oracle.activity, [*PAIR, "month"])
    assert_same(oracle.mart("pairs"), oracle.pairs, PAIR)
    assert_same(oracle.mart("retention"), oracle.pairs, PAIR)


@pytest.mark.parametrize("platform", ["reddit", "monthly", "ratings", "brief", "faded"])
def test_coverage_and_months(oracle):
    assert_same(oracle.mart("coverage"), oracle.coverage, ["community", "month"])
    months = oracle.months
    is_later = (months.month.dt.start_time >= oracle.cutoff) & (oracle.name != "faded")
    months = months.assign(is_follow_up=months.is_whole & is_later)
    assert_same(oracle.mart("months"), months, ["month"])


def problems(oracle):
    months = oracle.mart("months").dropna(subset="problem")
    return dict(zip(months.month.map(str), months.problem, strict=True))


def test_damaged_months_are_not_whole(reddit):
    assert problems(reddit) == {
        platforms.LATE_MONTH: "days without data",
        platforms.HOLED_MONTH: "days without data",
        platforms.THIN_MONTH: "nearly empty",
        platforms.GAP_MONTH: "no data",
        platforms.SHORT_MONTH: "cut short",
    }


def test_default_cutoff_ignores_a_last_month_that_lacks_communities(oracles):
    monthly = oracles("monthly")
    assert problems(monthly) == {
        "1970-01": "stray dates",
        "2017-04": "communities missing",
        "2099-01": "stray dates",
    }
    assert monthly.activity.month.isna().any()
    row = monthly.mart("platforms").iloc[0]
    assert (str(row.cutoff), row.whole_months, row.follow_up_months) == (
        "2016-07",
        15,
        9,
    )


def test_a_community_lacks_a_whole_month_that_outcomes_need(reddit):
    community, month = platforms.lacking_community(), pd.Period(platforms.LACKING_MONTH)
    assert (community, month) in reddit.missing
    assert month in reddit.whole_months[-3:]
    members = reddit.pairs[reddit.pairs.community == community]
    members = members[members.user.isin(reddit.users["prior", 0].index)]
    joiners = members.user[members.first_month.isin([month - 5, month - 4])]
    assert len(joiners) > 0
    assert reddit.joins.query("community == @community and user in @joiners").empty
    recent = members.user[members.first_month == pd.Period(platforms.CUTOFF) - 1]
    assert len(recent) > 0
    assert not recent.isin(reddit.stays.user).any()


def test_a_community_that_ends_is_no_hole(reddit):
    community = platforms.banned_community()
    months = reddit.mart("coverage").query("community == @community")
    months = months[months.month >= platforms.BAN_MONTH]
    assert list(months.users) == [0] * 5
    assert not months.is_missing.any()
    assert (reddit.joins.community == community).any()


def test_a_long_hole_never_becomes_normal_and_a_stated_one_counts(oracles):
    assert problems(oracles("faded")) == {
        "2016-02": "known hole",
        "2016-03": "known hole",
    } | {f"2017-0{month}": "nearly empty" for month in range(1, 7)}


@pytest.mark.parametrize(
    ("platform", "period", "lengths"),
    [
        ("reddit", "month", [6, 3]),
        ("monthly", "month", [4, 2]),
        ("midmonth", "month", [6, 3]),
        ("brief", "week", [3, 3]),
    ],
)
def test_periods_and_who_is_left_out(oracle, period, lengths):
    row = oracle.mart("platforms").iloc[0]
    assert (row.period, row.follow_up_periods) == (period, len(oracle.follow_up))
    assert [row.community_retention_periods, row.platform_retention_periods] == lengths
    units = pd.concat(
        [
            oracle.new_pairs.assign(analysis="community_retention"),
            oracle.fates.assign(analysis="platform_retention"),
        ]
    ).join(oracle.users["prior", 0].gs_quartile, on="user", how="inner")
    keys = ["analysis", "gs_quartile", "status"]
    counts = units.groupby(keys).size().reset_index(name="n")
    assert_same(oracle.mart("retention_counts"), counts, keys)


def test_scores_read_too_early_are_left_out(reddit):
    months = reddit.replies.query("status == 'score read too early'").month.map(str)
    assert {platforms.UNMOVED_MONTH, platforms.EARLY_MONTH} <= set(months)
    compared = set(reddit.compared.month.map(str))
    assert platforms.EARLY_MONTH in compared
    assert platforms.UNMOVED_MONTH not in compared


def test_replies_of_every_kind_are_counted(reddit):
    counts = reddit.replies.status.value_counts().reset_index(name="replies")
    assert len(counts) == 7
    assert_same(reddit.mart("reply_counts"), counts, ["status"])
    compared = reddit.compared
    assert (compared.parent_month < compared.month).any(), "a parent in an earlier file"
    assert (compared.parent_score == compared.score).any(), "a tie with the parent"


def test_names_come_in_several_spellings():
    rows = platforms.PLATFORMS["reddit"]()
    for names in (rows.user, rows.community):
        assert names.str.lower().nunique() < names.nunique()
