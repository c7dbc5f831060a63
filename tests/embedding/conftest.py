import numpy as np
import pytest
from scipy.sparse import csr_array

from gs_warehouse.synthetic.matrix import planted_counts


@pytest.fixture(scope="session")
def planted():
    counts, pairs = planted_counts(2000, 200, 14_000)
    return csr_array(counts), pairs


@pytest.fixture
def counts(planted):
    return planted[0].copy()


@pytest.fixture
def rng():
    return np.random.default_rng(0)
