import numpy as np
import pytest
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import unit, without
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train
from gs_warehouse.prediction import links, split
from gs_warehouse.prediction.ranking import mean_average_precision, top_columns
from gs_warehouse.prediction.recommend import METHODS, recommend
from gs_warehouse.synthetic.matrix import planted_counts

USERS = np.arange(0, 3000, 3)


@pytest.fixture(scope="module")
def world():
    """The past, its vectors, what USERS joined afterwards, and the guesses."""
    counts = csr_array(planted_counts(3000, 200, 27_000)[0])
    later = np.random.default_rng(0).random(counts.nnz) < 0.2
    past = without(counts, later)
    vectors = train(past, TrainOptions(), 1)
    guesses = recommend(past, vectors, USERS, 0, 2)
    return past, vectors, without(counts, ~later)[USERS], guesses


def test_guesses_are_new_and_distinct(world):
    past, _, _, guesses = world
    assert tuple(guesses) == METHODS
    for columns in guesses.values():
        assert columns.shape == (len(USERS), 10)
        assert np.diff(np.sort(columns), prepend=-1).all()
        assert not np.take_along_axis(past[USERS].toarray(), columns, 1).any()


def test_the_methods_rank_as_expected(world):
    found = {m: mean_average_precision(g, world[2]) for m, g in world[3].items()}
    assert found["blend"] == max(found.values())
    assert found["collaborative_filtering"] > found["popularity"] > found["random"]


def test_simple_methods_equal_a_plain_sort(world):
    past, vectors, _, guesses = world
    dense = past.toarray()
    for row, user in enumerate(USERS[:100]):
        centre = dense[user] @ vectors
        cosines = vectors @ centre / max(np.linalg.norm(centre), 1e-9)
        for method, scores in (
            ("centre_of_mass", cosines),
            ("recommend", cosines + 0.2 * np.log((dense > 0).sum(axis=0))),
            ("popularity", (dense > 0).sum(axis=0)),
        ):
            order = np.argsort(-scores, kind="stable")
            wanted = order[dense[user, order] == 0][:10]
            np.testing.assert_allclose(
                scores[guesses[method][row]], scores[wanted], 1e-4
            )


def test_guesses_do_not_depend_on_the_threads(world):
    past, vectors, _, guesses = world
    np.testing.assert_equal(recommend(past, vectors, USERS, 0, 1), guesses)


def test_the_blend_works_on_a_sample_and_past_its_head(world, monkeypatch):
    monkeypatch.setattr(links, "HEAD", 100)
    monkeypatch.setattr(split, "SAMPLE_PAIRS", 8000)
    past, vectors, joined, whole = world
    guesses = recommend(past, vectors, USERS, 0, 2)["blend"]
    assert len(np.unique(guesses)) > 150
    assert mean_average_precision(guesses, joined) > 0.8 * mean_average_precision(
        whole["blend"], joined
    )


@pytest.mark.parametrize(
    "dense", [[[1, 1, 1], [0, 2, 0], [0, 0, 0]], np.eye(3), np.ones((40, 3))]
)
def test_lists_that_run_out_are_padded(dense):
    dense = np.array(dense, np.float32)
    guesses = recommend(csr_array(dense), unit(np.eye(3)), np.arange(3), 0, 2, k=4)
    for columns in guesses.values():
        for row, member in zip(columns.tolist(), dense[:3], strict=True):
            free = np.flatnonzero(member == 0).tolist()
            assert sorted(row[: len(free)]) == free
            assert set(row[len(free) :]) == {-1}


def test_no_users_get_no_guesses(world):
    guesses = recommend(world[0], world[1], np.array([], int), 0, 1)
    assert {columns.shape for columns in guesses.values()} == {(0, 10)}


def test_equal_scores_go_to_the_earlier_column():
    scores = np.array([[1, 3, -np.inf, 3, 1]], np.float32)
    assert top_columns(scores, 5).tolist() == [[1, 3, 0, 4, -1]]


def test_average_precision_of_a_worked_example():
    joined = csr_array(np.array([[1, 0, 1, 1], [0, 0, 0, 0], [0, 0, 0, 1]]))
    guesses = np.array([[0, 1, 2], [0, 1, 2], [1, -1, -1]])
    assert mean_average_precision(guesses, joined) == pytest.approx((1 + 2 / 3) / 3 / 2)


def test_the_closed_form_equals_one_ridge_regression_per_community():
    members = (np.random.default_rng(0).random((300, 6)) < 0.3).astype(np.float32)
    gram = members.T @ members
    weights = links.regress_on_each_other(np.pad(gram, (0, 1)))
    penalised = gram + np.diag(0.5 * gram.diagonal() + 50)
    for target in range(6):
        rest = np.delete(np.arange(6), target)
        wanted = np.linalg.solve(penalised[np.ix_(rest, rest)], gram[rest, target])
        np.testing.assert_allclose(weights[rest, target], wanted, atol=1e-5)
    assert not weights[-1].any() and not weights[:, -1].any()
