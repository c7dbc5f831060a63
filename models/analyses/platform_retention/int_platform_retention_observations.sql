-- Each recently active user is one trial, which succeeds if they stay.
{{ config(materialized='ephemeral') }}

select
    platform,
    'platform_retention' as claim,
    true as is_rate,
    user_id,
    stratum,
    1 as trials,
    case when stayed then 1e0 else 0e0 end as total
from {{ ref('int_user_histories') }}
where stayed is not null
