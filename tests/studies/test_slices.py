"""`score_slices`, contexts and trajectories on the demo, against numpy and pandas."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analyses.oracle.scores import gs_score
from support import SLICED, WEIGHTS, frame

SCORES = ["gs_score", "corrected_score", "coherence"]


def expected(demo, actions):
    """Each user and slice that reaches the minimums, from single actions."""
    known = frame(demo, "from community_vectors where platform = 'music'")
    vectors = np.stack(known.vector).astype(float)
    places = pd.Index(known.community).get_indexer(actions.community)
    found = {}
    for key, rows in actions.groupby(["user_name", "slice"]).indices.items():
        rows = rows[places[rows] >= 0]
        at, weights = places[rows], actions.weight.to_numpy()[rows]
        if len(at) >= 10 and len(set(at)) >= 3:
            cosines, both = vectors[at] @ vectors[at].T, np.outer(weights, weights)
            others = np.average(cosines, weights=both * (1 - np.eye(len(at))))
            found[key] = {
                "gs_score": gs_score(vectors[at], weights),
                "corrected_score": np.sqrt(max(others, 0)),
                "coherence": np.average(cosines, weights=both * (at[:, None] != at)),
            }
    return pd.DataFrame(found).T.sort_index()


def assert_scores(actual, demo, actions):
    assert len(actual) == actions.groupby(["user_name", "slice"]).ngroups
    scored = actual.dropna(subset="gs_score").set_index(["user_name", "slice"])
    wanted = expected(demo, actions)
    assert 500 < len(wanted) < len(actual)
    assert list(scored.sort_index().index) == list(wanted.index)
    np.testing.assert_allclose(scored.sort_index()[SCORES], wanted[SCORES], 0, 1e-5)


@pytest.mark.parametrize("weight", WEIGHTS)
def test_the_stored_macro_in_a_plain_client(demo, weight):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as client:
        client.execute(
            "create temp view own as " + SLICED.format(weight=WEIGHTS[weight])
        )
        actions = client.sql("from own").df()
        actual = client.sql("from score_slices('own')").df()
    assert_scores(actual, demo, actions)


@pytest.mark.parametrize("weight", WEIGHTS)
def test_the_dbt_macro_in_a_user_s_model(demo, weight):
    actions = frame(demo, SLICED.format(weight=WEIGHTS[weight]))
    assert_scores(frame(demo, f"from {weight}_years"), demo, actions)


def test_a_bad_weight_is_an_error(demo):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as client:
        client.execute("create temp view own as " + SLICED.format(weight="-1"))
        with pytest.raises(duckdb.Error, match="negative"):
            client.sql("from score_slices('own')").fetchall()


@pytest.mark.parametrize("platform", ["'musik'", "null"])
@pytest.mark.parametrize("rows", ["true", "second(time) = 0"])
def test_an_unknown_platform_is_an_error(demo, platform, rows):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as client:
        client.execute(
            f"create temp view own as select * replace (if({rows}, {platform}, "
            f"platform) as platform) from ({SLICED.format(weight=1)})"
        )
        with pytest.raises(duckdb.Error, match="not in the table platforms"):
            client.sql("from score_slices('own')").fetchall()


def test_contexts_are_compared_within_users(demo):
    actions = frame(
        demo, "select *, context as slice from actions where platform = 'music'"
    )
    both = expected(demo, actions).corrected_score.unstack().dropna()
    (row,) = frame(demo, "from context_differences").itertuples()
    result = stats.ttest_rel(both[row.context], both[row.baseline])
    assert row.users == len(both)
    assert [row.ci_low, row.ci_high] == pytest.approx(
        result.confidence_interval(), abs=1e-5
    )
    assert (row.context, row.ci_low > 0) == ("recommended", True)


def test_a_trajectory_is_the_change_within_users(demo):
    months = frame(
        demo,
        """
        select
            user_name, corrected_score, date_diff('month', arrival, month) // 3 as step
        from monthly_user_scores
        join (
            select platform, user_name, min(month) as arrival from activity group by all
        ) using (platform, user_name)
        where platform = 'reddit' and arrival >= '2016-04-01'
        """,
    )
    steps = months.pivot_table("corrected_score", "user_name", "step")
    changes = steps.sub(steps[0], axis=0).dropna(axis=1, how="all")
    rows = frame(
        demo,
        "from trajectories where platform = 'reddit' and cohort = 'all' "
        "order by tenure_months",
    )
    assert list(rows.users) == list(changes.count())
    np.testing.assert_allclose(rows.change, changes.mean(), 0, 1e-9)
    interval = stats.ttest_1samp(changes[1].dropna(), 0).confidence_interval()
    assert [rows.low[1], rows.high[1]] == pytest.approx(interval, abs=1e-8)


def test_a_user_that_the_build_lacks_is_one_user_in_any_letter_case(demo):
    with duckdb.connect(demo / "warehouse.duckdb", read_only=True) as client:
        client.execute(
            """
            create temp view own as
            with busy as (
                select *, year(time) as slice from actions
                where platform = 'reddit' and user_name = (
                    select arg_max(user_name, actions) from user_scores
                    where platform = 'reddit'
                )
            )
            from busy
            union all
            select * replace (
                if(second(time) < 30 and slice = 2016, 'New One', 'new one')
                    as user_name,
                upper(community) as community
            )
            from busy
            """
        )
        scores = client.sql("from score_slices('own') order by slice").df()
    is_new = scores.pop("user_name") == "New One"
    assert is_new.sum() * 2 == len(scores) and scores.gs_score.notna().all()
    pd.testing.assert_frame_equal(
        scores[is_new].reset_index(drop=True), scores[~is_new].reset_index(drop=True)
    )
