"""Who did what and when, and which months can be trusted."""

from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

BOT, DELETED = "AutoModerator", "[deleted]"
DEFAULTS = {"min_actions": 10, "replicates": 0, "vocabulary_size": 40_000}


def usual_spelling(names):
    counts = (
        names.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    )
    usual = {name.lower(): name for name in reversed(counts.index)}
    return names.str.lower().map(usual)


class Activity:
    def __init__(self, name, rows, settings):
        self.name, self.settings = name, DEFAULTS | settings
        time = rows.get("time", pd.Series(pd.NaT, rows.index))
        rows = rows.assign(
            time=time, month=time.dt.to_period("M"), actions=rows.get("count", 1)
        )
        is_counted = ~rows.user.isin([BOT, DELETED])
        if name == "reddit":
            for column in ("user", "community"):
                rows.loc[is_counted, column] = usual_spelling(rows[column][is_counted])
        self.records, self.actions = rows, rows[is_counted]
        self.is_dated = time.notna().any()

    @cached_property
    def activity(self):
        keys = ["user", "community", "month"]
        return self.actions.groupby(keys, dropna=False).actions.sum().reset_index()

    @cached_property
    def pairs(self):
        return (
            self.activity.assign(undated=self.activity.month.isna())
            .groupby(["user", "community"], as_index=False)
            .agg(
                actions=("actions", "sum"),
                first_month=("month", "min"),
                last_month=("month", "max"),
                active_months=("month", "count"),
                has_undated=("undated", "any"),
            )
        )

    @cached_property
    def calendar(self):
        return pd.period_range(self.records.month.min(), self.records.month.max())

    @cached_property
    def coverage(self):
        found = []
        for community, own in self.activity.dropna().groupby("community"):
            sizes = own.groupby("month").actions.agg(["size", "sum"])
            if sizes["size"].max() < 20:
                continue
            sizes = dict(zip(sizes.index, sizes.to_numpy(), strict=True))
            last = None
            for month in self.calendar[self.calendar >= min(sizes)]:
                users, actions = sizes.get(month, (0, 0))
                was_large = last is not None and sizes[last][0] >= 20
                found.append(
                    {
                        "community": community,
                        "month": month,
                        "users": users,
                        "actions": actions,
                        "is_missing": was_large and users == 0,
                        "is_expected": was_large and month <= last + 3,
                    }
                )
                last = month if users else last
        return pd.DataFrame(found)

    @cached_property
    def missing(self):
        """The (community, month) of every hole in a community's data."""
        holes = self.coverage[self.coverage.is_missing]
        return set(zip(holes.community, holes.month, strict=True))

    @cached_property
    def months(self):
        days = pd.DatetimeIndex(self.records.time.dropna().dt.floor("D").unique())
        gaps = days.sort_values().diff().days[1:]
        rhythm = np.quantile(gaps[gaps <= 31], 0.9, method="inverted_cdf")
        volumes = self.actions.groupby("month").actions.sum()
        found = []
        for month in self.calendar:
            has_data = pd.date_range(month.start_time, month.end_time).isin(days)
            silences = [len(list(run)) * (not on) for on, run in groupby(has_data)]
            expected = self.coverage.query("is_expected and month == @month")
            before = list(volumes[volumes.index < month].iloc[-3:])
            usual = np.median(before) if len(before) == 3 else min(before, default=0)
            problems = {
                "no data": month not in volumes,
                "cut short": month + 1 not in volumes and silences[-1] >= rhythm,
                "days without data": max(silences) >= max(5, 3 * rhythm),
                "communities missing": expected.is_missing.mean() > 0.25,
                "nearly empty": volumes.get(month, 0) < usual / 5,
            }
            found.append(
                {
                    "month": month,
                    "actions": volumes.get(month, 0),
                    "expected_communities": len(expected),
                    "missing_communities": expected.is_missing.sum(),
                    "is_whole": not any(problems.values()),
                    "problem": next(filter(problems.get, problems), None),
                }
            )
        return pd.DataFrame(found)

    @cached_property
    def whole_months(self):
        return list(self.months.month[self.months.is_whole]) if self.is_dated else []

    @cached_property
    def cutoff(self):
        if "cutoff" in self.settings:
            return pd.Period(self.settings["cutoff"])
        whole = self.whole_months
        if len(whole) < 4:
            return None
        # The earliest that leaves 12 months or fewer, then later until 6 precede it,
        # so long as 6 still follow.
        at = max(3, len(whole) - 12)
        while at < 6 and len(whole) - at > 6:
            at += 1
        return whole[at]

    @cached_property
    def follow_up(self):
        return [m for m in self.whole_months if self.cutoff and m >= self.cutoff]
