import duckdb
import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import random_array

from gs_warehouse.steps import frames
from gs_warehouse.steps.counts import BYTES_PER_PAIR, read_counts

VOCABULARY = 100 - np.arange(35)  # of 40 communities


@pytest.fixture
def data(monkeypatch):
    monkeypatch.setattr(frames, "STREAM_ROWS", 777)
    rng = np.random.default_rng(0)
    matrix = random_array((2000, 40), density=0.4, rng=rng)
    matrix.data = np.ceil(matrix.data * 9)
    ids = np.sort(rng.integers(2**63, size=2000))
    table = pa.table(
        {
            "platform": ["it's"] * matrix.nnz,
            "user_id": ids[matrix.row],
            "community_id": 100 - matrix.col.astype(int),
            "actions": matrix.data.astype(int),
        }
    )
    sizes = {"platform": "it's", "pairs": matrix.nnz, "users": 0}
    return duckdb.from_arrow(table), sizes, ids, matrix.toarray()[:, :35]


def test_users_who_straddle_batches_keep_one_row(data):
    pairs, sizes, ids, dense = data
    counts = read_counts(pairs, sizes, VOCABULARY, 2**40, seed=0)
    assert counts.user_share == 1 and (counts.user_ids == ids).all()
    assert (counts.matrix.toarray() == dense).all()


def test_short_memory_keeps_a_seeded_share_of_whole_users(data):
    pairs, sizes, ids, dense = data
    memory = sizes["pairs"] * BYTES_PER_PAIR // 4
    one, again, other = (
        read_counts(pairs, sizes, VOCABULARY, memory, s, ids[:9]) for s in (1, 1, 2)
    )
    assert one.user_share == 0.25 and 430 < len(one.user_ids) < 580
    assert (
        set(ids[:9]) <= set(one.user_ids) == set(again.user_ids) != set(other.user_ids)
    )
    assert (one.matrix.toarray() == dense[np.searchsorted(ids, one.user_ids)]).all()
