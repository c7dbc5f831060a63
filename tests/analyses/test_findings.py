"""`outcome_rates` and `findings`, for every claim, segment and replicate."""

import numpy as np
import pandas as pd
import pytest

from analyses import platforms
from analyses.compare import ROUNDING, assert_same
from analyses.oracle.statistics import (
    by_split,
    mantel_haenszel,
    mean_of,
    rate_of,
    table,
)

RETENTIONS = ["community_retention", "platform_retention"]
OWN = ["own:cancelled", "own:spend"]
RATES = [*RETENTIONS, "exceptional_comments", "own:cancelled"]
CLAIMS = {
    "reddit": [
        *RETENTIONS,
        "exceptional_comments",
        "parent_universe",
        "predictability",
        *OWN,
    ],
    "monthly": [*RETENTIONS, "predictability"],
    "undated": ["predictability", *OWN],
}
KEYS = ["claim", "segment", "segment_value"]


def segmented(oracle, claim, replicate=0):
    """A claim's trials, once under 'all' and once under the user's plan."""
    outcomes, segments = map(oracle.own, platforms.extras())
    trials, strata = oracle.scored_trials(claim, outcomes, replicate)
    parts = [
        trials.assign(segment="all", segment_value="all"),
        trials.assign(segment="plan", segment_value=trials.user.map(segments.plan)),
    ]
    return pd.concat(parts, ignore_index=True).assign(claim=claim), strata


def finding(trials, strata, by_concentration):
    claim = trials.claim.iloc[0]
    trials = trials.assign(specialist=trials.gs_quartile == 4)
    sides = [trials[~trials.specialist], trials[trials.specialist]]
    events = [side.user.nunique() for side in sides]
    if claim in RATES:
        events += [(side.value == value).sum() for side in sides for value in (0, 1)]
    row = {
        "is_rate": claim in RATES,
        "users": trials.user.nunique(),
        "n": len(trials),
        "generalist_mean": sides[0].value.mean(),
        "specialist_mean": sides[1].value.mean(),
    }
    ways = {"raw": [], "adjusted": strata, "concentration": by_concentration}
    for way, columns in ways.items():
        names = [f"{way}_{name}" for name in ("effect", "low", "high")]
        row |= zip(names, mantel_haenszel(trials, columns), strict=True)
    row["verdict"] = "cannot tell"
    if min(events) >= 10 and row["adjusted_low"] * row["adjusted_high"] > 0:
        higher = "specialists" if row["adjusted_effect"] > 0 else "generalists"
        paper = "generalists" if claim == "platform_retention" else "specialists"
        agreement = "supports" if higher == paper else "contradicts"
        row["verdict"] = f"higher for {higher}" if claim in OWN else agreement
    return row


def findings(oracle, claim, replicate):
    trials, strata = segmented(oracle, claim, replicate)
    return table(
        trials[trials.gs_quartile.isin([1, 4])],
        KEYS,
        lambda own: finding(own, strata, [*strata, "concentration_bin"]),
    ).set_index(KEYS)


def published(oracle, claims):
    rows = oracle.mart("findings")
    rows = rows[rows.claim.isin(claims)]
    assert (rows.reason.notna() == (rows.verdict == "cannot tell")).all()
    assert set(rows.analysis) <= set(oracle.mart("analysis_status").analysis)
    return rows.drop(columns=["statement", "reason", "analysis"])


@pytest.mark.parametrize("platform", CLAIMS)
def test_outcome_rates(oracle):
    def summary(own):
        if own.claim.iloc[0] in RATES:
            return {"is_rate": True} | rate_of(own, "estimate")
        return {"is_rate": False, "users": len(own)} | mean_of(own.value, "estimate")

    trials = pd.concat(segmented(oracle, claim)[0] for claim in CLAIMS[oracle.name])
    keys = [*KEYS, "split", "score_group"]
    expected = table(
        by_split(trials[[*KEYS, "user", "value", "gs_quartile", "gs_decile"]]),
        keys,
        summary,
    )
    assert_same(oracle.mart("outcome_rates"), expected, keys)


@pytest.mark.parametrize(
    ("platform", "claim"), [(name, claim) for name in CLAIMS for claim in CLAIMS[name]]
)
def test_findings(oracle, claim):
    seeds = [
        findings(oracle, claim, replicate)
        for replicate in range(oracle.settings["replicates"] + 1)
    ]
    over_seeds = pd.concat(seeds).groupby(KEYS)
    is_replicated = over_seeds.size() > 1
    expected = seeds[0].assign(
        replicate_lowest=over_seeds.adjusted_effect.min().where(is_replicated),
        replicate_highest=over_seeds.adjusted_effect.max().where(is_replicated),
        replicates_agree=(over_seeds.verdict.nunique() == 1)
        .astype(float)
        .where(is_replicated),
        may_leak=False,
    )
    assert_same(published(oracle, [claim]), expected.reset_index(), KEYS)


@pytest.mark.parametrize("platform", ["reddit", "monthly"])
def test_stability_finding_compares_communities_in_the_last_month(oracle):
    scores = oracle.stable_scores
    last = scores[
        (scores.month == scores.month.max()) & scores.starting_quartile.isin([1, 4])
    ]
    trials = last.assign(
        claim="community_stability",
        user=last.community,
        value=last.gs_score,
        gs_quartile=last.starting_quartile,
    ).reset_index()
    expected = finding(trials, ["claim"], ["claim"])
    actual = published(oracle, ["community_stability"]).iloc[0]
    assert np.isfinite(expected["raw_effect"])
    assert actual[list(expected)].to_dict() == pytest.approx(
        expected, abs=ROUNDING, nan_ok=True
    )


def test_the_data_has_clear_and_unclear_verdicts(reddit):
    rows = reddit.mart("findings")
    assert {"supports", "cannot tell", "higher for generalists"} <= set(rows.verdict)
    assert rows.reason.str.contains("fewer than 10 events").any()
    assert rows.reason.str.contains("includes zero").any()
