"""Reading a mart, and holding it against what was expected."""

import pandas as pd

from support import frame

NAMED = """
    select user_name as "user", community, {columns}
    from gs_internal.{table} as own
    join gs_internal.int_users as users using (user_id)
    join gs_internal.int_communities using (community_id)
    where users.platform = '{platform}'
"""


def mart(workspace, name, platform):
    """A platform's rows without keys, with months as periods."""
    rows = frame(workspace, f"from {name} where platform = '{platform}'")
    for column in rows.select_dtypes("datetime"):
        rows[column] = rows[column].dt.to_period("M")
    rows = rows.drop(columns=["platform", "user_id"], errors="ignore")
    return rows.rename(columns={"user_name": "user"})


def named(workspace, table, platform, columns):
    """An internal table of users and communities, with names in place of keys."""
    sql = NAMED.format(table=table, platform=platform, columns=columns)
    return frame(workspace, sql)


def vectors(workspace, platform):
    return frame(
        workspace,
        "select scope, replicate, community, position, vector "
        "from gs_internal.int_vectors as own "
        "join gs_internal.int_communities using (community_id) "
        f"where own.platform = '{platform}'",
    )


def assert_same(actual, expected, keys, tolerance=1e-6):
    """Both have the same rows, and `expected` accounts for every column."""
    assert len(expected) > 0
    assert set(actual) <= set(expected), set(actual) - set(expected)

    def plain(rows):
        rows = rows[list(actual)].copy()
        for column in rows:
            if pd.api.types.is_numeric_dtype(actual[column]):
                rows[column] = rows[column].astype("Float64").astype(float)
            else:
                rows[column] = rows[column].astype(object).fillna("").map(str)
        return rows.sort_values(keys).set_index(keys)

    pd.testing.assert_frame_equal(
        plain(actual), plain(expected), rtol=0, atol=tolerance
    )
