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


@pytest.mark.parametrize("platform", ["reddit", "monthly", "ratings", "brief"])
def test_coverage_and_months(oracle):
    assert_same(oracle.mart("coverage"), oracle.coverage, ["community", "month"])
    months = oracle.months
    months = months.assign(is_follow_up=months.month.isin(oracle.follow_up))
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
    assert problems(monthly) == {"2017-04": "communities missing"}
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
    recent = members.user[members.first_month == reddit.cutoff - 1]
    assert len(recent) > 0
    assert not recent.isin(reddit.stays.user).any()


def test_replies_of_every_kind_are_counted(reddit):
    counts = reddit.replies.status.value_counts().reset_index(name="replies")
    assert len(counts) == 6
    assert_same(reddit.mart("reply_counts"), counts, ["status"])
    compared = reddit.compared
    assert (compared.parent_month < compared.month).any(), "a parent in an earlier file"
    assert (compared.parent_score == compared.score).any(), "a tie with the parent"


def test_names_come_in_several_spellings():
    rows = platforms.PLATFORMS["reddit"]()
    for names in (rows.user, rows.community):
        assert names.str.lower().nunique() < names.nunique()
