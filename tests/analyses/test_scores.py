"""Vocabulary, scores, ranks and analogies against the independent calculation."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from analyses import platforms
from analyses.compare import FLOAT32, assert_same
from analyses.oracle.statistics import table

SCORED = ["reddit", "monthly", "undated", "ratings"]


def eligible(oracle, scope):
    """Communities with five users who are active elsewhere, and their sizes."""
    pairs = oracle.pairs_of(scope)
    sizes = (
        pairs.assign(is_linked=pairs.user.duplicated(keep=False))
        .groupby("community")
        .agg(
            users=("user", "size"),
            actions=("actions", "sum"),
            linked=("is_linked", "sum"),
        )
    )
    return sizes[sizes.linked >= 5]


@pytest.mark.parametrize("scope", ["whole", "prior"])
@pytest.mark.parametrize("platform", ["reddit", "monthly", "undated"])
def test_vocabulary_is_the_largest_communities(oracle, scope):
    vectors, sizes = oracle.given.vectors[scope, 0], eligible(oracle, scope)
    size = sizes.actions if oracle.name == "reddit" else sizes.users
    largest = size.nlargest(oracle.settings["vocabulary_size"])
    assert sorted(size[list(vectors)]) == sorted(largest)
    lengths = np.linalg.norm(list(vectors.values()), axis=1)
    assert lengths == pytest.approx(1, abs=FLOAT32)


@pytest.mark.parametrize("platform", SCORED)
def test_user_and_community_scores(oracle):
    users = oracle.users["whole", 0]
    assert_same(oracle.mart("user_scores"), users.reset_index(), ["user"])
    communities = oracle.communities(oracle.pairs, users)
    communities["total_users"] = communities.community.map(
        oracle.pairs.community.value_counts()
    )
    assert_same(oracle.mart("community_scores"), communities, ["community"])


def test_communities_outside_the_vocabulary_are_scored(reddit):
    assert set(reddit.mart("community_scores").community) > set(reddit.vectors)
    assert set(reddit.mart("community_vectors").community) == set(reddit.vectors)


def test_equal_users_have_equal_ranks(reddit):
    twins = reddit.mart("user_scores").set_index("user").loc[platforms.TWINS]
    assert len(twins.drop_duplicates()) == 1


@pytest.mark.parametrize("platform", ["reddit", "monthly"])
def test_monthly_scores(oracle):
    users = oracle.monthly_users.reset_index()
    assert_same(oracle.mart("monthly_user_scores"), users, ["user", "month"])
    assert_same(
        oracle.mart("monthly_community_scores"),
        oracle.monthly_communities(),
        ["community", "month"],
    )


@pytest.mark.parametrize("platform", [*SCORED, "tiny", "shuffled"])
def test_user_filters(oracle):
    vocabulary = oracle.vectors or eligible(oracle, "whole").index
    inside = oracle.pairs[oracle.pairs.community.isin(vocabulary)].groupby("user")
    broad = inside.actions.sum()[inside.size() >= 3]
    busy = broad[broad >= oracle.settings["min_actions"]]
    left = [
        len(set(oracle.records.user) - {"[deleted]"}),
        oracle.actions.user.nunique(),
        inside.ngroups,
        len(broad),
        len(busy),
        len(busy) if oracle.vectors else 0,
    ]
    filters = oracle.mart("user_filters").sort_values("step")
    assert list(filters.users_left) == left[1:]
    assert list(filters.users_removed) == list(-np.diff(left))
    assert oracle.name != "reddit" or all(filters.users_removed[:4])


def test_analogy_accuracy(reddit):
    vectors = {name.lower(): vector for name, vector in reddit.vectors.items()}

    def rank(a, b, c, d):
        target = vectors[b] - vectors[a] + vectors[c]
        others = [name for name in vectors if name not in (a, b, c)]
        return sorted(others, key=lambda name: -vectors[name] @ target).index(d) + 1

    def accuracy(pairs):
        pairs = zip(pairs.a.str.lower(), pairs.b.str.lower(), strict=True)
        asked = [ab + cd for ab, cd in permutations(pairs, 2) if len({*ab, *cd}) == 4]
        ranks = pd.Series([rank(*four) for four in asked if set(four) <= set(vectors)])
        return {
            "analogies": len(asked),
            "answered": len(ranks),
            "coverage": len(ranks) / len(asked),
            "top_1": (ranks == 1).mean(),
            "top_5": (ranks <= 5).mean(),
        }

    expected = table(platforms.analogy_pairs(), ["family"], accuracy)
    assert expected.coverage.between(0, 1, inclusive="neither").any()
    actual = reddit.mart("analogy_accuracy")
    is_own = actual.family.str.startswith("own_")
    assert_same(actual[is_own], expected, ["family"])
    assert (actual.answered[~is_own] == 0).all()


def test_seed_stability(reddit):
    users = [reddit.users["whole", replicate] for replicate in (0, 1)]
    communities = [reddit.communities(reddit.pairs, own).dropna() for own in users]
    expected = pd.DataFrame(
        {
            "subject": subject,
            "replicate": 1,
            "n": len(first),
            "correlation": first.gs_score.corr(second.gs_score),
            "mean_score_change": (first.gs_score - second.gs_score).abs().mean(),
            "quartile_change_share": (first.gs_quartile != second.gs_quartile).mean(),
        }
        for subject, (first, second) in {
            "users": users,
            "communities": communities,
        }.items()
    )
    assert (expected.mean_score_change > 0).all()
    assert_same(reddit.mart("seed_stability"), expected, ["subject"])
