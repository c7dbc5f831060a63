"""Whether two warehouses hold the same public tables."""

import duckdb
import numpy as np
import pandas as pd

ABOUT_FILES = ("dump_files", "skipped_records", "rejected_records", "provenance")


def tables(workspace, theirs=()):
    """Every public table, sorted by the columns that are not floats."""
    found = {}
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        for (name,) in connection.sql(
            "select table_name from information_schema.tables "
            "where table_schema = 'main'"
        ).fetchall():
            if name in theirs:
                continue
            table = connection.table(name)
            types = dict(zip(table.columns, map(str, table.types), strict=True))
            exact = [c for c, t in types.items() if not ("DOUBLE" in t or "FLOAT" in t)]
            rounded = [f'round("{c}", 4)' for c, t in types.items() if t == "DOUBLE"]
            order = [f'"{column}"' for column in exact] + rounded + ["columns(*)"]
            found[name] = table.order(", ".join(order)).df()
    return found


def assert_same(actual, expected, ignore=(), tolerance=1e-9, theirs=()):
    """Counts and text exactly; floats to `tolerance`, as sums run in any order."""
    actual, expected = tables(actual, theirs), tables(expected, theirs)
    assert actual.keys() == expected.keys()
    assert len(expected["activity"])
    for name in sorted(expected.keys() - set(ignore)):
        ours, wanted = actual[name], expected[name]
        assert list(ours.columns) == list(wanted.columns), name
        assert len(ours) == len(wanted), name
        for column in wanted.columns:
            if column == "vector":
                for one, other in zip(ours[column], wanted[column], strict=True):
                    np.testing.assert_allclose(one, other, rtol=0, atol=tolerance)
            elif column != "vars":
                pd.testing.assert_series_equal(
                    ours[column],
                    wanted[column],
                    check_exact=wanted[column].dtype.kind != "f",
                    obj=f"{name}.{column}",
                    **(
                        {"rtol": 0, "atol": tolerance}
                        if wanted[column].dtype.kind == "f"
                        else {}
                    ),
                )
