"""A synthetic world as a matrix of counts, for training at any size without dumps."""

import numpy as np
from scipy import sparse

from gs_warehouse.errors import UserError
from gs_warehouse.support import interrupt
from gs_warehouse.synthetic.communities import Analogy, plant_communities
from gs_warehouse.synthetic.users import habits_at, live
from gs_warehouse.synthetic.world import FEWEST_COMMUNITIES

BLOCK_USERS = 20_000
ACTIONS_A_USER = 80


def planted_counts(
    users: int, communities: int, pairs: int, seed: int = 0
) -> tuple[sparse.csr_matrix, list[Analogy]]:
    """Actions of users (rows) in communities (columns), and the planted analogies.

    The number of pairs is met to within a few percent, and closer on large sizes.
    """
    if communities < FEWEST_COMMUNITIES or not (
        0 < 2 * users <= pairs <= users * min(communities // 3, 200)
    ):
        raise UserError(
            f"Cannot plant {pairs:,} pairs among {users:,} users and {communities:,} "
            f"communities. Ask for {FEWEST_COMMUNITIES} communities or more, and for "
            "2 to 200 pairs a user, in at most a third of the communities."
        )
    planted = plant_communities(communities, seed)
    habits = habits_at(users * ACTIONS_A_USER, months=24, effects=True)
    # Only topics and facets decide where users go, as the analogies suppose.
    plain = habits.effects._replace(later_popularity=True, niche_log_odds=0.0)
    no_camps = np.stack([np.arange(communities)] * 2, 1)
    pools = planted.pools._replace(by_camp=no_camps)

    def block_counts(block: int, curiosity: float) -> sparse.csr_matrix:
        interrupt.check()
        size = min(BLOCK_USERS, users - block * BLOCK_USERS)
        tuned = habits._replace(curiosity=curiosity, effects=plain)
        user, community, _, actions = live(pools, tuned, size, seed, block).activity.T
        return sparse.csr_matrix(
            (actions.astype(np.float32), (user, community)), (size, communities)
        )

    def corrected(curiosity: float, counts: sparse.csr_matrix, power: float) -> float:
        """Every user has one pair, and the rest grow in step with curiosity."""
        ratio = (pairs / users - 1) / max(counts.nnz / counts.shape[0] - 1, 0.1)
        return curiosity * ratio**power

    curiosity = 1.0
    for _ in range(3):
        curiosity = corrected(curiosity, block_counts(0, curiosity), 1.0)
    blocks = []
    for block in range(-(-users // BLOCK_USERS)):
        blocks.append(block_counts(block, curiosity))
        curiosity = corrected(curiosity, blocks[-1], 0.2)
    return sparse.vstack(blocks, format="csr"), planted.analogies
