-- How well each sampled user's centre of mass predicts what they join.
{{ config(materialized='ephemeral') }}

select
    platform,
    'predictability' as claim,
    false as is_rate,
    user_id,
    0 as stratum,
    1 as trials,
    average_precision as total
from {{ ref('int_precisions') }}
where method = 'centre_of_mass'
