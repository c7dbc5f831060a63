import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import spearmanr

from gs_warehouse.embedding import block
from gs_warehouse.embedding.arrays import without
from gs_warehouse.embedding.fit import fit, judge
from gs_warehouse.embedding.heldout import hold_out, known_pairs
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.embedding.train import train


def is_usable(health):
    return health.problem is None


def likeness(counts, one, other):
    """Spearman's correlation between two embeddings' user and community scores."""
    scored = counts[(np.diff(counts.indptr) >= 3) & (counts.sum(axis=1) >= 10)]
    users = [
        np.linalg.norm(scored @ v, axis=1) / scored.sum(axis=1) for v in (one, other)
    ]
    large = scored[:, (scored > 0).sum(axis=0) >= 20]
    communities = [scores @ large / large.sum(axis=0) for scores in users]
    return min(spearmanr(*users).statistic, spearmanr(*communities).statistic)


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
    vectors, health, _ = fit(counts, TrainOptions(), 2)
    assert is_usable(health)
    np.testing.assert_array_equal(vectors, train(counts, TrainOptions(), 1))
    cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
    assert health.mean_cosine == pytest.approx(cosines.mean(), abs=1e-5)
    members = (counts > 0).sum(axis=0)
    twos = np.outer(members, members)[np.triu_indices(len(vectors), 1)]
    assert health.used_cosine == pytest.approx(
        np.average(cosines, weights=twos), abs=1e-5
    )
    supplied = judge(counts, 3 * vectors, 0)
    assert is_usable(supplied) and supplied.is_tested and supplied.settling is None


def test_default_scores_are_those_of_long_training(counts):
    settled = train(counts, TrainOptions(epochs=120), 1)
    fitted = fit(counts, TrainOptions(), 1)
    assert likeness(counts, fitted.vectors, settled) > 0.97
    assert fitted.schedule.epochs < 60


@pytest.mark.parametrize(
    "changes", [{"epochs": 1}, {"epochs": 3}, {"alpha": 0.01, "epochs": 40}]
)
def test_training_cut_short_is_not_usable(counts, changes):
    vectors, health, _ = fit(counts, TrainOptions(**changes), 1)
    assert likeness(counts, vectors, train(counts, TrainOptions(), 1)) < 0.9
    assert health.heldout_auc > 0.8
    assert f"Raise `epochs` from {changes['epochs']}" in health.problem


def test_unset_epochs_double_until_the_scores_settle(counts, monkeypatch):
    monkeypatch.setattr(block, "default_schedule", lambda *_: Schedule(3, 0.4, 1))
    _, health, schedule = fit(counts, TrainOptions(), 1)
    assert is_usable(health)
    assert schedule.epochs in (6, 12, 24)


@pytest.mark.parametrize("negative", [5, 35])
def test_more_negatives_give_the_same_scores(counts, negative):
    vectors, health, _ = fit(counts, TrainOptions(negative=negative), 1)
    assert is_usable(health)
    assert likeness(counts, vectors, train(counts, TrainOptions(), 1)) > 0.95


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
    assert "all point one way" in health.problem


def test_collapse_among_the_most_used_communities_is_not_usable(counts):
    vectors = train(counts, TrainOptions(), 1)
    largest = np.argsort((counts > 0).sum(axis=0))[-110:]
    vectors[largest] += 0.5
    health = judge(counts, vectors, 0)
    assert health.mean_cosine < 0.5
    assert "most used communities" in health.problem


@pytest.mark.parametrize(
    ("users", "communities"), [(50, 200), (2000, 8), (3, 5), (1, 1), (0, 0)]
)
def test_supplied_vectors_are_usable_and_untested_on_little_data(
    counts, users, communities
):
    vectors = train(counts, TrainOptions(), 1)[:communities]
    health = judge(counts[:users, :communities], vectors, 0)
    assert is_usable(health) and not health.is_tested
    assert communities < 2 or not is_usable(
        judge(counts[:users, :communities], vectors + 1, 0)
    )


@pytest.mark.parametrize("dense", [np.eye(30), np.ones((30, 30)), np.zeros((0, 0))])
def test_data_with_nothing_to_test_gives_finite_measurements(dense):
    health = fit(csr_array(dense.astype(np.float32)), TrainOptions(), 1).health
    assert np.isfinite([value for value in health[:-1] if value is not None]).all()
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
