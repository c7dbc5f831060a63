"""Reading a mart, and holding it against what was expected."""

import numpy as np
import pandas as pd
from scipy import stats

from support import frame

# The relative error of rounding to float32. It bounds how far the length of a stored
# unit vector is from 1. Sums in float64, in any order, err by far less than NOISE.
FLOAT32 = 2.0**-24
NOISE = 1e-10
# Scores are rounded to six places. Two roundings of nearly the same number can fall
# on either side of a half, and then differ by a whole step.
ROUNDING = 1e-6 + NOISE
T_ERROR = 2e-8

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


def shuffled_replies(workspace, platform):
    return frame(
        workspace,
        f"""
        select
            users.user_name as "user",
            communities.community,
            replies.month_id,
            parents.user_name as parent_user,
            chance.user_name as chance_user
        from gs_internal.int_replies as replies
        join gs_internal.int_communities as communities using (community_id)
        join gs_internal.int_users as users on replies.user_id = users.user_id
        join gs_internal.int_users as parents on parent_user_id = parents.user_id
        join gs_internal.int_users as chance on chance_user_id = chance.user_id
        where replies.platform = '{platform}' and parent_user_id != replies.user_id
        """,
    )


def partners(workspace, platform):
    """Whose joins are the baseline for each user's predictions."""
    rows = frame(
        workspace,
        f"""
        select distinct users.user_name, partners.user_name as partner
        from gs_internal.int_precisions as own
        join gs_internal.int_users as users using (user_id)
        join gs_internal.int_users as partners on partner_id = partners.user_id
        where own.platform = '{platform}'
        """,
    )
    assert rows.partner.is_unique and (rows.partner != rows.user_name).all()
    return rows.set_index("user_name").partner


def vectors(workspace, platform):
    return frame(
        workspace,
        "select scope, replicate, community, position, vector "
        "from (select *, 'whole' as scope from gs_internal.int_vectors union all "
        "select *, 'prior' from gs_internal.int_prior_vectors) as own "
        "join gs_internal.int_communities using (community_id) "
        f"where own.platform = '{platform}'",
    )


def allowance(column, expected):
    """How far each row of a column may be from its exact value."""
    if column in ("ci_low", "ci_high") and "users" in expected:
        # A step in one of n scores moves the margin of their mean by up to t / n steps,
        # and SQL's t has a relative error of its own.
        users, width = expected.users, expected.ci_high - expected.ci_low
        steps = 1 + stats.t.ppf(0.975, users - 1) / users
        return np.nan_to_num(ROUNDING * steps + T_ERROR * width / 2, nan=ROUNDING)
    if not column.endswith("coherence"):
        return ROUNDING
    # SQL takes each squared length to be 1, weighs it by H and divides by 1 - H.
    concentration = expected[column.replace("coherence", "concentration")].to_numpy()
    return ROUNDING + 2 * FLOAT32 * concentration / (1 - concentration)


def assert_same(actual, expected, keys, exactly=False):
    """Both have the same rows, and `expected` accounts for every column."""
    assert len(expected) > 0
    assert set(actual) <= set(expected), set(actual) - set(expected)
    numbers = [name for name in actual if pd.api.types.is_numeric_dtype(actual[name])]

    def plain(rows):
        rows = rows.copy()
        for column in actual:
            if column in numbers:
                rows[column] = rows[column].astype("Float64").astype(float)
            else:
                rows[column] = rows[column].astype(object).fillna("").map(str)
        return rows.sort_values(keys).set_index(keys)

    ours, theirs = plain(actual), plain(expected)
    pd.testing.assert_index_equal(ours.index, theirs.index)
    for column in ours:
        one, other = ours[column].to_numpy(), theirs[column].to_numpy()
        if column in numbers:
            allowed = 0 if exactly else allowance(column, theirs)
            agrees = np.isclose(one, other, rtol=0, atol=allowed, equal_nan=True)
        else:
            agrees = one == other
        both = pd.DataFrame({"actual": one, "expected": other}, ours.index)
        assert agrees.all(), f"{column} differs:\n{both[~agrees]}"
