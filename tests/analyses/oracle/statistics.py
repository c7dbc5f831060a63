"""Ranks, intervals and stratified differences in their textbook forms."""

import numpy as np
import pandas as pd
from scipy import sparse, stats

Z = stats.norm.ppf(0.975)


def student(degrees):
    return stats.t.ppf(0.975, degrees)


def percentile(values):
    return 100 * (values.rank(method="average") - 0.5) / len(values)


def part(percentiles, parts):
    return percentiles // (100 / parts) + 1


def table(rows, keys, summary):
    """A row per group, of the dictionary that `summary` makes of it."""
    return pd.DataFrame(
        dict(zip(keys, key, strict=True)) | summary(group)
        for key, group in rows.groupby(keys)
    )


def by_split(rows):
    """Every row three times: among all, in its quartile and in its decile."""
    groups = {"all": 0, "quartile": rows.gs_quartile, "decile": rows.gs_decile}
    return pd.concat(rows.assign(split=k, score_group=v) for k, v in groups.items())


def wilson(rate, n):
    centre = (rate + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * np.sqrt(rate * (1 - rate) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return {"ci_low": centre - half, "ci_high": centre + half}


def mean_of(values, name):
    mean, half = values.mean(), student(len(values) - 1) * values.sem()
    return {"n": len(values), name: mean, "ci_low": mean - half, "ci_high": mean + half}


def rate_of(trials, name="rate"):
    """The mean `value`, with Wilson's interval at Korn and Graubard's sample size."""
    rate, n = trials.value.mean(), len(trials)
    residuals = (trials.value - rate).groupby(trials.user.to_numpy()).sum()
    users = len(residuals)
    effective = users
    if residuals.abs().max() > 1e-9:
        variance = users * residuals.var() / n**2
        design_effect = variance / (rate * (1 - rate) / n)
        effective = min(
            n, n / design_effect * (student(n - 1) / student(users - 1)) ** 2
        )
    return {"users": users, "n": n, name: rate} | wilson(rate, effective)


def mantel_haenszel(trials, strata):
    """Specialists minus generalists: the difference and its interval's ends."""
    cells = trials.groupby(strata).ngroup() if strata else 0
    rows = trials.assign(cell=cells)
    rows = rows[rows.groupby("cell").specialist.transform("nunique") == 2]
    if rows.empty:
        return np.nan, np.nan, np.nan
    sides = rows.groupby(["cell", "specialist"]).agg(
        n=("value", "size"), mean=("value", "mean"), users=("user", "nunique")
    )
    n, mean, users = (sides[column].unstack() for column in sides)
    weights = n[True] * n[False] / (n[True] + n[False])
    effect = np.average(mean[True] - mean[False], weights=weights)
    if users.min(axis=1).sum() < 10 or not (half := clustered_margin(rows)):
        return np.nan if strata else effect, np.nan, np.nan
    return effect, effect - half, effect + half


def clustered_margin(rows):
    """Half the interval of `specialist` in least squares with a dummy per cell.

    The sandwich is HC2 over each user's mean in a cell, clustered by user. The degrees
    are Satterthwaite's, with Kish's effective number of users in each quartile.
    """
    means = rows.groupby(["user", "specialist", "cell"], as_index=False).agg(
        y=("value", "mean"), w=("value", "size")
    )
    y, w = means.y.to_numpy(float), means.w.to_numpy(float)
    cells = pd.factorize(means.cell)[0]
    dummies = sparse.csr_array((np.ones(len(means)), (np.arange(len(means)), cells)))
    x = sparse.hstack([means[["specialist"]].to_numpy(float), dummies], format="csr")
    solver = x @ np.linalg.inv((x.T @ x.multiply(w[:, None])).toarray())
    leverage = w * np.ravel(x.multiply(solver).sum(axis=1))
    residuals = (y - x @ (solver.T @ (w * y))) / np.sqrt(1 - leverage)
    users = (
        means.assign(pull=w * solver[:, 0] * residuals, weight=w * solver[:, 0] ** 2)
        .groupby(["specialist", "user"])[["pull", "weight"]]
        .sum()
    )
    squares, sums = (own.groupby("specialist").sum() for own in (users**2, users))
    if squares.pull.sum() < 1e-20:
        return 0
    each = (sums.weight**2 / squares.weight - 1).clip(lower=1)
    degrees = squares.pull.sum() ** 2 / (squares.pull**2 / each).sum()
    return student(degrees) * np.sqrt(squares.pull.sum())


def welch(one, other):
    """The ends of Welch's interval for the difference of two means."""
    one, other = one.dropna(), other.dropna()
    if min(len(one), len(other)) < 2:
        return np.nan, np.nan
    return stats.ttest_ind(one, other, equal_var=False).confidence_interval()
