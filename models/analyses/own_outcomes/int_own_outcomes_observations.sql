-- Each of the workspace's outcomes is a claim.
{{ config(materialized='ephemeral') }}

select
    outcomes.platform,
    'own:' || outcomes.name as claim,
    outcomes.is_rate,
    outcomes.user_id,
    coalesce(histories.stratum, 0) as stratum,
    1 as trials,
    outcomes.value as total
from {{ ref('int_own_outcomes') }} as outcomes
left join {{ ref('int_user_histories') }} as histories
    on outcomes.user_id = histories.user_id
