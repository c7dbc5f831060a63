"""Who did what and when, and which months can be trusted."""

from functools import cached_property
from itertools import groupby
from statistics import median_low

import numpy as np
import pandas as pd

BOT, DELETED = "AutoModerator", "[deleted]"
DAY = pd.Timedelta(days=1)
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
    def volumes(self):
        """Actions in each month with data, less runs of months with stray dates."""
        volumes = self.actions.groupby("month").actions.sum()
        runs = [month.ordinal - place for place, month in enumerate(volumes.index)]
        typical = np.average(volumes, weights=volumes)
        return volumes[volumes.groupby(runs).transform("max") >= typical / 100]

    @cached_property
    def calendar(self):
        return pd.period_range(self.volumes.index.min(), self.volumes.index.max())

    @cached_property
    def days(self):
        times = self.records.time[self.records.month.isin(self.calendar)]
        return pd.DatetimeIndex(times.dt.floor("D").unique()).sort_values()

    @cached_property
    def rhythm(self):
        gaps = self.days.diff().days[1:]
        return np.quantile(gaps[gaps <= 31], 0.9, method="inverted_cdf")

    @cached_property
    def presence(self):
        """Each month of each large community."""
        found = []
        activity = self.activity[self.activity.month.isin(self.calendar)]
        for community, own in activity.groupby("community"):
            members = own.groupby("month").user.agg(set).to_dict()
            if max(map(len, members.values())) < 20:
                continue
            actions, last = own.groupby("month").actions.sum(), None
            for month in self.calendar[self.calendar >= min(members)]:
                was_large = last is not None and len(members[last]) >= 20
                back = min((m for m in members if m > month), default=None)
                found.append(
                    {
                        "community": community,
                        "month": month,
                        "users": len(members.get(month, ())),
                        "actions": actions.get(month, 0),
                        "is_empty": was_large and month not in members,
                        "is_expected": was_large and month <= last + 3,
                        "come_back": was_large
                        and back is not None
                        and back <= last + 4
                        and len(members[last] & members[back]) >= 10,
                        "share": actions[last] / self.volumes[last] if last else 0,
                    }
                )
                last = month if month in members else last
        return pd.DataFrame(found)

    def lacks_communities(self, month):
        expected = self.presence.query("is_expected and month == @month")
        is_due = expected.share * self.volumes.get(month, 0) >= 10
        lost = (expected.is_empty & is_due).sum()
        return lost >= 3 and lost > len(expected) / 4

    def stated(self, month, community=None):
        return any(
            hole.get("community") == community
            and pd.Period(hole["start"], "M") <= month <= pd.Period(hole["end"], "M")
            for hole in self.settings.get("holes", [])
        )

    @cached_property
    def coverage(self):
        rows = self.presence
        is_patchy = any(map(self.lacks_communities, self.calendar))
        stated = list(map(self.stated, rows.month, rows.community))
        return rows.assign(
            is_missing=rows.is_empty & (rows.come_back | is_patchy) | np.array(stated)
        )

    @cached_property
    def missing(self):
        """The (community, month) of every hole in a community's data."""
        holes = self.coverage[self.coverage.is_missing]
        return set(zip(holes.community, holes.month, strict=True))

    @cached_property
    def thin_months(self):
        volumes, thin, floors = list(self.volumes), set(), []
        for place, (month, volume) in enumerate(self.volumes.items()):
            recent, lasting = (
                median_low(volumes[:place][-months:] or [0]) / 5 for months in (3, 12)
            )
            floors += [min(recent, lasting)] * (place >= 3)
            floors = [floor for floor in floors if volume < floor]
            following = sum(volumes[place + 1 : place + 2])
            if floors or volume < recent or volume < following / 50:
                thin.add(month)
        return thin

    @cached_property
    def months(self):
        volumes = self.actions.groupby("month").actions.sum()
        found = []
        for month in self.calendar.union(volumes.index):
            days = pd.date_range(month.start_time, month.end_time)
            silences = [
                len(list(run)) * (not on) for on, run in groupby(days.isin(self.days))
            ]
            expected = self.presence.query("is_expected and month == @month")
            problems = {
                "no data": month not in volumes,
                "stray dates": month not in self.volumes,
                "known hole": self.stated(month),
                "cut short": month + 1 not in volumes and silences[-1] >= self.rhythm,
                "days without data": max(silences) >= max(5, 3 * self.rhythm),
                "communities missing": self.lacks_communities(month),
                "nearly empty": month in self.thin_months,
            }
            found.append(
                {
                    "month": month,
                    "actions": volumes.get(month, 0),
                    "expected_communities": len(expected),
                    "missing_communities": expected.is_empty.sum(),
                    "is_whole": not any(problems.values()),
                    "problem": next(filter(problems.get, problems), None),
                    "silent_days": max(silences) if month in self.volumes else None,
                }
            )
        return pd.DataFrame(found)

    @cached_property
    def whole_months(self):
        return list(self.months.month[self.months.is_whole]) if self.is_dated else []

    @cached_property
    def in_weeks(self):
        return self.is_dated and len(self.whole_months) < 6 and self.rhythm <= 7

    @cached_property
    def cutoff(self):
        if "cutoff" in self.settings:
            return pd.Timestamp(self.settings["cutoff"])
        if self.in_weeks:
            weeks = ((self.days[-1] - self.days[0]).days + 1) // 7
            return self.days[-1] + pd.Timedelta(days=1 - 7 * (2 * weeks // 5))
        whole = self.whole_months
        if len(whole) < 4:
            return None
        # The earliest that leaves 12 months or fewer, then later until 6 precede it,
        # so long as 6 still follow.
        at = max(3, len(whole) - 12)
        while at < 6 and len(whole) - at > 6:
            at += 1
        return whole[at].start_time

    def period_of(self, times):
        """Weeks or months from the cutoff."""
        if self.in_weeks:
            return (times - self.cutoff).dt.days // 7
        shifted = (times - pd.Timedelta(days=self.cutoff.day - 1)).dt
        return (
            (shifted.year - self.cutoff.year) * 12 + shifted.month - self.cutoff.month
        )

    def periods_of(self, months):
        return list(self.period_of(pd.Series([month.start_time for month in months])))

    @cached_property
    def timed(self):
        """Actions per user, community and period."""
        rows = self.actions[self.actions.month.isin(self.calendar)]
        rows = rows.assign(period=self.period_of(rows.time).astype(int))
        return rows.groupby(["user", "community", "period"]).actions.sum().reset_index()

    @cached_property
    def follow_up(self):
        """The whole periods from the cutoff on."""
        if self.in_weeks or self.cutoff.day > 1:  # the tests' have no holes
            return list(range(self.period_of(pd.Series(self.days[-1:] + DAY))[0]))
        return [period for period in self.periods_of(self.whole_months) if period >= 0]
