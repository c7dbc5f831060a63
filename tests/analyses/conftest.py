from functools import cache

import numpy as np
import pytest

from analyses import platforms
from analyses.compare import mart, named, partners, shuffled_replies, vectors
from analyses.oracle.outcomes import Outcomes
from analyses.oracle.scores import Given
from support import build, frame


@pytest.fixture(scope="session")
def edges(shared):
    """One built workspace with all the small platforms, and what its build printed."""

    def fill(workspace):
        rows = {name: make() for name, make in platforms.PLATFORMS.items()}
        settings = platforms.write(workspace, rows)
        platforms.write_extras(workspace)
        printed = build(workspace, "--vars", settings).stdout
        (workspace / "printed.txt").write_text(printed)

    return shared("edges", fill)


@pytest.fixture(scope="session")
def oracles(edges):
    """`oracles(platform)`: its independent calculation. `.mart(name)` is the SQL's."""

    @cache
    def oracle(name):
        embeddings = {
            key: {row.community: np.float64(row.vector) for row in own.itertuples()}
            for key, own in vectors(edges, name).groupby(["scope", "replicate"])
        }
        every, known = (
            set(named(edges, table, name, "1")[["user", "community"]].itertuples(False))
            for table in ("stg_pairs", "int_prior_pairs")
        )
        halves = frame(
            edges,
            "select user_name, user_id % 2 as half from gs_internal.int_users "
            f"where platform = '{name}'",
        )
        given = Given(
            embeddings,
            named(edges, "recommended", name, "method, place"),
            set(map(tuple, every - known)),
            halves.set_index("user_name").half,
            shuffled_replies(edges, name),
            partners(edges, name),
            frame(
                edges,
                "select community, month_id, coalesce(half, -1) as half, "
                "corrected_score from gs_internal.int_monthly_community_scores as own "
                "join gs_internal.int_communities using (community_id) "
                f"where own.platform = '{name}'",
            ),
        )
        settings = platforms.GENERAL | platforms.SPECIAL.get(name, {})
        found = Outcomes(name, platforms.PLATFORMS[name](), settings, given)
        found.mart = lambda table: mart(edges, table, name)
        return found

    return oracle


@pytest.fixture
def oracle(oracles, platform):
    return oracles(platform)


@pytest.fixture
def reddit(oracles):
    return oracles("reddit")
