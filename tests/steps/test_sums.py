import duckdb
import numpy as np
import pyarrow as pa

from gs_warehouse.vectors import functions


def test_sql_functions_equal_numpy_across_chunks_of_unequal_dimensions():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(5000, 6)).astype(np.float32)
    matrix[:3000, 4:] = 0
    lists = [row[: 4 if id < 3000 else 6] for id, row in enumerate(matrix)]
    ids, weights = rng.integers(5000, size=(3000, 4)), rng.random((3000, 4))
    connection = duckdb.connect()
    functions.register(connection)
    connection.register("vectors", pa.table({"id": range(5000), "vector": lists}))
    connection.register("users", pa.table({"i": list(ids), "w": list(weights)}))
    held = "i, w, (select max(gs_put('test', 5000, id, vector)) from vectors)"
    found = connection.sql(
        f"select gs_norm({held}), gs_direction({held}), "
        f"gs_norms_without({held}) from users"
    ).fetchall()

    terms = weights[:, :, None] * matrix[ids]
    totals = terms.sum(axis=1)
    norms = np.linalg.norm(totals, axis=1)
    rest = np.linalg.norm(totals[:, None] - terms, axis=2)
    expected = norms, totals / norms[:, None], rest
    for column, values in zip(zip(*found, strict=True), expected, strict=True):
        np.testing.assert_allclose(column, values, atol=1e-6)
