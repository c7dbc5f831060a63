-- More parents mean a lower score by arithmetic alone, so they are the stratum.
-- So does replying in more varied communities, which `net_total` takes out.
{{ config(materialized='ephemeral') }}

select
    users.platform,
    'parent_universe' as claim,
    false as is_rate,
    universes.user_id,
    cast(floor(log2(universes.parents + 0.5e0)) as int) as stratum,
    1 as trials,
    universes.universe_score as total,
    universes.universe_score - universes.chance_score as net_total
from {{ ref('int_parent_universes') }} as universes
inner join {{ ref('int_users') }} as users on universes.user_id = users.user_id
