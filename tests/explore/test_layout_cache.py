from types import SimpleNamespace

import duckdb
import numpy as np
import pyarrow as pa

from gs_warehouse.steps import explore
from gs_warehouse.vectors import layout


def test_the_map_ignores_row_order_and_is_laid_out_once(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(30, 8)).astype("f")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    layouts, coordinates = [], layout.coordinates
    monkeypatch.setattr(
        layout, "coordinates", lambda *given: layouts.append(1) or coordinates(*given)
    )

    def lay_out(vectors, workspace):
        build = SimpleNamespace(
            workspace=SimpleNamespace(target=tmp_path / workspace),
            resources=SimpleNamespace(threads=1),
            platforms={"films": SimpleNamespace(seed=0)},
        )
        order = rng.permutation(len(vectors))
        table = pa.table({"position": order, "vector": list(vectors[order])})
        return explore.lay_out(
            build,
            duckdb.from_arrow(table).project(
                "*, 100 + position as community_id, 'films' as platform, "
                "'whole' as scope, 0 as replicate"
            ),
        )

    first = lay_out(vectors, "one")
    assert lay_out(vectors, "one") == first
    assert len(layouts) == 1
    assert lay_out(vectors, "other") == first
    assert lay_out(vectors[::-1], "one") != first
    assert len(layouts) == 3
