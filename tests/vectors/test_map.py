import numpy as np
import pytest
from scipy.spatial import KDTree

from gs_warehouse.vectors import layout
from gs_warehouse.vectors.neighbours import nearest


def blobs(count, each):
    rng = np.random.default_rng(0)
    blob = np.repeat(np.arange(count), each)
    vectors = rng.normal(size=(count, 20))[blob] + rng.normal(0, 0.2, (len(blob), 20))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype("f"), blob


def brute_force(vectors, k):
    cosines = vectors.astype(float) @ vectors.T
    np.fill_diagonal(cosines, -np.inf)
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :k]
    return order, np.take_along_axis(cosines, order, 1), cosines


@pytest.mark.parametrize("k", [1, 10, 200])
def test_nearest_matches_brute_force(k):
    vectors, _ = blobs(13, 90)
    _, best, everything = brute_force(vectors, k)
    indices, cosines = nearest(vectors, k, 2)
    np.testing.assert_allclose(cosines, best, atol=1e-6)
    np.testing.assert_allclose(
        np.take_along_axis(everything, indices, 1), best, atol=1e-6
    )
    assert np.array_equal(indices, nearest(vectors, k, 1)[0])


def test_ties_go_to_the_lower_row():
    vectors = np.eye(200, dtype=np.float32)[np.arange(600) % 200]
    assert np.array_equal(nearest(vectors, 5, 2)[0], brute_force(vectors, 5)[0])


@pytest.mark.parametrize("fewest_for_fft", [0, 1000])
def test_map_keeps_groups_together_and_repeats(monkeypatch, fewest_for_fft):
    monkeypatch.setattr(layout, "FEWEST_FOR_FFT", fewest_for_fft)
    vectors, blob = blobs(10, 10)
    neighbours = nearest(vectors, 15, 1)
    points = layout.coordinates(vectors, *neighbours, 0, 1)
    assert np.abs(points).max() == 1
    assert (blob[KDTree(points).query(points, 4)[1]] == blob[:, None]).all()
    if fewest_for_fft:
        assert np.array_equal(points, layout.coordinates(vectors, *neighbours, 0, 2))


def test_clusters_are_the_groups_by_falling_size():
    vectors, blob = blobs(10, 15)
    kept = np.arange(150) % 15 < 15 - blob
    labels = layout.clusters(vectors[kept], 0, 2)
    assert np.array_equal(labels, blob[kept])


@pytest.mark.parametrize("size", [0, 1, 2, 5, 20])
@pytest.mark.parametrize("all_equal", [False, True])
def test_tiny_and_degenerate_vocabularies(size, all_equal):
    vectors = (blobs(1, 1)[0].repeat(20, 0) if all_equal else blobs(20, 1)[0])[:size]
    indices, cosines = nearest(vectors, 10, 1)
    assert indices.shape == (size, min(10, max(size - 1, 0)))
    points = layout.coordinates(vectors, indices, cosines, 0, 1)
    assert points.shape == (size, 2)
    assert np.isfinite(points).all()
    assert layout.clusters(vectors, 0, 1).shape == (size,)
