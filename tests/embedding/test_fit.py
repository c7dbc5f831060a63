import numpy as np
import pytest
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import without
from gs_warehouse.embedding.fit import fit, judge
from gs_warehouse.embedding.heldout import hold_out, known_pairs
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train


def is_usable(health):
    return (
        health.mean_cosine < 0.7
        and health.heldout_pairs >= 30
        and health.heldout_auc - health.chance_auc >= max(0.05, 4 * health.auc_error)
    )


def shuffled_column(counts, rng):
    pairs = counts.tocoo()
    return csr_array((pairs.data, (pairs.row, rng.permutation(pairs.col))), pairs.shape)


def shuffled_keeping_degrees(counts, rng):
    dense = counts.toarray()
    rows, columns = (side.tolist() for side in dense.nonzero())
    for i, j in rng.integers(len(rows), size=(5 * len(rows), 2)).tolist():
        (u, c), (v, d) = (rows[i], columns[i]), (rows[j], columns[j])
        if not dense[u, d] and not dense[v, c]:
            dense[u, d], dense[v, c] = dense[u, c], dense[v, d]
            dense[u, c] = dense[v, d] = 0
            columns[i], columns[j] = d, c
    return csr_array(dense)


def test_small_data_is_usable_and_trained_whole(counts):
    vectors, health = fit(counts, TrainOptions(), 2)
    assert is_usable(health)
    np.testing.assert_array_equal(vectors, train(counts, TrainOptions(), 1))
    cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
    assert health.mean_cosine == pytest.approx(cosines.mean(), abs=1e-5)
    assert is_usable(judge(counts, 3 * vectors, 0))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shuffled", [shuffled_column, shuffled_keeping_degrees])
def test_shuffled_pairs_are_not_usable(counts, shuffled, seed):
    noise = shuffled(counts, np.random.default_rng(seed))
    health = fit(noise, TrainOptions(seed=seed), 1).health
    assert health.heldout_auc == pytest.approx(0.5, abs=0.05)
    assert not is_usable(health)


def test_random_vectors_are_not_usable(counts, rng):
    for seed in range(3):
        assert not is_usable(judge(counts, rng.normal(size=(200, 50)), seed))


def test_vectors_that_know_only_popularity_are_not_usable(counts, rng):
    noise = shuffled_column(counts, rng)
    angles = np.argsort(np.argsort((noise > 0).sum(axis=0))) * np.pi / 200
    health = judge(noise, np.column_stack([np.cos(angles), np.sin(angles)]), 0)
    assert health.heldout_auc == pytest.approx(0.5, abs=0.05)


def test_vectors_that_point_one_way_are_not_usable(counts):
    health = judge(counts, train(counts, TrainOptions(), 1) + 0.5, 0)
    assert health.heldout_auc > 0.7
    assert not is_usable(health)


@pytest.mark.parametrize("dense", [np.eye(30), np.ones((30, 30)), np.zeros((0, 0))])
def test_data_with_nothing_to_test_gives_finite_measurements(dense):
    health = fit(csr_array(dense.astype(np.float32)), TrainOptions(), 1).health
    assert np.isfinite(health).all()
    assert not is_usable(health)


def test_held_out_pairs_leave_every_user_and_community_some(counts, rng):
    held = hold_out(counts, 500, rng)
    rest = without(counts, held.positions)
    assert len(set(held.users)) == counts.nnz - rest.nnz == 500
    assert counts[held.users, held.communities].all()
    assert not rest[held.users, held.communities].any()
    assert (known_pairs(counts, held) != rest[held.users]).nnz == 0
    assert np.diff(rest.indptr).all()
    assert ((rest > 0).sum(axis=0) >= 0.8 * (counts > 0).sum(axis=0)).all()
