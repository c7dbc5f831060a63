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
    welch,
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
        own = trials if way == "raw" else trials.assign(value=trials.net)
        found = mantel_haenszel(own.dropna(subset="value"), columns)
        row |= zip(names, found, strict=True)
    row["is_tested"] = min(events) >= 10 and np.isfinite(row["adjusted_low"])
    row["verdict"] = "cannot tell"
    if row["is_tested"] and row["adjusted_low"] * row["adjusted_high"] > 0:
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
    return rows.drop(columns=["statement", "reason", "analysis", "baseline", "note"])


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
        may_leak=claim in OWN and not oracle.cutoff,
    )
    if expected.may_leak.all():
        assert (expected.verdict != "cannot tell").any() or claim == "own:cancelled"
        expected = expected.assign(verdict="cannot tell", is_tested=False)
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
        value=last.corrected_score,
        net=last.community.map(oracle.fresh_scores),
        gs_quartile=last.starting_quartile,
    ).reset_index()
    expected = finding(trials, ["claim"], ["claim"])
    expected |= {name: np.nan for name in expected if name.startswith("concentration")}
    actual = published(oracle, ["community_stability"]).iloc[0]
    assert np.isfinite(expected["raw_effect"])
    assert actual[list(expected)].to_dict() == pytest.approx(
        expected, abs=ROUNDING, nan_ok=True
    )


def test_with_no_strata_the_interval_is_welchs(reddit):
    trials, _ = reddit.scored_trials("predictability")
    ends = welch(*(trials.value[trials.gs_quartile == side] for side in (4, 1)))
    actual = published(reddit, ["predictability"]).query("segment == 'all'").iloc[0]
    assert (actual.raw_low, actual.raw_high) == pytest.approx(tuple(ends), abs=1e-8)


@pytest.mark.parametrize("platform", CLAIMS)
def test_centre_of_mass_against_collaborative_filtering(oracle):
    precisions = oracle.precisions
    actual = published(oracle, ["matches_collaborative_filtering"])
    actual = actual.query("segment == 'all'").iloc[0]
    for way, share in {"raw": 1, "adjusted": 0.9}.items():
        gaps = precisions.centre_of_mass - share * precisions.collaborative_filtering
        n, effect, low, high = mean_of(gaps, "effect").values()
        names = ["users", f"{way}_effect", f"{way}_low", f"{way}_high"]
        assert list(actual[names]) == pytest.approx([n, effect, low, high], abs=1e-8)
    verdict = "supports" if low > 0 else "contradicts" if high < 0 else "cannot tell"
    assert (actual.verdict, actual.is_tested) == (verdict, True)


@pytest.mark.parametrize("platform", CLAIMS)
def test_the_note_names_the_methods_that_disagree(oracle):
    says = {
        "supports": "predicts specialists better",
        "contradicts": "predicts generalists better",
        "cannot tell": "shows no clear gap",
    }
    names = {
        "collaborative_filtering": "collaborative filtering",
        "blend": "the blend",
        "popularity": "popularity",
    }
    own, *others = (
        findings(oracle, method, 0).verdict[method, "all", "all"]
        for method in ["predictability", *names]
    )
    differing = "; ".join(
        f"{name} {says[verdict]}"
        for name, verdict in zip(names.values(), others, strict=True)
        if verdict != own
    )
    rows = oracle.mart("findings").query("segment == 'all'").set_index("claim")
    expected = differing and f"Other methods disagree: {differing}."
    assert rows.note.fillna("")["predictability"] == expected


def test_the_data_has_clear_and_unclear_verdicts(oracles):
    rows = pd.concat(
        [oracles(name).mart("findings") for name in CLAIMS], ignore_index=True
    )
    assert {"supports", "cannot tell", "higher for generalists"} <= set(rows.verdict)
    assert rows.reason.str.contains("fewer than 10 events").any()
    inconclusive = rows.is_tested & (rows.verdict == "cannot tell")
    assert inconclusive.any()
    assert inconclusive.equals(rows.reason == "The adjusted interval includes zero.")
    assert rows.note.notna().any()
