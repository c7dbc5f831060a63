"""Scores in the paper's form: the weighted mean cosine to the centre of mass."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from analyses.compare import ROUNDING
from analyses.oracle.activity import Activity
from analyses.oracle.statistics import part, percentile, table


class Given(NamedTuple):
    """What cannot be worked out from the rows."""

    vectors: dict  # (scope, replicate) -> community -> unit vector
    recommended: pd.DataFrame  # user, method, place, community
    held_out: set  # the (user, community) hidden on undated data
    halves: pd.Series  # each user's half, for split-half reliability
    shuffled: pd.DataFrame  # user, community, month_id, parent_user, chance_user
    partners: pd.Series  # whose joins are the baseline for each user
    monthly: pd.DataFrame  # community, month_id, half, corrected_score


def gs_score(vectors, weights):
    centre = weights @ vectors
    cosines = vectors @ centre / np.linalg.norm(centre)
    return round(np.average(cosines, weights=weights), 6)


def corrected(vectors, actions):
    """The root of the mean cosine between two different actions, and its jackknife."""
    cosines = vectors @ vectors.T

    def square(counts):
        twos = np.outer(counts, counts) - np.diag(counts)
        return np.average(cosines, weights=twos)

    n, whole = actions.sum(), square(actions)
    without = np.array([square(actions - one) for one in np.eye(len(actions))])
    error = np.sqrt((n - 1) / n * actions @ (without - whole) ** 2)
    return {
        "corrected_score": round(np.sqrt(max(whole, 0)), 6),
        "score_error": np.hypot(error / 2 / np.sqrt(max(whole, error)), 1 / (4 * n)),
    }


def portfolios(pairs, vectors, keys):
    """Each group's key, and its communities, vectors and weights in the vocabulary."""
    inside = pairs[pairs.community.isin(vectors)]
    names, weights = inside.community.to_numpy(), inside.actions.to_numpy()
    for key, at in inside.groupby(keys).indices.items():
        yield key, names[at], np.array([vectors[c] for c in names[at]]), weights[at]


class Scores(Activity):
    def __init__(self, name, rows, settings, given):
        super().__init__(name, rows, settings)
        self.given = given
        self.vectors = given.vectors.get(("whole", 0), {})

    def is_scoreable(self, weights):
        return len(weights) >= 3 and sum(weights) >= self.settings["min_actions"]

    def pairs_of(self, scope):
        if scope == "whole":
            return self.pairs
        if not self.is_dated:
            keys = pd.MultiIndex.from_frame(self.pairs[["user", "community"]])
            return self.pairs[~keys.isin(self.given.held_out)]
        before = self.timed[self.timed.period < 0]
        return before.groupby(["user", "community"], as_index=False).actions.sum()

    def score(self, pairs, vectors):
        found = []
        for user, _, own, weights in portfolios(pairs, vectors, "user"):
            if self.is_scoreable(weights):
                different = np.outer(weights, weights) * (1 - np.eye(len(weights)))
                found.append(
                    {
                        "user": user,
                        "actions": weights.sum(),
                        "communities": len(weights),
                        "gs_score": gs_score(own, weights),
                        "concentration": np.sum((weights / weights.sum()) ** 2),
                        "coherence": np.average(own @ own.T, weights=different),
                        **corrected(own, weights),
                    }
                )
        users = pd.DataFrame(found).set_index("user")
        ranks = percentile(users.gs_score)
        return users.assign(
            gs_percentile=ranks, gs_quartile=part(ranks, 4), gs_decile=part(ranks, 10)
        )

    @cached_property
    def users(self):
        """A table of scored users for each scope and replicate."""
        found = {}
        for (scope, replicate), vectors in self.given.vectors.items():
            pairs = self.pairs_of(scope)
            users = self.score(pairs, vectors)
            users["all_actions"] = pairs.groupby("user").actions.sum()
            users["all_communities"] = pairs.groupby("user").size()
            users["activity_bin"] = part(percentile(users.all_actions), 20)
            found[scope, replicate] = users.assign(
                effective_communities=1 / users.concentration,
                concentration_bin=part(percentile(users.concentration.round(9)), 10),
                vocabulary_share=users.actions / users.all_actions,
                peer_percentile=users.groupby("activity_bin").gs_score.transform(
                    percentile
                ),
            )
        return found

    def communities(self, pairs, users):
        found = []
        members = pairs.join(
            users[["gs_score", "corrected_score"]], on="user", how="inner"
        )
        scores, actions = members.gs_score.to_numpy(), members.actions.to_numpy()
        unbiased = members.corrected_score.to_numpy()
        for community, at in members.groupby("community").indices.items():
            own, weights = scores[at], actions[at]
            effective = weights.sum() ** 2 / np.sum(weights**2)
            variance = np.cov(own, aweights=weights) if len(at) > 1 else np.nan
            found.append(
                {
                    "community": community,
                    # Halves round up.
                    "gs_score": round(np.average(own, weights=weights) + 1e-13, 6),
                    "corrected_score": round(
                        np.average(unbiased[at], weights=weights) + 1e-13, 6
                    ),
                    "scored_users": len(at),
                    "effective_users": effective,
                    "standard_error": np.sqrt(variance / effective),
                }
            )
        found = pd.DataFrame(found)
        least = self.settings["min_scored_users"]
        is_ranked = (found.scored_users >= least) & (found.effective_users >= least / 2)
        ranks = percentile(found.gs_score[is_ranked])
        return found.assign(gs_percentile=ranks, gs_quartile=part(ranks, 4))

    @cached_property
    def monthly_users(self):
        return pd.concat(
            self.score(pairs, self.vectors).assign(month=month)
            for month, pairs in self.activity.groupby("month")
            if pairs[pairs.community.isin(self.vectors)]
            .groupby("user")
            .actions.agg(["size", "sum"])
            .eval(f"size >= 3 and sum >= {self.settings['min_actions']}")
            .any()
        )

    def monthly_communities(self, half=None):
        users = self.monthly_users
        if half is not None:
            users = users[users.index.map(self.given.halves) == half]
        activity = self.activity
        scores = pd.concat(
            self.communities(activity[activity.month == month], own).assign(month=month)
            for month, own in users.groupby("month")
        )
        # A correlation magnifies a rounding that fell the other way, so what follows
        # starts from SQL's roundings, once they are seen to be no more than that.
        rounded = self.given.monthly.query(f"half == {-1 if half is None else half}")
        keys = [scores.community, scores.month.dt.year * 12 + scores.month.dt.month - 1]
        rounded = rounded.set_index(["community", "month_id"]).corrected_score
        rounded = rounded.reindex(pd.MultiIndex.from_arrays(keys)).to_numpy()
        np.testing.assert_allclose(rounded, scores.corrected_score, 0, ROUNDING)
        return scores.assign(corrected_score=rounded)

    @cached_property
    def stable_scores(self):
        """Ranked communities by whole month, with the quartile that they start in."""
        scores = self.monthly_communities().dropna(subset="gs_quartile")
        scores = scores[scores.month.isin(self.whole_months)].round(6)
        scores = scores.groupby("month").filter(lambda month: len(month) >= 8)
        first = scores[scores.month == scores.month.min()].set_index("community")
        quartiles = part(percentile(first.corrected_score), 4)
        return scores.assign(starting_quartile=scores.community.map(quartiles))

    @cached_property
    def fresh_scores(self):
        """Communities' last scores, over the users with no score in the first month."""
        first, last = self.stable_scores.month.agg(["min", "max"])
        users = self.monthly_users
        fresh = users[users.month == last].drop(
            users.index[users.month == first], errors="ignore"
        )
        scores = self.communities(self.activity[self.activity.month == last], fresh)
        return scores.set_index("community").corrected_score

    def scores_without(self):
        """Each scoreable member's score over their other communities."""
        return pd.DataFrame(
            {"user": user, "community": name, "score": gs_score(own[rest], w[rest])}
            for user, names, own, w in portfolios(self.pairs, self.vectors, "user")
            for name, rest in zip(names, ~np.eye(len(w), dtype=bool), strict=True)
            if self.is_scoreable(w[rest])
        )

    def distribution(self):
        users = self.users["whole", 0]
        names = ["3-5", "6-11", "12-31", "32+"]
        groups = pd.cut(users.communities, [2, 5, 11, 31, np.inf], labels=names)
        edges = np.arange(51) / 50
        bins = table(
            users.assign(community_group=groups.astype(str)),
            ["community_group"],
            lambda own: {
                "n": len(own),
                "score_from": edges[:-1],
                "score_to": edges[1:],
                "users": np.histogram(own.gs_score, edges)[0],
            },
        )
        bins = bins.explode(["score_from", "score_to", "users"]).infer_objects()
        return bins[bins.users > 0]
