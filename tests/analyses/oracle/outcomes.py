"""Every outcome as a table of single trials: a user, a value, and its strata."""

from functools import cached_property

import numpy as np
import pandas as pd

from analyses.oracle.activity import BOT, DAY, DELETED
from analyses.oracle.scores import Scores, gs_score, portfolios

HISTORY = ["recency", "tenure"]
MINUTES = [-np.inf, 10, 60, 6 * 60, 24 * 60, np.inf]
PARENT_SCORES = [-np.inf, 0, 1, 2, 4, 9, 49, np.inf]


def tenure(active_months):
    return active_months.where(active_months <= 12, np.ceil(active_months / 6) * 6)


def average_precision(guesses, truth):
    hits = np.isin(guesses, list(truth))
    precisions = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return precisions[hits].sum() / min(len(truth), 10)


class Outcomes(Scores):
    @cached_property
    def histories(self):
        periods = self.timed[self.timed.period < 0].groupby("user").period
        active, since = periods.nunique(), -periods.max()
        return pd.DataFrame(
            {
                "active_periods": active,
                "periods_since_active": since,
                "recency": since.clip(upper=6),
                "tenure": tenure(active),
            }
        )

    @cached_property
    def length(self):
        """The periods running that count as staying in a community."""
        runs = pd.Series(self.follow_up) - np.arange(len(self.follow_up))
        longest = runs.value_counts().max()
        default = 6 if longest >= 6 else max(2, (longest + 1) // 2)
        return self.settings.get("community_retention_periods", default)

    @cached_property
    def missing_periods(self):
        communities, months = (
            zip(*self.missing, strict=True) if self.missing else ((), ())
        )
        periods = self.periods_of(months) if months else []
        return set(zip(communities, periods, strict=True))

    @cached_property
    def new_pairs(self):
        """Pairs that start after the cutoff, and their periods running."""
        active = set(self.timed.iloc[:, :3].itertuples(index=False, name=None))
        pairs = self.timed.groupby(["user", "community"], as_index=False).period.min()
        pairs = pairs[pairs.user.isin(self.users["prior", 0].index)].merge(self.pairs)
        found = []
        for pair in pairs[pairs.period >= 0].itertuples():
            window = range(pair.period, pair.period + self.length)
            around = {(pair.community, period) for period in [window[0] - 1, *window]}
            statuses = {
                "has undated actions": pair.has_undated,
                "too few whole periods follow": not set(window) <= set(self.follow_up),
                "community missing": self.missing_periods & around,
            }
            present = [(pair.user, pair.community, at) in active for at in window]
            found.append(
                {
                    "user": pair.user,
                    "community": pair.community,
                    "is_new": pair.period in self.follow_up and not pair.has_undated,
                    "running": np.cumprod(present).sum(),
                    "status": next(filter(statuses.get, statuses), "measured"),
                }
            )
        return pd.DataFrame(found)

    @cached_property
    def joins(self):
        return self.new_pairs[self.new_pairs.status == "measured"]

    @cached_property
    def fates(self):
        """Whether each user with a past was active at the end, and if that counts."""
        timed = self.timed
        length = self.settings.get("platform_retention_periods", 3)
        final = self.follow_up[-length:]
        recent = timed[timed.period.between(-length, -1)]
        vanished = {community for community, at in self.missing_periods if at in final}
        users = pd.Series(self.histories.index)
        status = np.select(
            [
                ~users.isin(recent.user),
                users.isin(recent.user[recent.community.isin(vanished)]),
            ],
            ["not recently active", "community missing"],
            "measured",
        )
        stayed = users.isin(timed.user[timed.period.isin(final)])
        return pd.DataFrame({"user": users, "value": stayed, "status": status})

    @cached_property
    def stays(self):
        return self.fates[self.fates.status == "measured"]

    @cached_property
    def replies(self):
        records = self.records
        has_read_time = records.get("read", pd.Series(pd.NaT, records.index)).notna()
        is_one = (records.score == 1).astype("Float64").mask(has_read_time)
        is_early = is_one.groupby(records.month).transform("mean").fillna(0) >= 0.9
        if has_read_time.any():
            is_early = is_early.mask(has_read_time, records.read - records.time < DAY)
        records = records.assign(is_early=is_early.astype(float))
        parents = records.set_index("id")[
            ["user", "time", "month", "score", "is_early"]
        ]
        replies = (
            records.loc[self.actions.index]
            .dropna(subset="parent_id")
            .join(parents.add_prefix("parent_"), on="parent_id")
        )
        statuses = {
            "parent missing": ~(replies.parent_month <= replies.month),
            "parent deleted": replies.parent_user == DELETED,
            "parent by a bot": replies.parent_user == BOT,
            "reply to oneself": replies.parent_user == replies.user,
            "no score": replies.score.isna() | replies.parent_score.isna(),
            "score read too early": replies.is_early + replies.parent_is_early > 0,
        }
        status = np.select(list(statuses.values()), list(statuses), "compared")
        return replies.assign(status=status)

    @cached_property
    def compared(self):
        replies = self.replies[self.replies.status == "compared"]
        minutes = (replies.time - replies.parent_time).dt.total_seconds() / 60
        return replies.assign(
            value=(replies.score > replies.parent_score).astype(float),
            tenure=replies.user.map(
                tenure(self.activity.groupby("user").month.nunique())
            ),
            delay=pd.cut(minutes, MINUTES, right=False, labels=False),
            standing=pd.cut(replies.parent_score, PARENT_SCORES, labels=False),
        )

    @cached_property
    def answers(self):
        """Replies to another user who counts."""
        others = ["parent missing", "parent deleted", "parent by a bot"]
        replies = self.replies[~self.replies.status.isin(others)]
        return replies[replies.user != replies.parent_user]

    @cached_property
    def universes(self):
        scores = self.users["whole", 0].gs_score.to_dict()
        centres = {
            user: weights @ own / np.linalg.norm(weights @ own)
            for user, _, own, weights in portfolios(self.pairs, self.vectors, "user")
            if user in scores
        }

        def met(replies, parent):
            replies = replies[
                replies.user.isin(scores) & (replies.user != replies[parent])
            ]
            links = replies.groupby(["user", parent]).size().reset_index()
            links.columns = ["user", "community", "actions"]
            return portfolios(links, centres, "user")

        def between(weights):
            return np.outer(weights, weights) * (1 - np.eye(len(weights)))

        alike = {
            user: np.average(own @ own.T, weights=between(weights))
            for user, parents, own, weights in met(self.given.shuffled, "chance_user")
            if len(parents) >= 2
        }

        def by_chance(user, weights):
            shares = weights / weights.sum()
            same = np.eye(len(shares), dtype=bool)
            cosines = np.where(same, 1, alike.get(user, np.nan))
            return np.sqrt(np.maximum(shares @ cosines @ shares, 0))

        return pd.DataFrame(
            {
                "user": user,
                "doublings": len(parents).bit_length(),
                "universe_score": gs_score(own, weights),
                "chance_score": by_chance(user, weights),
                "mean_parent_score": np.average(
                    [scores[parent] for parent in parents], weights=weights
                ),
            }
            for user, parents, own, weights in met(self.answers, "parent_user")
            if len(parents) >= 3
        )

    @cached_property
    def truths(self):
        """The communities to guess, for each user who has any."""
        joined = self.given.held_out
        if self.is_dated:
            joined = self.new_pairs.query("is_new")[["user", "community"]].to_numpy()
        truths = {}
        for user, community in joined:
            if community in self.given.vectors["prior", 0]:
                truths.setdefault(user, set()).add(community)
        return truths

    @cached_property
    def chance_gains(self):
        lists = self.given.recommended.query("method == 'centre_of_mass'")
        guesses = lists.sort_values("place").groupby("user").community.agg(list)
        known = self.pairs_of("prior").groupby("user").community.agg(set)
        return pd.Series(
            {
                user: average_precision(guesses[user], own)
                - average_precision(guesses[user], other)
                for user, partner in self.given.partners.items()
                if (own := self.truths[user] - known[partner])
                and (other := self.truths[partner] - known[user])
            }
        )

    @cached_property
    def precisions(self):
        """Average precision, with a row per user and a column per method."""
        truths = self.truths
        lists = self.given.recommended.sort_values("place")
        guesses = lists.community.to_numpy()
        return (
            pd.Series(
                {
                    (user, method): average_precision(guesses[at], truths[user])
                    for (user, method), at in lists.groupby(
                        ["user", "method"]
                    ).indices.items()
                    if user in truths
                }
            )
            .unstack()
            .rename_axis(index="user", columns="method")
        )

    def trials(self, claim, own_outcomes):
        """The trials of a claim, the scope of its scores, and its further strata."""
        if claim == "exceptional_comments":
            return self.compared, "whole", ["tenure", "delay", "standing"]
        if claim == "parent_universe":
            rows = self.universes.rename(columns={"universe_score": "value"})
            rows["net"] = rows.value - rows.chance_score
            return rows, "whole", ["doublings"]
        if claim in self.precisions:
            return self.precisions[claim].reset_index(name="value"), "prior", []
        if claim == "predictability":
            rows = self.precisions.centre_of_mass.reset_index(name="value")
            rows["net"] = rows.user.map(self.chance_gains)
            return rows, "prior", []
        if claim == "community_retention":
            rows = self.joins.assign(value=self.joins.running == self.length)
        elif claim == "platform_retention":
            rows = self.stays
        else:
            values = own_outcomes[claim.removeprefix("own:")]
            rows = values.dropna().reset_index(name="value")
            if not self.cutoff:
                return rows, "whole", []
        return rows.join(self.histories, on="user"), "prior", HISTORY

    def scored_trials(self, claim, own_outcomes=None, replicate=0):
        """The trials of scored users, beside their scores; and the strata."""
        rows, scope, strata = self.trials(claim, own_outcomes)
        rows = rows.assign(net=rows.get("net", rows.value))
        rows = rows[["user", "value", "net", *strata]]
        rows = rows.astype({"value": float, "net": float})
        scored = rows.join(self.users[scope, replicate], on="user", how="inner")
        return scored.reset_index(drop=True), ["activity_bin", *strata]

    def own(self, table):
        """This platform's rows of an extras file, by user."""
        rows = table[table.platform == self.name]
        if self.name == "reddit":
            usual = {user.lower(): user for user in self.pairs.user}
            rows = rows.assign(user=rows.user.str.lower().map(usual))
        return rows.dropna(subset="user").set_index("user").drop(columns="platform")
