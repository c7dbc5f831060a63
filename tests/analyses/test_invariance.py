"""The future does not reach a predictor, nor the order of rows any result.

Keys hash the platform's name, so like-named platforms of two workspaces are compared.
"""

import numpy as np
import pandas as pd
import pytest

from analyses import platforms
from analyses.compare import assert_same, mart, named, vectors
from support import build

REORDERED = ["monthly", "undated"]


def another_future():
    """Reddit with actions removed, changed and added from the cutoff on."""
    rows, rng = platforms.PLATFORMS["reddit"](), np.random.default_rng(2)
    is_past = rows.time < platforms.CUTOFF
    future = rows[~is_past].sample(frac=0.7, random_state=0)
    future["community"] = rng.permutation(future.community)
    future["score"] = -future.score
    added = future.sample(24_000, replace=True, random_state=1)
    newcomers = added[:4000].assign(user=lambda own: "New_" + own.user)
    founded = added[4000:8000].assign(
        community=lambda own: "New_" + own.community.str[:6]
    )
    # Enough to become the usual spelling of some users and of a community.
    respelled = added[8000:].assign(
        user=rng.choice(platforms.TWINS, 16_000),
        community=platforms.lacking_community().upper(),
    )
    respelled["user"] = respelled.user.str.swapcase()
    added = platforms.renumbered(pd.concat([newcomers, founded, respelled]))
    added["id"] *= 2
    return pd.concat([rows[is_past], future, added], ignore_index=True)


@pytest.fixture(scope="session")
def altered(shared):
    def fill(workspace):
        rows = {"reddit": another_future()} | {
            name: platforms.PLATFORMS[name]().sample(frac=1, random_state=3)
            for name in REORDERED
        }
        settings = platforms.write(workspace, rows, files=3)
        wanted = ["+user_outcomes", "+user_scores", "+community_scores"]
        build(workspace, "--vars", settings, "--select", *wanted)

    return shared("altered", fill)


def assert_identical(one, other, keys):
    def caseless(rows):
        names = {"user", "community"} & set(rows)
        return rows.assign(**{name: rows[name].str.lower() for name in names})

    assert_same(caseless(one), caseless(other), keys, exactly=True)


def exact_vectors(workspace, platform):
    rows = vectors(workspace, platform)
    return rows.assign(vector=[vector.tobytes().hex() for vector in rows.vector])


def test_the_future_really_differs(edges, altered):
    for table, column in [("user_scores", "user"), ("community_scores", "community")]:
        old, new = (set(mart(ws, table, "reddit")[column]) for ws in (edges, altered))
        assert any(name.startswith("New_") for name in new - old)
        assert {name.lower() for name in new - old} & {name.lower() for name in old}
    old, new = (mart(ws, "user_outcomes", "reddit") for ws in (edges, altered))
    assert old.later_actions.sum() != new.later_actions.sum()


def test_the_future_changes_no_prior_vector(edges, altered):
    both = [
        exact_vectors(ws, "reddit").query("scope == 'prior'") for ws in (edges, altered)
    ]
    assert_identical(*both, ["replicate", "community"])


def test_the_future_changes_no_prior_column(edges, altered):
    both = [
        mart(ws, "user_outcomes", "reddit").filter(regex="^(user$|prior_)")
        for ws in (edges, altered)
    ]
    assert "prior_gs_score" in both[0]
    assert_identical(*both, ["user"])


@pytest.mark.parametrize("platform", ["reddit", *REORDERED])
def test_neither_future_nor_order_changes_a_recommendation(edges, altered, platform):
    both = [
        named(ws, "recommended", platform, "method, place") for ws in (edges, altered)
    ]
    assert_identical(*both, ["user", "method", "place"])


@pytest.mark.parametrize("platform", REORDERED)
def test_order_and_split_change_no_vector_or_rank(edges, altered, platform):
    both = [exact_vectors(ws, platform) for ws in (edges, altered)]
    assert_identical(*both, ["scope", "community"])
    assert_identical(
        *(mart(ws, "user_scores", platform) for ws in (edges, altered)), ["user"]
    )
    both = [
        mart(ws, "community_scores", platform).drop(columns="standard_error")
        for ws in (edges, altered)
    ]
    assert_identical(*both, ["community"])
