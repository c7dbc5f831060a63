import numpy as np
import pytest
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from gs_warehouse.embedding import block, kernels, spectral
from gs_warehouse.embedding.analogies import family_accuracy
from gs_warehouse.embedding.arrays import linking_users, unit, workers
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train
from gs_warehouse.support import interrupt
from gs_warehouse.synthetic.matrix import planted_counts


def top5(vectors, pairs):
    return family_accuracy(vectors, pairs, 1)["mean"].top5


@pytest.mark.parametrize("trainer", ["block", "gensim"])
def test_planted_analogies_are_recovered(planted, trainer):
    counts, pairs = planted
    vectors = train(counts, TrainOptions(trainer=trainer), 1)
    assert vectors.dtype == np.float32
    assert vectors.shape == (200, 100)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert top5(vectors, pairs) > 0.85


def test_shards_and_a_sampled_start_still_recover_them(planted, monkeypatch):
    monkeypatch.setattr(block, "SHARD_USERS", 700)
    monkeypatch.setattr(spectral, "CO_MEMBERSHIPS", 20_000)
    assert top5(train(planted[0], TrainOptions(), 2), planted[1]) > 0.8


def test_shards_do_not_undo_each_other(monkeypatch):
    counts, pairs = planted_counts(30_000, 2000, 250_000)

    def top1():
        vectors = train(csr_array(counts), TrainOptions(), 2)
        return family_accuracy(vectors, pairs, 1)["mean"].top1

    whole = top1()
    monkeypatch.setattr(block, "SHARD_USERS", 4000)
    assert top1() > whole - 0.1 > 0.6


def test_the_start_keeps_groups_that_earn_no_eigenvector(rng):
    """Themes take all the eigenvectors, and each holds ten topics."""
    theme, topic = np.arange(1600) // 100, np.arange(1600) // 10
    users = np.vstack([np.eye(16)[theme].T, np.eye(160)[topic].T])
    with workers(1) as team:
        start = spectral.starting_vectors(
            csr_array(users.astype(np.float32)), np.arange(176), 16, rng, team
        )
    cosines = unit(start) @ unit(start).T
    same_theme, same_topic = np.equal.outer(theme, theme), np.equal.outer(topic, topic)
    across_topics = cosines[same_theme & ~same_topic].mean()
    assert cosines[same_topic].mean() - 0.1 > across_topics > 0.5
    assert abs(cosines[~same_theme].mean()) < 0.1


def test_vectors_depend_on_the_seed_and_not_on_the_threads(counts):
    many = vstack([counts] * 8, format="csr")  # Several blocks in each round.
    before = many.copy()
    options = TrainOptions(epochs=2)
    first = train(many, options, 1)
    for threads in (2, 5):
        assert train(many, options, threads).tobytes() == first.tobytes()
    assert not np.allclose(train(many, TrainOptions(epochs=2, seed=1), 1), first)
    assert (many != before).nnz == 0


@pytest.mark.parametrize("trainer", ["block", "gensim"])
@pytest.mark.parametrize(
    "dense", [np.eye(3), [[1, 2, 0]], [[4]], np.ones((5, 4)), np.zeros((0, 3))]
)
def test_degenerate_data_still_gives_unit_vectors(dense, trainer):
    counts = csr_array(np.array(dense, np.float32))
    vectors = train(counts, TrainOptions(trainer=trainer), 2)
    lengths = np.linalg.norm(vectors, axis=1)
    np.testing.assert_allclose(lengths, np.ones(counts.shape[1]), atol=1e-5)


@pytest.mark.parametrize("trainer", ["block", "gensim"])
def test_an_interrupt_stops_training(counts, trainer):
    interrupt.requested.set()
    try:
        with pytest.raises(KeyboardInterrupt):
            train(counts, TrainOptions(trainer=trainer, epochs=1000), 2)
    finally:
        interrupt.requested.clear()


def test_positive_pmi_equals_the_dense_formula(counts):
    members = counts[linking_users(counts)]
    inside = members.toarray() > 0
    shared = inside.T @ (inside / inside.sum(axis=1, keepdims=True))
    np.fill_diagonal(shared, 0)
    expected = np.outer(shared.sum(0), shared.sum(0)) / shared.sum()
    with workers(1) as team:
        [(starts, columns, values)] = spectral.positive_pmi(members, team)
    found = csr_array((values, columns.astype(int), starts), shared.shape).toarray()
    wanted = np.log(np.maximum(shared / np.maximum(expected, 1e-12), 1))
    np.testing.assert_allclose(found, wanted, atol=1e-4)


def test_a_round_follows_the_gradient_of_the_objective(counts, rng):
    """With many negatives drawn, a step points along the exact dense gradient."""
    counts = counts[:128]
    shard, chances = block.weigh(counts, sample=0, negative=3)
    x = rng.normal(0, 0.4, (128, 8)).astype(np.float32)
    v = rng.normal(0, 0.4, (200, 8)).astype(np.float32)
    actions = counts.toarray()
    breadths = np.sqrt((actions > 0).sum(axis=1, keepdims=True))
    weights = np.sqrt(actions) / breadths
    shares = weights.sum(axis=1) ** 0.75
    noise = 3 * np.outer(shares / shares.sum(), weights.sum(axis=0))
    logits = x @ v.T - np.log(3)
    slopes = weights * expit(-logits) - noise * expit(logits)

    repeats = 400
    drawn = block.draw_negatives(chances, 1, rng)
    work = kernels.scratch(shard, 1, 128, drawn.shape[1], v)
    user_steps, community_steps = np.zeros_like(x), np.zeros_like(v)
    for _ in range(repeats):
        # Adagrad's sums are so large that the step is the gradient itself.
        users = kernels.Side(x.copy(), np.full(128, 1e12, np.float32))
        communities = kernels.Side(v.copy(), np.full(200, 1e12, np.float32))
        drawn = block.draw_negatives(chances, 1, rng)
        shared = np.arange(128), drawn, shard, work, communities, 1e6
        kernels.move_users(0, 1, users, 1 / breadths[:, 0], *shared)
        kernels.move_communities(0, 1, *shared)
        user_steps += (users.vectors - x) * breadths / repeats
        community_steps += (communities.vectors - v) / repeats
    for found, exact in ((user_steps, slopes @ v), (community_steps, slopes.T @ x)):
        assert np.linalg.norm(found - exact) < 0.03 * np.linalg.norm(exact)
