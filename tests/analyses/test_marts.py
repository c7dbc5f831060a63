"""Each analysis mart against the independent calculation."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analyses import platforms
from analyses.compare import FLOAT32, assert_same
from analyses.oracle.statistics import by_split, mean_of, rate_of, table, welch, wilson

SPLIT = ["split", "score_group"]
DATED = ["reddit", "monthly"]


@pytest.mark.parametrize("platform", ["reddit", "undated"])
def test_score_distribution(oracle):
    bins = oracle.distribution()
    shares = bins.users / bins.n
    expected = bins.assign(share=shares, **wilson(shares, bins.n))
    keys = ["community_group", "score_from"]
    assert_same(oracle.mart("score_distribution"), expected, keys)


@pytest.mark.parametrize(
    ("platform", "claim"),
    [
        ("reddit", "community_retention"),
        ("monthly", "community_retention"),
        ("brief", "community_retention"),
        ("midmonth", "community_retention"),
        ("reddit", "exceptional_comments"),
    ],
)
def test_rates_by_score(oracle, claim):
    trials, _ = oracle.scored_trials(claim)
    assert 0 < trials.value.mean() < 1
    assert_same(oracle.mart(claim), table(by_split(trials), SPLIT, rate_of), SPLIT)


@pytest.mark.parametrize("platform", [*DATED, "brief"])
def test_community_retention_curve(oracle):
    joins = oracle.joins.join(oracle.users["prior", 0], on="user")
    trials = pd.concat(
        joins.assign(periods_running=periods, value=joins.running >= periods)
        for periods in range(1, oracle.length + 1)
    )
    keys = ["gs_quartile", "periods_running"]
    expected = table(trials, keys, rate_of)
    expected["months_running"] = np.nan if oracle.in_weeks else expected.periods_running
    assert_same(oracle.mart("community_retention_curve"), expected, keys)


@pytest.mark.parametrize("platform", [*DATED, "ratings", "brief", "midmonth"])
def test_platform_retention(oracle):
    trials, _ = oracle.scored_trials("platform_retention")
    fifths = (trials.activity_bin - 1) // 4 + 1
    trials = pd.concat(trials.assign(activity_quintile=level) for level in (0, fifths))
    keys = ["gs_quartile", "activity_quintile"]
    assert_same(oracle.mart("platform_retention"), table(trials, keys, rate_of), keys)


def test_parent_universe(reddit):
    rows = reddit.universes.drop(columns="chance_score")
    rows = rows.melt(["user", "doublings"], var_name="measure")
    rows = by_split(rows.join(reddit.users["whole", 0], on="user"))
    keys = ["measure", *SPLIT]
    expected = table(rows, keys, lambda own: mean_of(own.value, "mean"))
    assert_same(reddit.mart("parent_universe"), expected, keys)


def test_chance_draws_parents_from_the_same_community_and_month(reddit):
    shuffled = reddit.given.shuffled
    assert len(shuffled) == len(reddit.answers)
    keys = ["community", "month_id", "user"]
    month_ids = reddit.replies.month.map(
        lambda month: month.year * 12 + month.month - 1
    )
    authors = reddit.replies.assign(month_id=month_ids).groupby(keys).size()
    drawn = shuffled.assign(user=shuffled.chance_user).groupby(keys).size()
    assert (drawn <= authors.reindex(drawn.index, fill_value=0)).all()
    assert (shuffled.chance_user == shuffled.parent_user).mean() < 0.25


@pytest.mark.parametrize("platform", [*DATED, "undated", "brief", "midmonth"])
def test_prediction(oracle):
    def summary(own):
        gain = mean_of(own.value - own.rival, "mean")
        return mean_of(own.value, "map_at_10") | {
            "gain_over_cf": gain["mean"],
            "gain_low": gain["ci_low"],
            "gain_high": gain["ci_high"],
        }

    precisions = oracle.precisions
    rows = precisions.assign(rival=precisions.collaborative_filtering).reset_index()
    rows = rows.melt(["user", "rival"]).join(oracle.users["prior", 0], on="user")
    keys = ["method", *SPLIT]
    assert_same(oracle.mart("prediction"), table(by_split(rows), keys, summary), keys)


@pytest.mark.parametrize("platform", ["reddit", "undated"])
def test_recommendations_are_the_best_unseen_communities(oracle):
    vectors = pd.DataFrame(oracle.given.vectors["prior", 0]).T
    counts = oracle.pairs_of("prior").pivot_table(
        "actions", "user", "community", fill_value=0
    )
    counts, lists = counts[vectors.index], oracle.given.recommended
    users = lists.user.unique()
    assert len(users) == oracle.settings["prediction_users"]
    assert set(users) < set(oracle.users["prior", 0].index)
    known = counts.loc[users]
    assert (
        not known.stack().loc[list(zip(lists.user, lists.community, strict=True))].any()
    )
    centres = known @ vectors
    merits = {
        "centre_of_mass": centres.div(np.linalg.norm(centres, axis=1), axis=0)
        @ vectors.T,
        "popularity": known * 0 + (counts > 0).sum(),
    }
    sizes = np.log(merits["popularity"])
    merits["recommend"] = merits["centre_of_mass"] + 0.2 * sizes
    for method, merit in merits.items():
        own = lists[lists.method == method].pivot(
            index="user", columns="place", values="community"
        )
        merit = merit.mask(known > 0, -np.inf).loc[own.index]
        columns = own.apply(merit.columns.get_indexer).to_numpy()
        offered = np.take_along_axis(merit.to_numpy(), columns, axis=1)
        # A float32 sum errs by up to FLOAT32 for each of its terms, and two
        # communities change places only if their errors bridge the gap.
        terms = (known > 0).sum(axis=1).max() + vectors.shape[1]
        best = -np.sort(-merit)[:, :10]
        assert offered == pytest.approx(best, abs=2 * terms * FLOAT32)


def test_undated_data_hides_a_fifth_of_pairs(oracles):
    undated = oracles("undated")
    share = len(undated.given.held_out) / len(undated.pairs)
    assert share == pytest.approx(0.2, abs=0.015)


@pytest.mark.parametrize("platform", DATED)
def test_community_stability(oracle):
    keys = ["starting_quartile", "month"]
    expected = table(
        oracle.stable_scores,
        keys,
        lambda own: mean_of(own.corrected_score, "mean_score"),
    )
    assert_same(oracle.mart("community_stability"), expected, keys)


@pytest.mark.parametrize("platform", DATED)
def test_community_correlations(oracle):
    def wide(scores):
        return scores.pivot(
            index="community", columns="month", values="corrected_score"
        )

    scores = wide(oracle.stable_scores)
    one, other = (
        wide(oracle.monthly_communities(half))
        .reindex_like(scores)
        .where(scores.notna())
        for half in (0, 1)
    )
    halves = one.corrwith(other)
    reliability = (2 * halves / (1 + halves)).where(halves > 0)
    expected = []
    for month, later in combinations(scores, 2):
        both = scores[[month, later]].dropna()
        if len(both) >= 8:
            result = stats.pearsonr(both[month], both[later])
            expected.append(
                {
                    "month": month,
                    "later_month": later,
                    "months_apart": (later - month).n,
                    "n": len(both),
                    "correlation": result.statistic,
                    "ci_low": result.confidence_interval().low,
                    "ci_high": result.confidence_interval().high,
                    "reliability": np.sqrt(reliability[month] * reliability[later]),
                }
            )
    actual = oracle.mart("community_correlations")
    assert_same(actual, pd.DataFrame(expected), ["month", "later_month"])


@pytest.mark.parametrize("platform", ["reddit", "undated"])
def test_core_members(oracle):
    def summary(members):
        core, others = members[members.is_core], members[~members.is_core]
        difference = core.score.mean() - others.score.mean()
        low, high = welch(core.score, others.score)
        return {
            "core_actions": core.actions.min(),
            "core_members": len(core),
            "other_members": len(others),
            "core_scored_share": core.score.notna().mean(),
            "other_scored_share": others.score.notna().mean(),
            "core_score": core.score.mean(),
            "other_score": others.score.mean(),
            "difference": difference,
            "ci_low": low,
            "ci_high": high,
        }

    members = oracle.pairs[oracle.pairs.community.isin(oracle.vectors)]
    members = members.merge(oracle.scores_without(), how="left")
    actions = members.groupby("community").actions
    size = actions.transform("size")
    members["is_core"] = actions.rank(method="max", ascending=False) <= size / 10
    would_split = actions.rank(method="min", ascending=False) <= size / 10
    assert (would_split & ~members.is_core).any(), "a tie at the edge of a core"
    members = members[
        (size >= 20) & members.groupby("community").is_core.transform("any")
    ]
    expected = table(members, ["community"], summary)
    assert_same(oracle.mart("core_members"), expected, ["community"])


def test_user_outcomes(reddit):
    users = reddit.users["prior", 0]
    prior = users.assign(actions=users.all_actions, communities=users.all_communities)
    later = reddit.timed[reddit.timed.period.isin(reddit.follow_up)]
    joins = (reddit.joins.running == 6).groupby(reddit.joins.user)
    replies = reddit.compared
    replies = replies[reddit.period_of(replies.time).isin(reddit.follow_up)]
    counts = {
        "later_actions": later.groupby("user").actions.sum(),
        "communities_joined": joins.size(),
        "communities_retained": joins.sum(),
        "later_replies": replies.groupby("user").size(),
        "later_exceptional_replies": replies.groupby("user").value.sum(),
    }
    expected = (
        prior.join(reddit.histories)
        .eval("active_months = active_periods")
        .eval("months_since_active = periods_since_active")
        .add_prefix("prior_")
        .assign(
            stayed_on_platform=reddit.stays.set_index("user").value.astype(float),
            average_precision=reddit.precisions.centre_of_mass,
            **{
                name: own.reindex(users.index, fill_value=0)
                for name, own in counts.items()
            },
        )
    )
    actual = reddit.mart("user_outcomes").set_index("user")
    for column, rows in zip(
        ["own_outcomes", "segments"], platforms.extras(), strict=True
    ):
        rows = reddit.own(rows).loc[lambda own: own.index.isin(users.index)]
        given = {user: row.dropna().to_dict() for user, row in rows.iterrows()}
        assert actual.pop(column).dropna().to_dict() == {
            k: v for k, v in given.items() if v
        }
    assert_same(actual.reset_index(), expected.reset_index(), ["user"])
