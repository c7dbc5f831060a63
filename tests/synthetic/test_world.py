import numpy as np
import pandas as pd
import pytest

from gs_warehouse.errors import UserError
from gs_warehouse.synthetic.communities import plant_communities
from gs_warehouse.synthetic.matrix import planted_counts
from gs_warehouse.synthetic.records import Kind, month_posts, month_threads
from gs_warehouse.synthetic.world import build_world


def outcomes(world):
    """Each outcome's mean for the users who were active just before month 12."""
    activity = pd.concat(
        pd.DataFrame(rows, columns=["user", "community", "actions"]).assign(month=month)
        for month, rows in enumerate(world.activity)
    )
    before = activity[activity.month < 12].groupby("user")
    users = before.agg(actions=("actions", "sum"), last=("month", "max"))
    users = users[users["last"] == 11].copy()
    users["platform"] = users.index.isin(activity.user[activity.month >= 21]) * 1.0
    tenure = activity.month - activity.groupby("user").month.transform("min")
    users["first_actions"] = activity[tenure < 12].groupby("user").actions.sum()
    pairs = activity.groupby(["user", "community"]).month.agg(["min", "size"])
    users["community"] = (pairs["size"][pairs["min"] == 12] > 1).groupby("user").mean()
    posts = month_posts(world, 12)
    threads = month_threads(world, 12, posts)
    score = pd.Series(threads.score, posts.id)
    parent = score.reindex(threads.parent).to_numpy()
    seen = ~np.isnan(parent) & (posts.kind == Kind.ACTION)
    wins = pd.Series(threads.score > parent)[seen]
    # Replies share parents, so only those with equal parents compare as independent.
    wins = wins - wins.groupby(parent[seen]).transform("mean")
    users["replies"] = wins.groupby(posts.user[seen]).mean()
    return users.assign(specialism=world.specialism[users.index])


def z_score(users, outcome, adjusted):
    users = users.dropna(subset=outcome)
    both = users[[outcome, "specialism"]]
    if adjusted:
        cause = users.first_actions if outcome == "replies" else users.actions
        both = both - both.groupby(cause).transform("mean")
    return both.corr().iloc[0, 1] * len(both) ** 0.5


@pytest.mark.parametrize("effects", [True, False])
def test_effects_survive_adjustment_only_when_planted(effects):
    users = outcomes(build_world(1_500_000, 0, 24, effects, "2016-01"))
    for outcome, sign in ("community", 1), ("platform", -1), ("replies", 1):
        assert sign * z_score(users, outcome, adjusted=False) > 3
        adjusted = sign * z_score(users, outcome, adjusted=True)
        assert adjusted > 4 if effects else abs(adjusted) < 3


def test_names_stay_distinct_at_the_largest_size():
    names = plant_communities(60_000, 0).names
    assert len({name.lower() for name in names}) == 60_000


def test_matrix_has_the_shape_and_the_analogies_asked_for():
    counts, analogies = planted_counts(25_000, 300, 250_000, seed=0)
    assert counts.shape == (25_000, 300)
    assert counts.dtype == np.float32
    assert counts.nnz == pytest.approx(250_000, rel=0.02)

    member = (counts > 0).astype(float)
    together = (member.T @ member).toarray()
    np.fill_diagonal(together, 0)
    totals = together.sum(axis=0)
    vectors = np.log(np.maximum(together * totals.sum() / np.outer(totals, totals), 1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    right = []
    for family, a, b in analogies:
        for other, c, d in analogies:
            if family == other and len({a, b, c, d}) == 4:
                cosines = vectors @ (vectors[b] - vectors[a] + vectors[c])
                cosines[[a, b, c]] = -np.inf
                right.append(cosines.argmax() == d)
    assert np.mean(right) > 0.3  # by chance, 1 in 300


def test_matrix_is_seeded_and_refuses_the_impossible():
    one, same, other = (planted_counts(500, 60, 3000, seed)[0] for seed in (1, 1, 2))
    assert (one != same).nnz == 0 < (one != other).nnz
    with pytest.raises(UserError, match="Cannot plant"):
        planted_counts(500, 60, 100_000, 0)
