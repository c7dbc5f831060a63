"""Ranks, intervals and stratified differences in their textbook forms."""

import numpy as np
import pandas as pd
from scipy import sparse, stats
from scipy.sparse.linalg import spsolve

Z = stats.norm.ppf(0.975)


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
    mean, half = values.mean(), Z * values.sem()
    return {"n": len(values), name: mean, "ci_low": mean - half, "ci_high": mean + half}


def rate_of(trials, name="rate"):
    """The mean `value`, with Wilson's interval at Kish's effective sample size."""
    rate, n = trials.value.mean(), len(trials)
    residuals = (trials.value - rate).groupby(trials.user.to_numpy()).sum()
    users = len(residuals)
    effective = users
    if residuals.abs().max() > 1e-9:
        variance = users * residuals.var() / n**2
        design_effect = variance / (rate * (1 - rate) / n)
        effective = n / max(design_effect, 1)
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
    if users.min(axis=1).sum() < 10:
        return np.nan if strata else effect, np.nan, np.nan
    half = Z * clustered_error(rows)
    return effect, effect - half, effect + half


def clustered_error(rows):
    """The sandwich error of `specialist` in least squares with a dummy per cell.

    Clusters are users. In a cell of m users, residuals grow by sqrt(m / (m - 1)).
    """
    cells = pd.factorize(rows.cell)[0]
    dummies = sparse.csc_array((np.ones(len(rows)), (np.arange(len(rows)), cells)))
    x = sparse.hstack([rows[["specialist"]].to_numpy(float), dummies], format="csc")
    y, gram = rows.value.to_numpy(float), (x.T @ x).tocsc()
    members = rows.groupby("cell").user.transform("nunique").to_numpy()
    residuals = (y - x @ spsolve(gram, x.T @ y)) * np.sqrt(members / (members - 1))
    bread = spsolve(gram, np.eye(1, x.shape[1])[0])
    return np.linalg.norm(
        np.bincount(pd.factorize(rows.user)[0], x @ bread * residuals)
    )
