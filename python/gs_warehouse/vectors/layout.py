"""The map of communities: k-means clusters and t-SNE coordinates."""

import numpy as np
from openTSNE import TSNE, affinity, nearest_neighbors
from sklearn.cluster import KMeans

from gs_warehouse.embedding.arrays import workers
from gs_warehouse.support import interrupt

MOST_CLUSTERS = 30
RESTARTS = 4
FEWEST_FOR_TSNE = 5
FEWEST_FOR_FFT = 3_000


def clusters(vectors: np.ndarray, seed: int, threads: int) -> np.ndarray:
    """A cluster for each vector, numbered from 0 by falling size.

    There are about as many as the root of the number of vectors, and at most 30.
    """
    wanted = min(round(len(vectors) ** 0.5), MOST_CLUSTERS)
    if wanted < 2 or (distinct := len(np.unique(vectors.round(5), axis=0))) < 2:
        return np.zeros(len(vectors), np.int32)
    fits = []
    # One thread: with more, scikit-learn sums in no fixed order.
    with workers(threads):
        for state in np.random.SeedSequence(seed).generate_state(RESTARTS):
            interrupt.check()
            model = KMeans(min(wanted, distinct), max_iter=30, random_state=state)
            fits.append(model.fit(vectors))
    labels = min(fits, key=lambda fit: fit.inertia_).labels_
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels].astype(np.int32)


def coordinates(
    vectors: np.ndarray,
    indices: np.ndarray,
    cosines: np.ndarray,
    seed: int,
    threads: int,
) -> np.ndarray:
    """Points within the square from -1 to 1, from the result of `nearest`.

    Only nearness has meaning. Ten neighbours are enough, and twenty look better.
    """
    size = len(vectors)
    if size < 2:
        return np.zeros((size, 2), np.float32)
    with workers(threads):
        points = _principal_plane(vectors, seed)
        if size >= FEWEST_FOR_TSNE:
            points = _tsne(points, indices, cosines, threads)
    points = points - (points.min(axis=0) + points.max(axis=0)) / 2
    return (points / np.abs(points).max()).astype(np.float32)


def _principal_plane(vectors: np.ndarray, seed: int) -> np.ndarray:
    """The first two principal components, jittered so that no two points meet."""
    centred = vectors - vectors.mean(axis=0, dtype=np.float64)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]
    jitter = np.random.default_rng(seed).normal(0, 1e-3, (len(vectors), 2))
    return centred @ axes + jitter


def _tsne(
    start: np.ndarray, indices: np.ndarray, cosines: np.ndarray, threads: int
) -> np.ndarray:
    distances = np.sqrt(2 - 2 * cosines.astype(np.float64).clip(-1, 1))
    affinities = affinity.PerplexityBasedNN(
        perplexity=max(1, indices.shape[1] / 2),
        knn_index=nearest_neighbors.PrecomputedNeighbors(indices, distances),
    )
    model = TSNE(
        early_exaggeration_iter=100,
        n_iter=250,
        theta=0.8,
        negative_gradient_method="fft" if len(start) >= FEWEST_FOR_FFT else "bh",
        ints_in_interval=2,
        n_jobs=threads if len(start) >= FEWEST_FOR_FFT else 1,
        callbacks=lambda *_: interrupt.check(),
        callbacks_every_iters=10,
    )
    points = model.fit(affinities=affinities, initialization=start / start.std() * 1e-4)
    return np.asarray(points)
