"""What data cannot support is empty, and `analysis_status` says why."""

import pytest

MARTS = {
    "scores": ["user_scores", "community_scores", "community_vectors"],
    "monthly_scores": ["monthly_user_scores", "monthly_community_scores"],
    "distribution": ["score_distribution"],
    "community_retention": ["community_retention", "community_retention_curve"],
    "platform_retention": ["platform_retention"],
    "exceptional_comments": ["exceptional_comments"],
    "parent_universe": ["parent_universe"],
    "prediction": ["prediction"],
    "community_stability": ["community_stability", "community_correlations"],
    "core_members": ["core_members"],
}
PREDICTIVE = ["community_retention", "platform_retention", "prediction"]
NO_REPLIES = dict.fromkeys(["exceptional_comments", "parent_universe"], "no replies")
NO_TIMES = dict.fromkeys(
    ["monthly_scores", "community_stability", *PREDICTIVE[:2]], "no times"
)
LACKS = {
    "reddit": {},
    "monthly": NO_REPLIES,
    "undated": NO_REPLIES | NO_TIMES,
    "ratings": NO_REPLIES
    | {"community_retention": "does not apply", "core_members": "one action"}
    | {"community_stability": "enough scored users"},
    "brief": NO_REPLIES,
    "midmonth": NO_REPLIES,
    "tiny": dict.fromkeys(MARTS, "Too little data"),
    "shuffled": dict.fromkeys(MARTS, "no better than") | NO_REPLIES | NO_TIMES,
}


@pytest.mark.parametrize("platform", LACKS)
def test_statuses_are_true(edges, oracle):
    statuses = oracle.mart("analysis_status").set_index("analysis")
    lacks = LACKS[oracle.name]
    printed = (edges / "printed.txt").read_text()
    printed = printed.split(f"\n{oracle.name}\n")[-1].split("\n\n")[0]
    assert set(MARTS) - set(statuses.index[statuses.is_computed]) == set(lacks)
    for analysis, marts in MARTS.items():
        for name in marts:
            assert oracle.mart(name).empty == (analysis in lacks), name
    for analysis, cause in lacks.items():
        assert cause in statuses.reason[analysis]
        assert statuses.reason[analysis] in " ".join(printed.split())
    assert not oracle.mart("pairs").empty


@pytest.mark.parametrize("platform", ["tiny", "shuffled"])
def test_no_finding_without_a_usable_embedding(oracle):
    findings = oracle.mart("findings")
    assert list(findings.verdict) == ["cannot tell"] * 7
    assert not findings.is_tested.any()
    assert findings.reason.notna().all()
    assert findings.raw_effect.isna().all()
    assert oracle.mart("user_outcomes").empty
