import numpy as np
import pandas as pd
import pytest

from support import frame, rows


@pytest.fixture(scope="module")
def vectors(built):
    table = frame(built, "from community_vectors order by community")
    return pd.DataFrame(np.stack(table.vector), table.community, dtype=float)


def neighbours(vectors):
    cosines = vectors @ vectors.T
    return {name: cosines[name].drop(name).nlargest(10) for name in cosines}


def test_neighbours_match_brute_force(built, vectors):
    found = frame(built, "from community_neighbours order by community, place")
    expected = pd.concat(neighbours(vectors))
    np.testing.assert_allclose(found.cosine, expected, atol=2e-6)
    a, b = (vectors.loc[found[end]].to_numpy() for end in ("community", "neighbour"))
    np.testing.assert_allclose((a * b).sum(axis=1), expected, atol=2e-6)


def test_the_map_keeps_neighbours_near_and_names_its_clusters(built, vectors):
    table = frame(
        built,
        "from community_map join communities using (platform, community, label) "
        "order by users desc, community",
    ).set_index("community")
    assert sorted(table.index) == sorted(vectors.index)
    points = table.x + 1j * table.y
    gaps = [abs(points[a] - points[b.index[0]]) for a, b in neighbours(vectors).items()]
    assert np.median(gaps) < 0.2 * np.median(abs(points - points.mean()))
    assert table.cluster.value_counts().sort_index().is_monotonic_decreasing
    for _, cluster in table.groupby("cluster"):
        assert set(cluster.cluster_name) == {", ".join(cluster.label[:3])}


def test_a_dimension_follows_its_definition(built, vectors):
    def step(pair):
        return (vectors.loc[pair[1]] - vectors.loc[pair[0]]).to_numpy()

    def alignment(pair):
        lengths = np.linalg.norm(step(pair)) * np.linalg.norm(step(pairs[0]))
        return step(pair) @ step(pairs[0]) / lengths

    pairs = [("Pottery_Rookies", "Pottery_Veterans")]
    candidates = [(a, b) for a, near in neighbours(vectors).items() for b in near.index]
    for pair in sorted(
        candidates, key=lambda pair: step(pair) @ step(pairs[0]), reverse=True
    ):
        if len(pairs) < 10 and not set(pair) & set(np.ravel(pairs)):
            pairs.append(pair)
    along = vectors @ sum(map(step, pairs))

    where = "where dimension = 'experience' order by"
    found = frame(built, f"from social_dimension_pairs {where} place")
    assert list(zip(found.a, found.b, strict=True)) == pairs
    np.testing.assert_allclose(found.alignment, [*map(alignment, pairs)], atol=1e-5)
    scores = frame(built, f"from social_dimensions {where} community").score
    expected = (along - along.mean()) / along.std(ddof=0)
    np.testing.assert_allclose(scores, expected, atol=1e-5)


def test_every_seed_is_used_or_explained(rebuilt):
    where = "from social_dimension_pairs where place = 1"
    assert dict(rows(rebuilt, f"select dimension, reason {where}")) == {
        "experience": None,
        "Age": None,
        "gender": "The data has no community named AskMen.",
        "partisan": "The data has no community named democrats.",
        "affluence": "The data has no community named vagabond.",
        "case": "The data has no community named pottery_rookies.",
        "still": "Both ends have the same vector, so they give no direction.",
    }
    assert rows(
        rebuilt, "select distinct dimension from social_dimensions order by 1"
    ) == [
        ("Age",),
        ("experience",),
    ]


@pytest.mark.parametrize(
    "table", ["user_scores", "community_scores", "community_vectors", "community_map"]
)
def test_building_on_an_export_gives_the_same_results(built, rebuilt, table):
    query = f"from {table} where platform = 'reddit' order by all"
    pd.testing.assert_frame_equal(
        frame(rebuilt, query), frame(built, query), rtol=0, atol=1e-9
    )


def test_the_projector_format_gives_the_same_scores(built, rebuilt):
    query = "select user_name, gs_score, gs_percentile from user_scores"
    assert rows(rebuilt, f"{query} where platform = 'films' order by 1") == rows(
        built, f"{query} order by 1"
    )


def test_supplied_vectors_may_leak_unless_they_end_before_the_cutoff(built, rebuilt):
    assert not frame(built, "from analysis_status").may_leak.any()
    status = frame(rebuilt, "from analysis_status").set_index(["platform", "analysis"])
    for analysis in ("platform_retention", "prediction"):
        assert status.may_leak["reddit", analysis]
        assert "may leak the future" in status.reason["reddit", analysis]
        assert status.is_computed["films", analysis]
    assert not status.may_leak["reddit", "scores"]
    assert not status.may_leak["films"].any()
